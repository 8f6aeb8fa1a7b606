"""The web page of a source, as the command and the inspector both write it."""

from collections.abc import Sequence

from oni.base.progress import Progress
from oni.export.report import Heading, html_report
from oni.opening import Source
from oni.verify.lint import Report
from tui.remedies import with_flags
from tui.wording import lint_summary


def web_page(
    source: Source,
    report: Report,
    levels: Sequence[int] = (),
    *,
    with_unchanged: bool = False,
    progress: Progress | None = None,
) -> bytes:
    """Return the page for a source and its lint."""
    counts, verdict = report.counts, ""
    if report.errors:
        verdict = "Some files cannot be read."
    elif counts.fail(is_strict=bool(source.settings.strict)):
        verdict = "There are problems to mend."
    elif counts.unchecked:
        verdict = "Not everything could be checked."
    summary = lint_summary(report, source.settings).capitalize() + "."
    heading = Heading(verdict or "No errors.", not verdict, summary, with_flags)
    return html_report(
        source, report, heading, levels, with_unchanged=with_unchanged, progress=progress
    )
