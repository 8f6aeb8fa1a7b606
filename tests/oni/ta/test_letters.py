import pytest

from oni.source import open_ta
from oni.ta.letters import judge
from oni.ta.line import code_page
from tests.support import TA

POLISH, PORTUGUESE = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "áàâãçéêíóôõúÁÀÂÃÇÉÊÍÓÔÕÚ"


def font_in(path):
    return open_ta(path).the_font().font


def judged(font, text, page="1252"):
    """The missing, the boxes, the wrong and the doubted."""
    page = code_page(page)
    verdict = judge(font, text.encode(page.codec), page)
    kinds = verdict.missing, verdict.boxes, list(verdict.wrong), verdict.doubted
    return [page.decode(bytes(codes)) for codes in kinds]


def read_as(font, text, page="1252"):
    data = text.encode(code_page(page).codec)
    wrong = judge(font, data, code_page(page)).wrong
    return "".join(wrong[c].letter if c in wrong else x for c, x in zip(data, text, strict=True))


def test_polish_in_a_western_font_is_wrong():
    assert read_as(font_in(TA / "fonts/Western.FNT"), "Zażółć", "1250") == "Za¿ó³æ"


def test_a_font_is_right_in_its_own_code_page_only():
    western, cyrillic = font_in(TA / "fonts/Western.FNT"), font_in(TA / "fonts/cyrillic.fnt")
    assert judged(western, "Größe") == judged(cyrillic, "Привет", "1251") == [""] * 4
    assert read_as(cyrillic, "Größe") == "GrцЯe"
    assert read_as(western, "Привет", "1251") == "Ïðèâåò"


def test_once_a_slot_is_redrawn_no_letter_is_surely_wrong():
    font = font_in(TA / "fonts/Western.FNT")
    z = font.glyphs[ord("z")]
    dotted = z._replace(code=0xBF, bitmap=b"\0" + z.bitmap[1:])
    redrawn = font._replace(glyphs={**font.glyphs, 0xBF: dotted})
    assert judged(redrawn, "Zażółć", "1250") == ["", "", "", "żłć"]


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
