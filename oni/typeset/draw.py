"""Layouts and panels as pixels."""

from collections.abc import Sequence

from oni.base import limits
from oni.templates.pictures import Texture
from oni.typeset.boxes import LINE_PLACES, SHADOW
from oni.typeset.colours import APPROXIMATE, CodeColours
from oni.typeset.fit import Fit
from oni.typeset.ink import Rectangle
from oni.typeset.layout import Layout
from oni.typeset.panels import PANEL_GAP, Block, Image, Panel, blending_work
from oni.typeset.pixel_types import PixelType
from oni.typeset.state import WHITE
from oni.typeset.surface import BLACK, Pixels, Surface, filled, require_size, rgba
from oni.typeset.textures import texture_pixels, top_row

_BOX_END = 0xFFFF5F5F
_PAST_THE_BOX = 0xFF5F0000
_MOST_OVERFLOW_SHOWN = 2048


def draw_layout(
    surface: Surface,
    layout: Layout,
    x: int = 0,
    baseline: int | None = None,
    colour: int = WHITE,
    colours: CodeColours | None = APPROXIMATE,
    clip: Rectangle | None = None,
) -> None:
    """Draw a layout with its first line on `baseline`. With no `colours`, codes are ignored."""
    font = layout.font
    baseline = font.ascent if baseline is None else baseline
    for run in layout.runs:
        codes = run.characters.codes
        ink = colours.of(run.code, colour) if colours else colour
        surface.draw_run(font, codes, x + run.x, baseline + run.line * font.line_height, ink, clip)


def _blended_pixels(panel: Panel, blocks: Sequence[Block]) -> int:
    return (1 + panel.has_shadow) * blending_work(blocks)


def require_drawable(panels: Sequence[Panel]) -> None:
    """Raise if drawing these panels would blend more pixels than the limit."""
    _require_blendable(sum(_blended_pixels(panel, panel.blocks) for panel in panels))


def _require_blendable(pixels: int) -> None:
    """Raise if there is too much to blend. Glyphs can overlap, so a picture's size is no bound."""
    limits.BLENDED_PIXELS.check(pixels, "a picture of text")


def _shown_height(panel: Panel) -> int:
    if panel.fit:
        return panel.fit.extent.height
    return panel.box.height + min(max(0, panel.height - panel.box.height), _MOST_OVERFLOW_SHOWN)


def _shown_blocks(panel: Panel) -> list[Block]:
    height = _shown_height(panel)
    return [block for block in panel.blocks if block.baseline - block.layout.font.ascent < height]


def _draw_block(surface: Surface, block: Block, colours: CodeColours, *, shadow: bool) -> None:
    if shadow:
        draw_layout(surface, block.layout, block.x + 1, block.baseline + 1, SHADOW, None)
    draw_layout(surface, block.layout, block.x, block.baseline, block.state.colour, colours)


def _draw_image(surface: Surface, image: Image) -> None:
    if isinstance(image.picture, Texture):
        pixels = texture_pixels(image.picture)
    else:
        pixels = top_row(image.picture, surface.bounds.right, image.height)
    surface.paste(pixels, image.x, image.y)


def draw_text(
    panel: Panel, height: int, colours: CodeColours, pixel_type: PixelType = PixelType.ARGB8888
) -> Pixels:
    """Return a panel's text alone, exactly as it is blended into a black target of that type."""
    require_drawable([panel])
    background = 0 if pixel_type is PixelType.A8 else BLACK
    surface = Surface(panel.box.width, height, pixel_type, background)
    for block in panel.blocks:
        _draw_block(surface, block, colours, shadow=panel.has_shadow)
    return surface.to_rgba()


def _draw_title(panel: Panel, fit: Fit, colours: CodeColours) -> Pixels:
    """Return the picture of a dialog's item, with any text that is cut off around it on red."""
    require_drawable([panel])
    x, y, (block,) = -fit.extent.left, -fit.extent.top, panel.blocks
    surface = Surface(fit.extent.width, fit.extent.height, background=_PAST_THE_BOX)
    surface.fill(fit.clip.moved(x, y) if fit.excess else surface.bounds, BLACK)
    draw_layout(surface, block.layout, block.x + x, block.baseline + y, block.state.colour, colours)
    return surface.on_screen()


def draw_panel(panel: Panel, colours: CodeColours = APPROXIMATE) -> Pixels:
    """Return the box as the player sees it. What does not fit follows under a rule, on red."""
    if panel.fit:
        return _draw_title(panel, panel.fit, colours)
    box, blocks = panel.box, _shown_blocks(panel)
    _require_blendable(_blended_pixels(panel, blocks))
    surface = Surface(box.width, _shown_height(panel))
    if panel.overflow:
        surface.channels[box.height :] = rgba(_PAST_THE_BOX)
        surface.channels[box.height] = rgba(_BOX_END)
    for image in panel.images:
        if not image.over_text:
            _draw_image(surface, image)
    for block in blocks:
        _draw_block(surface, block, colours, shadow=panel.has_shadow)
    for image in panel.images:
        if image.over_text:
            _draw_image(surface, image)
    return surface.on_screen()


def _draw_entries(entries: Sequence[Panel], colours: CodeColours) -> Pixels:
    """Return a long subtitle in its box. Entries that are pushed out of the top are on red."""
    box, height = entries[0].box, _shown_height(entries[0])
    bottom = min(height, entries[0].height)
    shown = [each for each in entries if each.height - each.blocks[0].layout.height <= height]
    _require_blendable(sum(_blended_pixels(entry, entry.blocks) for entry in shown))
    surface = Surface(box.width, height)
    if entries[0].overflow:
        kept = next((entry.height for entry in entries if not entry.overflow), 0)
        surface.channels[: height - kept] = rgba(_PAST_THE_BOX)
        surface.channels[height - box.height - 1] = rgba(_BOX_END)
    for entry in shown:
        (block,) = entry.blocks
        baseline = bottom - entry.height + block.layout.font.ascent
        _draw_block(surface, block._replace(baseline=baseline), colours, shadow=entry.has_shadow)
    return surface.on_screen()


def draw_panels(panels: Sequence[Panel], colours: CodeColours = APPROXIMATE) -> Pixels:
    """Return one picture of several panels, or of the entries of one long subtitle."""
    if len(panels) > 1 and panels[0].box.place in LINE_PLACES:
        return _draw_entries(panels, colours)
    if len(panels) > 1:  # together they may pass a limit that none passes alone
        require_size(max(panel.box.width for panel in panels), sum(map(_shown_height, panels)))
        _require_blendable(sum(_blended_pixels(panel, _shown_blocks(panel)) for panel in panels))
    return stacked([draw_panel(panel, colours) for panel in panels])


def stacked(pictures: Sequence[Pixels]) -> Pixels:
    """Return pictures as one, each below the last with a transparent gap between them."""
    if len(pictures) == 1:
        return pictures[0]
    width = max(picture.shape[1] for picture in pictures)
    height = sum(picture.shape[0] + PANEL_GAP for picture in pictures) - PANEL_GAP
    sheet, top = filled(width, height, [0, 0, 0, 0]), 0
    for picture in pictures:
        sheet[top : top + picture.shape[0], : picture.shape[1]] = picture
        top += picture.shape[0] + PANEL_GAP
    return sheet
