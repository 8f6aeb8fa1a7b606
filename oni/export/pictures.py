"""The picture of whatever an address names."""

from oni import templates
from oni.encoding.releases import Release
from oni.errors import NotFoundError
from oni.export.sheets import sheet_of
from oni.opening import Source
from oni.query.locate import font_at, page_at, target_at
from oni.query.showing import Showing, showing
from oni.query.usage import shown_page
from oni.ta.file import TaFile
from oni.ta.install import TaSource
from oni.ta.paragraphs import draw_lines
from oni.ta.sheets import glyph_picture
from oni.ta.text_fonts import set_text
from oni.ta.texts import TaText, ta_text_at
from oni.templates.fonts import Family, StoredFont
from oni.templates.pages import Document
from oni.templates.pictures import BigPicture, NinePart, Texture
from oni.texts import TEXT_TAGS
from oni.typeset.colours import CodeColours
from oni.typeset.draw import draw_panels
from oni.typeset.draw_dialog import draw_dialog
from oni.typeset.panels import set_page
from oni.typeset.surface import Pixels
from oni.typeset.textures import picture_pixels


def picture_at(
    source: Source, address: str, release: Release, size: int | None, style: int | None
) -> Pixels:
    """Return the picture of an address: a texture, a page, a text, a font or a glyph."""
    if (oni := source.oni) and not (source.ta and source.ta.may_hold(address)):
        instance, parts = oni.locate(address)
        match template := templates.read(instance):
            case Texture() | BigPicture() | NinePart():
                return picture_pixels(template)
            case Document():
                _, page = page_at(instance, parts[0] if parts else "1")
                panels = set_page(page, shown_page(instance, page)[0].tag, oni.stage, release)
                return draw_panels(panels, oni.colours)
            case Family() | StoredFont():
                pass
            case _ if instance.tag not in TEXT_TAGS:
                raise NotFoundError(f"{address} has no picture")
            case _:
                return picture_of(showing(instance, parts, oni.stage, release), oni.colours)
    elif source.ta:
        found = target_at(source, address)
        if isinstance(text := found.text, TaText):
            return ta_text_picture(source.ta, text)
        if isinstance(found.owner, TaFile) and (first := ta_text_at(source.ta, found.owner, [])):
            raise NotFoundError(f"{address} has many texts; name one, as in {first.address}")
    target, font = font_at(source, address, size, style)
    return glyph_picture(font, target.glyph) if target.glyph else sheet_of(font)


def ta_text_picture(source: TaSource, text: TaText) -> Pixels:
    """Return the picture of one of Total Annihilation's texts, in its likeliest font."""
    return draw_lines(*set_text(source, text))


def picture_of(shown: Showing, colours: CodeColours) -> Pixels:
    """Return the picture of a dialog, or else of the panels that are shown."""
    return (
        draw_dialog(shown.dialog, colours) if shown.dialog else draw_panels(shown.panels, colours)
    )
