"""The rule for the executable's own texts, which are in ASCII and which no data file shows."""

from collections.abc import Iterator
from contextlib import suppress
from string import digits

from oni.errors import OniError
from oni.fonts.model import Font
from oni.source.oni import OniSource
from oni.templates.dialogs import LEVEL_LIST, LOAD_DIALOG, OPTIONS_DIALOG, PAUSE_DIALOG, ItemKind
from oni.templates.fonts import Family
from oni.typeset.boxes import HINT_ITEM, Stage
from oni.verify.lint.context import OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check

MISSING_ASCII = Rule(
    "missing-ascii",
    ERROR,
    Topic.FONTS,
    summary="A family that lacks what the executable's own texts need, in the font that draws"
    " them or in all of Tahoma",
    why="No mod can change those texts. They are known only in part, so any other ASCII that a"
    " mod drops from such a family is a warning.",
)

_PRINTABLE = frozenset(range(0x20, 0x7F))
_SAVE_POINTS = frozenset(f"Syndicate Warehouse Save Point {digits}".encode())
_SCREEN_MODES = frozenset(f"{digits} x bit".encode())
_TIMER = frozenset(b":.")
_USES = "save points, screen modes, the timer and cheats"


@check(MISSING_ASCII)
def family_keeps_ascii(family: Family, context: OniContext) -> Iterator[Finding]:
    if not context.release.has_glyphs:
        return
    source = context.source
    needs = list(_known_needs(family, source.stage))
    is_default = family.origin == source.default_family()
    if not (needs or is_default):
        return
    fonts = [stored.font for stored in family.members.values()]
    needed = {code for font, codes in needs for code in codes - font.glyphs.keys()}
    lacking = {
        x.name: (_ascii_of_original(family, x, source) | needed) - x.glyphs.keys() for x in fonts
    }
    if is_default:  # one of its fonts draws each of those texts, so what all of them lack is lost
        needed |= (_SAVE_POINTS | _SCREEN_MODES | _TIMER).intersection(*lacking.values())
    fonts_by_lack: dict[bytes, list[str]] = {}
    for name, codes in lacking.items():
        if codes:
            fonts_by_lack.setdefault(bytes(sorted(codes)), []).append(name)
    for characters, names in fonts_by_lack.items():
        severity, verb = (WARNING, "may need") if needed.isdisjoint(characters) else (ERROR, "need")
        where = "any font" if len(names) == len(fonts) else ", ".join(names)
        what = f"no glyph for '{characters.decode()}' in {where}"
        problem = f"{what}, which the executable's own texts ({_USES}) {verb}"
        yield context.finding(problem, "keep all of ASCII", severity=severity)


def _known_needs(family: Family, stage: Stage) -> Iterator[tuple[Font, frozenset[int]]]:
    """Yield the family's fonts that draw such a text, each with its known characters."""
    with suppress(OniError):  # a damaged dialog is named where it is judged
        options = stage.dialog(OPTIONS_DIALOG)
        popups = (x for x in (options.items if options else ()) if x.kind == ItemKind.POPUP)
        for item, codes in (
            (stage.item(LOAD_DIALOG, LEVEL_LIST), _SAVE_POINTS),
            (stage.item(PAUSE_DIALOG, HINT_ITEM), frozenset[int]()),
            *((popup, _SCREEN_MODES) for popup in popups if not popup.menu_name),
        ):
            is_in_family = item and item.family.target() == family.origin
            if item and is_in_family and (font := family.best(item.size, item.style)):
                yield font, codes


def _ascii_of_original(family: Family, font: Font, source: OniSource) -> frozenset[int]:
    """Return the ASCII that the game's own font has, where this font replaces one."""
    original = source.original_of(family.origin)
    old = original.read(Family).best(font.size, font.style) if original else None
    return _PRINTABLE.intersection(old.glyphs) if old else frozenset()
