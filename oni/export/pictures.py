"""The picture of whatever an address names."""

from oni import templates
from oni.errors import NotFoundError
from oni.query.locate import font_at, page_at, target_at
from oni.query.usage import shown_page
from oni.release import Release
from oni.source import Source
from oni.templates.fonts import Family, StoredFont
from oni.templates.pages import Document
from oni.templates.pictures import NinePart, Texture
from oni.templates.strings import HudHelp
from oni.texts import TaText, text_at, texts_of
from oni.texts.ta_fonts import preview_font
from oni.typeset.draw import draw_panels
from oni.typeset.panels import set_alone, set_hud, set_page
from oni.typeset.sheets import glyph_picture, sheet_of
from oni.typeset.surface import Pixels
from oni.typeset.ta_text import draw_lines, set_lines
from oni.typeset.textures import parts_apart, texture_pixels


def picture_at(
    source: Source, address: str, release: Release, size: int | None, style: int | None
) -> Pixels:
    if source.oni and not (source.ta and source.ta.may_hold(address)):
        source = source.oni
        instance, parts = source.locate(address)
        match template := templates.read(instance):
            case Texture():
                return texture_pixels(template)
            case NinePart():
                return parts_apart(template)
            case HudHelp():
                return draw_panels([set_hud(template, source.stage, release)], source.colours)
            case Document():
                _, page = page_at(instance, parts[0] if parts else "1")
                panels = set_page(page, shown_page(instance, page)[0].tag, source.stage, release)
                return draw_panels(panels, source.colours)
            case Family() | StoredFont():
                pass
            case _:
                if (text := text_at(instance, parts, [])) is None:
                    raise NotFoundError(f"{address} has no picture")
                if not parts and len(texts_of(instance, [])) > 1:
                    raise NotFoundError(f"{address} has many texts; name one, as in {text.address}")
                panels = set_alone(text.data, text.box(source.stage), release)
                return draw_panels(panels, source.colours)
    elif source.ta and isinstance(shown := target_at(source, address).text, TaText):
        font = preview_font(source.ta, shown).font
        return draw_lines(font, set_lines(font, shown.drawn, shown.colours))
    target, font = font_at(source, address, size, style)
    return glyph_picture(font, target.glyph) if target.glyph else sheet_of(font)
