"""Text set in its box: the parts of a page, a subtitle, the HUD's help screen."""

from collections.abc import Iterable, Mapping
from itertools import chain
from types import MappingProxyType
from typing import NamedTuple

from oni.base import limits
from oni.container.instance import Instance
from oni.container.links import Link
from oni.encoding.releases import Release
from oni.templates import TEMPLATES
from oni.templates.pages import Document, Page
from oni.templates.pictures import NinePart, Texture
from oni.templates.places import Place
from oni.templates.strings import HudHelp, StringArray
from oni.typeset.boxes import LINE_PLACES, Box, Control, Mount, Stage
from oni.typeset.fit import Fit, fit_of
from oni.typeset.layout import Layout
from oni.typeset.state import TextState

Edits = Mapping[Instance, bytes]  # texts to set in place of those that these strings hold
IMAGE_GAP = 10
PANEL_GAP = 8  # between panels that are drawn as one picture
ENTRY_MARGIN = 2
ENTRY_BYTES = 501  # past this, a subtitle goes on as a second entry
_GLYPH_WORK = 1024  # blending any glyph takes about as long as this many pixels
_MAY_GROW = "this popup may resize itself to its menu, so it is not judged"


class Block(NamedTuple):
    """One string, laid out and placed."""

    number: int  # from 1, in its array
    layout: Layout
    state: TextState
    baseline: int  # of its first line
    x: int = 0
    start: int = 0  # of the layout's bytes in the whole text

    def bottom(self, line: int) -> int:
        """Return the y of the bottom of a line's descenders."""
        font = self.layout.font
        return self.baseline + line * font.line_height + font.descent


def blending_work(blocks: Iterable[Block]) -> int:
    """Return an estimate of the work of drawing some blocks, counted in pixels."""
    runs = ((block.layout.font, run) for block in blocks for run in block.layout.runs)
    glyphs = chain.from_iterable(map(font.glyphs.get, run.characters.codes) for font, run in runs)
    return sum([_GLYPH_WORK + len(glyph.bitmap) for glyph in glyphs if glyph])


class Image(NamedTuple):
    """A picture placed in a panel."""

    picture: Texture | NinePart
    x: int
    y: int
    height: int
    over_text: bool = False


class Panel(NamedTuple):
    """A box and what the game puts in it."""

    name: str
    box: Box
    blocks: list[Block]
    height: int
    doubt: str | None  # why the fit is unknown
    images: tuple[Image, ...] = ()
    fit: Fit | None = None  # of a menu's text, which is judged by its ink and not by its height

    @property
    def wraps(self) -> bool:
        return self.fit is not None and self.fit.wraps

    @property
    def overflow(self) -> int:
        """By how many pixels the content passes the box, or 0 if it fits or that is unknown."""
        if self.fit:
            return max(self.fit.excess.values(), default=0)
        return 0 if self.doubt else max(0, self.height - self.box.height)

    def is_past_the_box(self, block: Block, line: int) -> bool:
        """Return whether a line of a block is cut off or lies outside the box."""
        if self.fit:
            return line in self.fit.cut_lines
        end = block.bottom(line)
        if self.box.place in LINE_PLACES:
            lines_after = len(block.layout.lines) - 1 - line
            end = self.height - lines_after * block.layout.font.line_height
        return bool(self.overflow) and end > self.box.height

    @property
    def has_shadow(self) -> bool:
        return self.box.place in (*LINE_PLACES, Place.HUD)

    @property
    def verdict(self) -> str:
        """How the content fits the box, in words."""
        if self.doubt:
            return f"fit unknown: {self.doubt}"
        if self.fit and (mount := self.box.mount):
            return f"{self.fit.verdict} ({mount.caveat})" if mount.caveat else self.fit.verdict
        spare = self.box.height - self.height
        margin = f"{spare} px spare" if spare >= 0 else f"{-spare} px over"
        return f"{self.height} of {self.box.height} px, {margin}"


def fit_doubt(box: Box, blocks: list[Block], release: Release) -> str | None:
    """Return why it cannot be told whether some blocks fit a box, or None if it can."""
    doubts = (block.state.doubt for block in blocks)
    return release.doubt or box.doubt or next(filter(None, doubts), None)


def set_page(
    page: Page, owner_tag: str, stage: Stage, release: Release, edits: Edits = MappingProxyType({})
) -> list[Panel]:
    """Lay out a page's main part, and its hint if it has one that the game draws."""
    panels, owner = [], _document_of(owner_tag)
    for name, place in owner.PLACES.items():
        strings, box = page.parts[name].follow(), stage.box(place)
        if name == "main":
            image = _place_image(page, box, over_text=owner.HAS_IMAGE_OVER_TEXT)
            main = _set_part(name, page, strings, image, box, release, edits)
            # An image can only make it taller, so an overflow stands.
            is_settled = main.doubt or main.overflow or owner.HAS_IMAGE_OVER_TEXT
            panels.append(main if is_settled else main._replace(doubt=_image_doubt(page.image)))
        elif strings:
            panels.append(_set_part(name, page, strings, None, box, release, edits))
    return panels


def first_baseline(page: Page, owner_tag: str, part: str, stage: Stage) -> int:
    """Return the y at which the first line of a page's part stands."""
    owner = _document_of(owner_tag)
    box, over_text = stage.box(owner.PLACES[part]), owner.HAS_IMAGE_OVER_TEXT
    image = _place_image(page, box, over_text=over_text) if part == "main" else None
    return _text_top(image) + box.state.under(page.header, "page").resolve()[1].ascent


def _document_of(tag: str) -> type[Document]:
    owner = TEMPLATES.get(tag, Page)
    return owner if issubclass(owner, Document) else Page


def _text_top(image: Image | None) -> int:
    return image.height + IMAGE_GAP if image and not image.over_text else 0


def _image_doubt(link: Link[Texture | NinePart], side: str = "height") -> str | None:
    name, file = link.name, link.source.file
    if name and not link.target() and file.scope.may_yet_hold(name, file):
        return f"the image's {side} is unknown: {link.why_absent()}"
    return None


def absent_image(page: Page) -> str | None:
    """Return a note if a page links to an image that no file holds, which takes no room."""
    if page.image.name and not page.image.target():
        return f"no file that this page can reach holds {page.image.name}, so it takes no room"
    return None


def _place_image(page: Page, box: Box, *, over_text: bool) -> Image | None:
    picture = page.image.follow()
    if picture is None:
        return None
    if isinstance(picture, Texture):
        x, height = (box.width - picture.width) >> 1, picture.height
    else:
        _, top, _, bottom = picture.parts().get(0, (0, 0, 0, 0))
        x, height = 0, max(0, bottom - top)
    return Image(picture, x, (box.height - height) >> 1 if over_text else 0, height, over_text)


def _set_part(
    name: str,
    page: Page,
    strings: StringArray | None,
    image: Image | None,
    box: Box,
    release: Release,
    edits: Edits,
) -> Panel:
    page_state = box.state.under(page.header, "page")
    links = strings.strings if strings else []
    limits.PAGE_STRINGS.check(len(links), page.origin)
    baseline = _text_top(image)
    baseline += page_state.resolve()[1].ascent if any(links) else 0
    height = image.y + image.height if image else 0
    blocks, tally = [], limits.Tally()
    for number, link in enumerate(links, 1):
        if string := link.follow(tally):
            text = edits.get(string.origin, string.text) if edits else string.text
            state = page_state.under(string.header, "string")
            layout = state.lay_out(text, box.width, release)
            block = Block(number, layout, state, baseline)
            blocks.append(block)
            baseline += block.layout.height
            if block.layout.lines:
                height = block.bottom(len(block.layout.lines) - 1)
    return Panel(
        name, box, blocks, height, fit_doubt(box, blocks, release), (image,) if image else ()
    )


def _set_entry(
    data: bytes, start: int, box: Box, release: Release, single_line: bool, middle: bool
) -> Panel:
    layout = box.state.lay_out(data, box.width, release, box.align, single_line=single_line)
    top = layout.centred_top(box.height) if middle else 0
    block = Block(1, layout, box.state, top + layout.font.ascent, start=start)
    if box.place in LINE_PLACES:
        height = layout.height + ENTRY_MARGIN
    else:
        height = block.bottom(len(layout.lines) - 1) - top if layout.lines else 0
    return Panel(box.place, box, [block], height, fit_doubt(box, [block], release))


def _set_title(data: bytes, box: Box, mount: Mount, release: Release, single_line: bool) -> Panel:
    single_line = single_line or mount.may_grow or box.place is Control.LEVEL_NAME
    layout = box.state.lay_out(data, box.width, release, box.align, single_line=single_line)
    baseline = (layout.centred_top(box.height) if mount.is_middle else 0) + layout.font.ascent
    blocks = [Block(1, layout, box.state, baseline, mount.inset)]
    doubt = fit_doubt(box, blocks, release) or (_MAY_GROW if mount.may_grow else None)
    fit = None if doubt else fit_of(layout, baseline, box, mount)
    return Panel(box.place, box, blocks, layout.height, doubt, fit=fit)


def set_alone(
    data: bytes, box: Box, release: Release, *, single_line: bool = False, middle: bool = False
) -> list[Panel]:
    """Lay out one string alone in a box. A long subtitle or message gets a panel for each entry.

    Entries stack up from the box's bottom, so the height of each includes all the later ones.
    """
    if mount := box.mount:
        mount = mount._replace(is_middle=mount.is_middle or middle)
        return [_set_title(data, box, mount, release, single_line)]
    single_line = single_line or box.place is Place.HUD
    step = ENTRY_BYTES if box.place in LINE_PLACES and not single_line else len(data) + 1
    panels: list[Panel] = []
    below = 0
    for start in reversed(range(0, max(1, len(data)), step)):
        entry = _set_entry(data[start : start + step], start, box, release, single_line, middle)
        below += entry.height
        panels.append(entry._replace(height=below) if panels else entry)
    return panels[::-1]


def set_hud(hud: HudHelp, stage: Stage, release: Release) -> Panel:
    """Lay out the HUD's help screen: the gauges, the pictures over them, and the labels."""
    box = stage.box(Place.HUD)
    images, corners = [], []
    sides = (hud.left_texture, hud.left_offset), (hud.right_texture, hud.right_offset)
    for is_right, (link, offset) in enumerate(sides):
        gauge = _texture(hud.origin.file.scope.find(hud.GAUGES[is_right]))
        width, height = (gauge.width, gauge.height) if gauge else (128, 128)
        x, y = box.width - 10 - width if is_right else 10, box.height - height
        if gauge:
            images.append(Image(gauge, x, y, height))
        x, y = x + (width >> 1) + offset.x, y + (height >> 1) + offset.y
        if texture := link.follow():
            width, height = texture.width, texture.height
            images.append(Image(texture, x - (width >> 1), y - (height >> 1), height))
        corners.append((x - (width >> 1), y - (height >> 1)))
    blocks = []
    for index, label in enumerate(hud.labels):
        layout = box.state.lay_out(label.text, box.width, release, single_line=True)
        on_left = index < hud.left_count
        left, top = corners[not on_left]
        x = left + label.x + (3 if on_left else -3 - sum(line.width for line in layout.lines))
        baseline = top + label.y - (layout.font.line_height >> 1) + layout.font.ascent
        blocks.append(Block(index + 1, layout, box.state, baseline, x))
    doubts = fit_doubt(box, blocks, release), *(_image_doubt(link, "size") for link, _ in sides)
    return Panel("screen", box, blocks, box.height, next(filter(None, doubts), None), tuple(images))


def _texture(instance: Instance | None) -> Texture | None:
    return instance.read(Texture) if instance else None
