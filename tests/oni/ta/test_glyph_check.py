import pytest

from oni.encoding.code_pages import code_page
from oni.fonts.model import CLEAR, INK
from oni.opening import open_ta
from oni.ta.glyph_check import check_glyphs
from tests.support import TA

POLISH, PORTUGUESE = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "áàâãçéêíóôõúÁÀÂÃÇÉÊÍÓÔÕÚ"


def font_in(path):
    return open_ta(path).the_font().font


def judged(font, text, page="1252"):
    """The missing, the boxes, the wrong and the doubted."""
    page = code_page(page)
    verdict = check_glyphs(font, text.encode(page.codec), page)
    kinds = verdict.missing, verdict.boxes, list(verdict.wrong), verdict.doubted
    return [page.decode(bytes(codes)) for codes in kinds]


def read_as(font, text, page="1252"):
    data = text.encode(code_page(page).codec)
    wrong = check_glyphs(font, data, code_page(page)).wrong
    return "".join(wrong[c].letter if c in wrong else x for c, x in zip(data, text, strict=True))


def test_polish_in_a_western_font_is_wrong():
    assert read_as(font_in(TA / "fonts/Western.FNT"), "Zażółć", "1250") == "Za¿ó³æ"


def test_a_font_is_right_in_its_own_code_page_only():
    western, cyrillic = font_in(TA / "fonts/Western.FNT"), font_in(TA / "fonts/cyrillic.fnt")
    assert judged(western, "Größe") == judged(cyrillic, "Привет", "1251") == [""] * 4
    assert read_as(cyrillic, "Größe") == "GrцЯe"
    assert read_as(western, "Привет", "1251") == "Ïðèâåò"


def test_once_a_slot_is_redrawn_no_letter_is_surely_wrong():
    redrawn = with_dot(font_in(TA / "fonts/Western.FNT"), "z", 0xBF)
    assert judged(redrawn, "Zażółć", "1250") == ["", "", "", "łć"]


def test_a_slot_with_a_twin_holds_its_dos_letter():
    font = font_in(TA / "fonts/Western.FNT")
    font = font._replace(glyphs={**font.glyphs, 0x93: font.glyphs[0xF4]._replace(code=0x93)})
    assert read_as(font, "“ô”") == "ôô”"


@pytest.mark.parametrize(
    ("name", "portuguese", "polish"),
    [
        ("hattfont12.GAF", "ãõÀÂÃÇÊÔÕ", "ąćłĆĘŃ"),
        ("ARMFONT.FNT", "", "ąłŹ"),
        ("Armbrief.FNT", "", "ąłŹ"),
        ("SMLFONT.FNT", "", "Ź"),
    ],
)
def test_the_games_fonts(ta_public, name, portuguese, polish):
    font = font_in(ta_public / name)
    assert judged(font, PORTUGUESE) == ["", portuguese, "", ""]
    rest = "".join(letter for letter in POLISH if letter not in polish + "óÓ")
    assert judged(font, POLISH, "1250") == ["", polish, rest, ""]


def test_the_games_dos_letters(ta_public):
    assert read_as(font_in(ta_public / "SMLFONT.FNT"), "“”–…’œ") == "ôöûà’œ"
    assert read_as(font_in(ta_public / "hattfont12.GAF"), "’\xa0¦€¥¡œ") == "ÆáÁÇÑ¡£"
    assert judged(font_in(ta_public / "COMIX.FNT"), POLISH, "1250")[0] == POLISH


def with_dot(font, plain, code):
    """A new font, with a plain letter in another slot and one pixel of ink in its top row."""
    glyph = font.glyphs[ord(plain)]
    dotted = glyph._replace(code=code, bitmap=bytes([INK]) + glyph.bitmap[1:])
    return font._replace(glyphs={**font.glyphs, code: dotted})


def test_only_another_letters_mark_tells_an_acute_from_a_tilde():
    font = with_dot(font_in(TA / "fonts/Western.FNT"), "c", 0xE6)
    assert judged(font, "ńć", "1250") == ["", "", "", "ń"]
    assert judged(with_dot(font, "n", 0xF1), "ńć", "1250") == [""] * 4


def test_a_dos_slot_that_was_redrawn_is_not_blamed(ta_public):
    font = font_in(ta_public / "hattfont12.GAF")
    assert judged(font, "ª«»")[2] == "ª«"
    moved = {0xAA: font.glyphs[0xA7], 0xAB: font.glyphs[0xAE]}  # DOS has its º and « there
    moved |= {0x93: font.glyphs[ord('"')], 0x96: font.glyphs[ord("-")]}
    glyphs = {code: glyph._replace(code=code) for code, glyph in moved.items()}
    font = font._replace(glyphs={**font.glyphs, **glyphs})
    assert judged(font, "ª«“–”œ") == ["", "", "”œ", ""]


def test_a_slot_is_not_surely_wrong_for_being_no_macron(ta_public):
    font = font_in(ta_public / "hattfont12.GAF")
    assert read_as(font, "Ż", "1250") == "»"
    z, rows = font.glyphs[ord("Z")], 2
    dot = bytes([INK] + [CLEAR] * (rows * z.width - 1))
    shade = min(z.colours, key=lambda index: index & 15)
    size = {"height": z.height + rows, "y": z.y + rows, "code": 0xAF}
    dotted = z._replace(
        bitmap=dot + z.bitmap, colours=bytes([shade]) * len(dot) + z.colours, **size
    )
    assert judged(font._replace(glyphs={**font.glyphs, 0xAF: dotted}), "Ż", "1250") == [""] * 4
