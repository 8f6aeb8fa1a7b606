"""Which characters of a text each font of Total Annihilation lacks."""

import unicodedata

from oni.encoding.code_pages import Encoding
from oni.encoding.detection import is_likely_utf8
from oni.errors import collecting
from oni.fonts.model import Font
from oni.fonts.recognition import Lack
from oni.query.coverage import Coverage, Gaps, without_line_ends
from oni.ta.file import TaFile
from oni.ta.glyph_check import NO_CODE_PAGE, check_glyphs, without_borrowed_slots
from oni.ta.install import TaSource
from oni.ta.packs import UNKNOWN_FONTS
from oni.ta.text_fonts import fonts_of, not_at_hand
from oni.ta.texts import shown_texts


def _gaps(address: str, font: Font, characters: str, page: Encoding) -> tuple[Gaps, str]:
    """Return a font's gaps, and the characters that may be wrong.

    A character that has no byte in the code page counts as missing.
    """
    doubted = []

    def lack(character: str) -> Lack | None:
        check = check_glyphs(font, character.encode(page.codec, "ignore"), page)
        if not check.line.data or check.missing:
            return Lack.MISSING
        if check.doubted:
            doubted.append(character)
        return Lack.BOX if check.boxes else Lack.WRONG if check.wrong else None

    return Gaps.judged(address, unicodedata.normalize("NFC", characters), lack), "".join(doubted)


def add_ta_text(found: Coverage, source: TaSource, text: str) -> None:
    """Add to `found` the characters of `text` that each font in use lacks."""
    page = source.options.page_of(source.language)
    fonts = _fonts(source, found)
    if not fonts and source.game:
        fonts = _fonts(source.game.derive(source.options), found)
    for file in fonts:
        _add_font(found, file, without_line_ends(text), page)
    if not (fonts or found.errors):
        found.doubt(not_at_hand(source, ["font"]))


def add_ta_own(found: Coverage, source: TaSource) -> None:
    """Add to `found` what each font lacks of the source's own texts that it may draw."""
    wanted: dict[tuple[TaFile, Encoding], dict[str, None]] = {}
    for text in shown_texts(source, found.errors):
        data = text.drawn.translate(None, b"\t\r\n")
        if text.copy.pack:
            found.doubt(UNKNOWN_FONTS)
            continue
        if is_likely_utf8(data):
            found.doubt(f"{text.copy.address} is UTF-8; save it in {text.page.title}")
            continue
        characters = without_borrowed_slots(data, text.page).decode(text.page.codec, "ignore")
        with collecting(found.errors):
            for font in fonts_of(source, text).all:
                if font.copy:
                    used = wanted.setdefault((font.copy, text.page), {})
                    used |= dict.fromkeys(characters)
                else:
                    found.doubt(not_at_hand(source, [font.name]))
    for file in source.copies([]):
        if why := file.why_unreadable_screen:
            found.doubt(f"{file.address}, since {why}")
    for (file, page), used in wanted.items():
        _add_font(found, file, "".join(used), page)


def _fonts(source: TaSource, found: Coverage) -> list[TaFile]:
    """Return the fonts that the game uses, or all of the source's if it uses none."""
    fonts = [file for file in source.copies(found.errors) if file.is_font]
    used = [file for file in fonts if source.is_used(file)]
    return fonts if source.is_one_file or not used else used


def _add_font(found: Coverage, file: TaFile, characters: str, page: Encoding) -> None:
    with collecting(found.errors):
        gaps, doubted = _gaps(file.address, file.font, characters, page)
        found.fonts.append(gaps)
        if doubted:
            found.doubt(f"{NO_CODE_PAGE}, so in {file.address} {' '.join(doubted)} may be wrong")
