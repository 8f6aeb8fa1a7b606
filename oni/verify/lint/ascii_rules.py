"""The executable has texts of its own, in ASCII, which no data file shows or can change."""

from collections.abc import Iterator
from contextlib import suppress
from string import digits

from oni.errors import OniError
from oni.fonts.model import Font
from oni.templates.dialogs import LEVEL_LIST, LOAD_DIALOG, OPTIONS_DIALOG, PAUSE_DIALOG, ItemKind
from oni.templates.fonts import Family
from oni.typeset.boxes import HINT_ITEM, Stage
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.subjects import Item

_PRINTABLE = frozenset(range(0x20, 0x7F))
_SAVE_POINTS = frozenset(f"Syndicate Warehouse Save Point {digits}".encode())
_SCREEN_MODES = frozenset(f"{digits} x bit".encode())
_KNOWN = _SAVE_POINTS | _SCREEN_MODES | frozenset(b":.")  # the last two are the timer's
_USES = "save points, screen modes, the timer and cheats"

RULES = Rules[Item]()


@RULES.rule("missing-ascii", ERROR, Family.TAG)
def missing_ascii(item: Item) -> Iterator[Fault]:
    """Which fonts draw those texts, and all that the texts say, is known only in part."""
    if not (isinstance(family := item.template, Family) and item.release.has_glyphs):
        return
    needs = list(_needs(family, item.source.stage))
    is_default = item.instance == item.source.default_family()
    if not (needs or is_default):
        return
    fonts = [stored.font for stored in family.members.values()]
    sure = {code for font, codes in needs for code in codes - font.glyphs.keys()}
    lacking = {font.name: (_due(item, font) | sure) - font.glyphs.keys() for font in fonts}
    if is_default:
        sure |= _KNOWN.intersection(*lacking.values())
    alike: dict[bytes, list[str]] = {}
    for name, codes in lacking.items():
        if codes:
            alike.setdefault(bytes(sorted(codes)), []).append(name)
    for characters, names in alike.items():
        is_sure = not sure.isdisjoint(characters)
        where = "any font" if len(names) == len(fonts) else ", ".join(names)
        what = f"no glyph for '{characters.decode()}' in {where}"
        why = f"which the executable's own texts ({_USES}) {'need' if is_sure else 'may need'}"
        yield Fault(f"{what}, {why}; keep all of ASCII", severity=ERROR if is_sure else WARNING)


def _needs(family: Family, stage: Stage) -> Iterator[tuple[Font, frozenset[int]]]:
    """The family's fonts that draw such a text, each with what it is known to need."""
    with suppress(OniError):  # a damaged dialog is named where it is judged
        options = stage.dialog(OPTIONS_DIALOG)
        popups = (
            each for each in (options.items if options else ()) if each.kind == ItemKind.POPUP
        )
        for item, codes in (
            (stage.item(LOAD_DIALOG, LEVEL_LIST), _SAVE_POINTS),
            (stage.item(PAUSE_DIALOG, HINT_ITEM), frozenset[int]()),
            *((popup, _SCREEN_MODES) for popup in popups if not popup.menu_name),
        ):
            is_its_own = item and item.family.target() == family.origin
            if item and is_its_own and (font := family.best(item.size, item.style)):
                yield font, codes


def _due(item: Item, font: Font) -> frozenset[int]:
    """The ASCII of the game's font that this one replaces."""
    base, instance = item.source.base, item.instance
    twin = base.find(instance.name, instance.file.level) if base and instance.name else None
    old = twin.read(Family).best(font.size, font.style) if twin else None
    return _PRINTABLE.intersection(old.glyphs) if old else frozenset()
