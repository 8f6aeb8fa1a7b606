from itertools import count

import pytest
from PIL import Image, ImageFont, ImageOps

from oni import BOLD, RELEASES, OniError, open_oni
from oni.drafts.draft import Faces
from oni.translation.extending import Extension, extend
from tests.support import FACE, MAC, MODS, PC, RUSSIAN
from tests.writer import family, font, glyph, tiny_family
from tests.writer.fonts import BOX, Glyph

UTF8, POLISH = RELEASES["us-utf8"], "óąćęłśźżŃ"
DEJAVU = Faces(FACE)


def pair(character):
    return int.from_bytes(character.encode(), "big")


def ink_rows(drawn):
    """The top and the bottom of the solid ink, upwards from the baseline."""
    image = ImageOps.invert(Image.frombytes("L", (drawn.width, drawn.height), drawn.bitmap))
    _, top, _, bottom = image.point(lambda level: level > 80).getbbox()
    return drawn.y - top, drawn.y - bottom


@pytest.fixture
def extended(tmp_path):
    """The extension, and the family as it is read back over its game."""
    numbers = count()

    def make(game, characters, faces=DEJAVU, release=UTF8, mod=None):
        original = open_oni(mod, game) if mod else open_oni(game)
        extension = extend(original.family(), characters, release, faces)
        (folder := tmp_path / f"mod{next(numbers)}").mkdir()
        (folder / "TSFFTahoma.oni").write_bytes(extension.data)
        return extension, open_oni(folder, game).family()

    return make


def test_without_a_face_only_the_familys_own_letters_are_added(extended):
    extension, new = extended(PC, POLISH + "abc", Faces())
    assert (extension.copied, extension.drawn, extension.missing) == ("ó", "", "ąćęłŃśźż")
    for glyphs in (stored.font.glyphs for stored in new.members.values()):
        assert [code for code in glyphs if code > 0xFF] == [0xC3B3]
        assert glyphs[0xC3B3].crc == glyphs[0x97].crc


@pytest.mark.parametrize("game", [PC, MAC], ids=["windows", "mac"])
def test_every_font_gets_the_letters_and_keeps_its_own(extended, game):
    extension, new = extended(game, POLISH)
    assert (extension.copied, extension.drawn, extension.missing) == ("ó", "ąćęłŃśźż", "")
    old = open_oni(game).family()
    assert (list(new.members), new.language.name) == (list(old.members), "TSFLRoman")
    for key, stored in old.members.items():
        glyphs = new.members[key].font.glyphs
        assert glyphs.keys() == {*stored.font.glyphs, *map(pair, POLISH)}
        assert {code: glyphs[code] for code in stored.font.glyphs} == stored.font.glyphs
        assert new.members[key].data[:0x14] == stored.data[:0x14]
    assert extend(old, POLISH[::-1] * 2, UTF8, DEJAVU).data == extension.data
    assert extend(new, POLISH, UTF8, DEJAVU) == Extension()


def test_drawn_letters_stand_on_the_baseline_as_high_as_the_fonts_own(extended):
    for stored in extended(PC, "Жжą")[1].members.values():
        glyphs = stored.font.glyphs
        assert ink_rows(glyphs[pair("Ж")]) == ink_rows(glyphs[ord("H")])
        assert ink_rows(glyphs[pair("ж")]) == ink_rows(glyphs[ord("x")])
        assert ink_rows(glyphs[pair("ą")])[1] < 0


def test_a_letter_that_was_taken_out_comes_back_as_it_was(extended):
    _, new = extended(PC, "w", release=RELEASES["us"], mod=MODS / "font-only")
    for size in 7, 9, 10, 12, 14:
        was = open_oni(PC).family().member(size, 0).font.glyphs[ord("w")]
        now = new.member(size, 0).font.glyphs[ord("w")]
        assert ink_rows(now) == ink_rows(was)
        assert abs(now.advance - was.advance) <= 1  # the subset has lost its hints


def test_a_style_uses_its_own_face_or_else_changes_the_plain_one(extended, tmp_path):
    fonts = extended(PC, "Ж")[1].members
    plain, bold, italic = (fonts[14, style].font.glyphs[pair("Ж")] for style in range(3))
    assert bold.bitmap.count(0) > 1.5 * plain.bitmap.count(0)
    assert italic.bitmap != plain.bitmap
    (other := tmp_path / "other.ttf").write_bytes(ImageFont.load_default(9).font_bytes)
    extension, new = extended(PC, "Ж", Faces(other, bold=FACE))
    assert extension.missing == "Ж"
    assert {key[1] for key, x in new.members.items() if pair("Ж") in x.font.glyphs} == {BOLD}


def test_what_the_face_or_the_release_lacks_stays_missing():
    lacking = extend(open_oni(PC).family(), "Ա→\t", UTF8, DEJAVU)
    assert lacking == Extension(missing="\tԱ→")
    assert extend(open_oni(PC).family(), "é", RELEASES["us"], DEJAVU) == Extension(missing="é")


def test_a_cyrillic_letter_or_a_box_in_the_slot_is_not_copied(small_game):
    assert extend(open_oni(RUSSIAN).family(), "ÊÓÂ«", UTF8, Faces()).copied == ""
    boxed = small_game(family("Tahoma", [font(10, 0, dict.fromkeys([0x8E, 0x97], BOX))]))
    assert extend(open_oni(boxed).family(), "éó", UTF8, Faces()) == Extension(missing="éó")


def test_one_byte_releases_fill_only_empty_slots(extended):
    extension, new = extended(PC, "ąđ", release=RELEASES["europe"].with_codepage("1250"))
    assert extension[1:4] == ("", "đ", "")
    was, now = open_oni(PC).family().member(10, 0).font, new.member(10, 0).font
    assert now.glyphs.keys() - was.glyphs.keys() == {0xF0}
    assert now.glyphs[0xB9] == was.glyphs[0xB9]


@pytest.mark.parametrize("name", [None, "shared"])
def test_an_array_that_fonts_share_is_parted(extended, small_game, name):
    small, large = (font(size, 0, {0x2E: glyph("#")}) for size in (7, 14))
    large.fields[0x14][0] = small.fields[0x14][0] = small.fields[0x14][0].named(name)
    game = small_game(family("Tahoma", [small.named(name), large]))
    fonts = [stored.font for stored in extended(game, "H")[1].members.values()]
    # With no letter to go by, the size is in points: DejaVu's capitals are 0.73 of 9 and 19 px.
    assert [ink_rows(each.glyphs[ord("H")]) for each in fonts] == [(7, 0), (14, 0)]
    assert [each.glyphs[0x2E].bitmap for each in fonts] == [b"\0", b"\0"]


def test_a_font_without_greys_gets_none(extended, small_game):
    for stored in extended(small_game(tiny_family()), "ż")[1].members.values():
        assert set(stored.font.glyphs[pair("ż")].bitmap) == {0, 255}


def test_a_font_with_a_bitmap_past_its_end_is_refused(small_game):
    game = small_game(family("Tahoma", [font(10, 0, {0x41: Glyph(5, 9, 9, 0, 9, b"\0")})]))
    with pytest.raises(OniError, match="glyph 0x41"):
        extend(open_oni(game).family(), "ż", UTF8, DEJAVU)


@pytest.mark.parametrize("content", [b"", b"words", FACE.read_bytes()[:600], None])
def test_a_file_that_is_no_face_is_named(tmp_path, content):
    path = tmp_path / "DejaVuSans.ttf"  # a name that the machine's own fonts must not answer
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(OniError, match=r"DejaVuSans\.ttf: (not a usable|no such file)"):
        extend(open_oni(PC).family(), "a", UTF8, Faces(italic=path))
