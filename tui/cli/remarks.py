"""Words on standard error, where the text that a command shows is not what its author meant."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from oni.drafts.subtitles import SubtitleSource
from oni.encoding.detection import encoding_advice
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.opening import AnySource, Source
from oni.source.oni import OniSource
from oni.ta.texts import languages
from oni.texts import all_texts
from tui.cli.output import warn
from tui.wording import some_of

if TYPE_CHECKING:  # the other commands do not wait for it to load
    from oni.verify.diff import Diff

_UNCOMPARED_SHOWN = 20


def advise_encoding(source: OniSource, release: Release, shown: Iterable[bytes]) -> None:
    """Say so if high bytes were shown in what may well be the wrong encoding."""
    if not all(data.isascii() for data in shown):
        texts = [text.data for text in all_texts(source.select(), [])]
        if advice := encoding_advice(texts, release):
            warn(advice)


def name_ta_choices(source: Source) -> None:
    """Say what had to be guessed, and name a language that changes nothing."""
    if (ta := source.ta) is None:
        return
    if (ta.path.is_dir() or ta.game) and (guess := ta.over_game.gp3_guess):
        warn(guess)
    with suppress(OniError):
        is_own = not ta.is_one_file and (ta.has_texts or not ta.game)
        if ta.options.language and is_own and ta.language not in (has := languages(ta)):
            warn(f"nothing here is in {ta.language}, so English is used; it has {', '.join(has)}")


def name_earlier_builds(source: Source) -> None:
    """Say which builds inside a source's folder were passed over."""
    if builds := source.oni.plan.earlier_builds if source.oni else ():
        warn(f"passed over as an earlier build of this folder: {some_of(builds)}")


def name_uncompared(result: "Diff") -> None:
    """Say which files a diff could not compare."""
    for each in result.uncompared[:_UNCOMPARED_SHOWN]:
        warn(each.described())
    if rest := result.uncompared[_UNCOMPARED_SHOWN:]:
        warn(f"and {len(rest):,} more that are not compared")
    if result.unread_tags:
        warn(f"files of tags that are not read are not compared: {some_of(result.unread_tags)}")


def name_skipped_lines(*opened: AnySource) -> None:
    """Name the lines of drafts that are not shown as they were written."""
    for source in map(Source.of, opened):
        encode_problems = source.oni.encode_problems() if source.oni else []
        for entry, problem in encode_problems[:1]:
            more = (
                f" (and {len(encode_problems) - 1:,} more; see lint)" if encode_problems[1:] else ""
            )
            warn(f"{entry.location}: line {problem.line}: {problem}{more}")
        for file in source.oni.select() if source.oni else ():
            with suppress(OniError):  # an unreadable file is named where it is needed
                if isinstance(file, SubtitleSource) and file.skipped:
                    warn(f"{file.path}: {file.skipped}")
