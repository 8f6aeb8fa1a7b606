"""What cannot be checked of a mod while the game is not at hand."""

from collections.abc import Iterator
from contextlib import suppress

from oni import templates
from oni.container.instance import Container
from oni.container.template import Trait
from oni.errors import OniError, Remedy, collecting
from oni.source.oni import OniSource
from oni.templates.places import Place
from oni.templates.subtitles import TABLES, Subtitles
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import Finding
from oni.verify.lint.registry import NOT_CHECKED, check
from oni.verify.lint.rules.colours import LOST_COLOUR
from oni.verify.lint.rules.references import DROPPED_KEY, MISSING_TEXT

_NO_GAME = "the game's texts are not at hand", Remedy.LEND_GAME


@check(NOT_CHECKED)
def effect_on_the_game_is_known(file: Container, context: OniContext) -> Iterator[Finding]:
    source = context.source
    if source.stack.has_game or not (source.is_mod(file) and source.is_read(file)):
        return
    with collecting([]):  # the file's own verdict says if it cannot be read
        templates.require_whole(file)
        shared = [x for x in file.instances_among(templates.tags_with(Trait.SHARED)) if x.name]
        tables = [x for x in file.instances(Subtitles.TAG) if x.name in TABLES]
        if (shared or tables) and not _is_split_game(source):
            yield from (context.not_checked(*_NO_GAME, at=each) for each in shared)
            rules = DROPPED_KEY, LOST_COLOUR, MISSING_TEXT
            yield from (context.not_checked(*_NO_GAME, rules=rules, at=each) for each in tables)


def _is_split_game(source: OniSource) -> bool:
    """Return whether loose files have level 0's fonts, tables and dialogs, as a game does."""
    with suppress(OniError):
        has_texts_and_fonts = all(map(source.find, TABLES)) and source.default_family()
        return bool(has_texts_and_fonts) and not source.stage.box(Place.PAUSE).doubt
    return False
