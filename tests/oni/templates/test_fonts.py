from oni import BOLD, ITALIC, PLAIN, open_oni
from tests.support import ink
from tests.writer import block_font, family, font, glyph, language, u32, write_oni


def read(folder, *fonts, **options):
    return open_oni(write_oni(folder, family("Tahoma", fonts, **options))).family()


def test_glyphs_of_every_array_are_read_with_their_signed_metrics(tmp_path):
    glyphs = {0x41: glyph("#.#", ".#.", advance=-2, x=-1, y=5), 0x8142: glyph("+")}
    found = read(tmp_path, font(10, BOLD, glyphs, ascent=9, descent=3, leading=1)).exact(10, BOLD)
    assert list(found.glyphs) == [0x41, 0x8142]
    assert found.glyphs[0x41].metrics == (-2, 3, 2, -1, 5)
    assert ink(found.glyphs[0x41]) == ["#.#", ".#."]
    assert found.glyphs[0x8142].bitmap == b"\x80"
    assert (found.ascent, found.descent, found.leading, found.line_height) == (9, 3, 1, 13)


def test_a_slot_is_empty_whatever_its_run_time_field_holds(tmp_path):
    stored = font(10, BOLD, {0x41: glyph("#")})
    stored.fields[0x14][0].fields[0x42 * 0x14 + 0x10] = u32(0xDEADDEAD)
    assert list(read(tmp_path, stored).exact(10, BOLD).glyphs) == [0x41]


def test_exact_lookup_takes_the_first_match_or_none(tmp_path):
    fonts = None, block_font(10, PLAIN, advance=3), block_font(10, PLAIN, advance=4)
    found = read(tmp_path, *fonts)
    assert found.exact(10, PLAIN).width(b"A") == 3
    assert found.exact(10, BOLD) is None
    assert found.exact(11, PLAIN) is None


def test_style_3_is_the_contexts_current_font(pc):
    current = pc.family().exact(14, ITALIC)
    assert pc.family().exact(7, 3, current) is current
    assert pc.family().exact(7, 3) is None


def test_best_lookup_reports_the_style_that_it_fell_back_to(tmp_path):
    found = read(tmp_path, block_font(7, PLAIN)).best(12, ITALIC)
    assert (found.size, found.style) == (7, PLAIN)


def test_language_strings(tmp_path):
    read_back = read(tmp_path, language=language(None, " -")).language.follow()
    assert (read_back.ellipsis, read_back.breaking) == (b"\xc9", b" -")
    assert (read_back.break_after, read_back.no_line_start) == (b";,:./-", b"!%),.?]}")
    assert read_back.no_line_end == b"($[\xab{"
