"""Words on standard error, where the text that a command shows is not what its author meant."""

from collections.abc import Iterable
from contextlib import suppress

from oni.drafts.subtitles import SubtitleSource
from oni.errors import OniError
from oni.release import Release
from oni.source import Source
from oni.source.layers import Role
from oni.source.oni import OniSource
from oni.texts import all_texts
from oni.texts.wrong_encoding import encoding_advice
from tui.cli.output import warn


def advise_encoding(source: OniSource, release: Release, shown: Iterable[bytes]) -> None:
    """If high bytes were shown in what may well be the wrong encoding, say so."""
    if not all(data.isascii() for data in shown):
        texts = [text.data for text in all_texts(source.select(), [])]
        if advice := encoding_advice(texts, release):
            warn(advice)


def name_uncompared_scripts(*sources: Source) -> None:
    extras = (extra for source in sources if source.oni for extra in source.oni.extras.listed)
    if any(extra.role is Role.SCRIPT and extra.is_mod for extra in extras):
        warn("scripts are not compared")


def name_skipped_lines(*sources: Source) -> None:
    """Of drafts, the lines that are not shown as they were written."""
    for source in sources:
        slips = source.oni.slips(source.oni.select()) if source.oni else []
        for entry, slip in slips[:1]:
            more = f" (and {len(slips) - 1:,} more; see lint)" if slips[1:] else ""
            warn(f"{entry.location}: line {slip.line}: {slip.problem}{more}")
        for file in source.oni.select() if source.oni else ():
            with suppress(OniError):  # an unreadable file is named where it is needed
                if isinstance(file, SubtitleSource) and file.skipped:
                    warn(f"{file.path}: {file.skipped}")
