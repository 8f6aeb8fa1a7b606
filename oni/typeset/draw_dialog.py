"""A dialog as pixels. The texts and pictures are the game's; the frames only show the places."""

from collections.abc import Iterator

from oni.base import limits
from oni.templates.dialogs import PICTURE_STRETCHED, ItemKind
from oni.typeset.colours import CodeColours
from oni.typeset.dialogs import SetDialog, SetItem
from oni.typeset.draw import draw_layout, require_drawable
from oni.typeset.ink import Rectangle
from oni.typeset.panels import Panel
from oni.typeset.surface import Pixels, Surface
from oni.typeset.textures import picture_pixels, stretched

_GROUND, _FACE, _FRAME = 0xFF10141C, 0xFF242C3C, 0xFF566078
_CUT, _WRAPS = 0xFFFF5F5F, 0xFFFFD75F
_SOLID = ItemKind.BUTTON, ItemKind.POPUP, ItemKind.LIST
_MARK_SIDE = 10


def draw_dialog(shown: SetDialog, colours: CodeColours, chosen: int | None = None) -> Pixels:
    """Return a dialog's picture, with hidden items at the back and item `chosen` in front."""
    surface = Surface(shown.dialog.width, shown.dialog.height, background=_GROUND)
    require_drawable(shown.panels)
    limits.BLENDED_PIXELS.check(sum(map(_area, shown.items)), shown.dialog.origin)
    items = sorted(shown.items, key=lambda x: (x.number == chosen, x.item.is_visible, -x.number))
    for each in items:
        _draw_item(surface, each, colours)
    for each in items:
        if each.is_cut or each.wraps:
            surface.outline(each.place, _CUT if each.is_cut else _WRAPS)
    return surface.on_screen()


def _area(shown: SetItem) -> int:
    own = shown.place.width * shown.place.height
    return own + shown.picture.width * shown.picture.height if shown.picture else own


def _draw_item(surface: Surface, shown: SetItem, colours: CodeColours) -> None:
    item, place = shown.item, shown.place
    if shown.picture:
        pixels = picture_pixels(shown.picture)
        if item.look & PICTURE_STRETCHED:
            pixels = stretched(pixels, place.width, place.height)
        surface.paste(pixels, item.x, item.y)
    elif item.kind in _SOLID:
        surface.fill(place, _FACE)
    if item.kind == ItemKind.CHECKBOX:
        mount = shown.panels[0].box.mount if shown.panels else None
        side = min(mount.inset - 2 if mount else _MARK_SIDE, place.height)
        mark = Rectangle(0, 0, side, side).moved(item.x, item.y + (place.height - side) // 2)
        surface.outline(mark, _FRAME)
    elif not (shown.picture or (item.kind == ItemKind.LABEL and shown.panels)):
        surface.outline(place, _FRAME)
    for panel, x, y in _placed(shown):
        (block,) = panel.blocks
        clip = place.within(surface.bounds)
        at = x + block.x, y + block.baseline
        draw_layout(surface, block.layout, *at, block.state.colour, colours, clip)


def _placed(shown: SetItem) -> Iterator[tuple[Panel, int, int]]:
    """Yield each panel to draw with its x and y.

    Of a popup's entries, only the one that fits worst is drawn.
    """
    item = shown.item
    if item.kind == ItemKind.LIST:
        for row, panel in enumerate(shown.panels):
            yield panel, item.x + shown.indent, item.y + row * panel.box.height
    elif shown.panels:
        yield max(shown.panels, key=lambda panel: (panel.overflow, panel.wraps)), item.x, item.y
