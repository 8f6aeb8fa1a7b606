"""Words on standard error, where the text that a command shows is not what its author meant."""

from collections.abc import Iterable
from contextlib import suppress

from oni.drafts.subtitles import SubtitleSource
from oni.errors import OniError
from oni.release import Release
from oni.source import Source
from oni.source.layers import Role
from oni.source.oni import OniSource
from oni.templates import TEMPLATES
from oni.texts import all_texts
from oni.texts.ta import languages
from oni.texts.wrong_encoding import encoding_advice
from tui.cli.output import warn
from tui.wording import some_of


def advise_encoding(source: OniSource, release: Release, shown: Iterable[bytes]) -> None:
    """If high bytes were shown in what may well be the wrong encoding, say so."""
    if not all(data.isascii() for data in shown):
        texts = [text.data for text in all_texts(source.select(), [])]
        if advice := encoding_advice(texts, release):
            warn(advice)


def name_ta_choices(source: Source) -> None:
    """What had to be guessed, and a language that changes nothing."""
    if (ta := source.ta) is None:
        return
    if (ta.path.is_dir() or ta.game) and (guess := ta.over_game.gp3_guess):
        warn(guess)
    with suppress(OniError):
        is_own = not ta.is_one_file and (ta.has_texts or not ta.game)
        if ta.choice.language and is_own and ta.language not in (has := languages(ta)):
            warn(f"nothing here is in {ta.language}, so English is used; it has {', '.join(has)}")


def name_uncompared(*sources: Source) -> None:
    extras = (extra for source in sources if source.oni for extra in source.oni.extras.listed)
    if any(extra.role is Role.SCRIPT and extra.is_mod for extra in extras):
        warn("scripts are not compared")
    tags = {file.claimed_tag for source in sources if source.oni for file in source.oni.loose}
    if unread := sorted(tag for tag in tags if tag and tag not in TEMPLATES):
        warn(f"files of tags that are not read are not compared: {some_of(unread)}")
    if any(source.ta and source.ta.has_texts for source in sources):
        warn("texts of Total Annihilation are not compared")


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
