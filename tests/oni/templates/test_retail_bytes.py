"""The starts of instances from the retail CD, as the OniGalore wiki prints them."""

from oni import BOLD, open_oni, templates
from tests.writer import Instance, dummy, write_level


def dead(count):
    return "ADDE" * (count // 2)


def read(folder, tag, start, rest=0):
    """`start` has the instance's 8-byte header. `rest` zeros stand for what is not printed."""
    body = bytes.fromhex(start)[8:] + bytes(rest)
    others = [dummy(f"ZZzz{index}") for index in range(1, 5)]
    path = write_level(folder, 0, [Instance(tag, None, len(body), {0: body}), *others])
    return templates.read(next(open_oni(path).instances(tag)))


def test_family(tmp_path):
    start = f"01020000 01000000 {dead(16)} 01010000 0F000000 01030000"
    family = read(tmp_path, "TSFF", start, 14 * 4)
    assert family.language.descriptor().index == 1
    assert len(family.fonts) == 15
    assert family.fonts[0].descriptor().index == 3


def test_font(tmp_path):
    start = f"01030000 01000000 {dead(6)} 0700 01000000 0900 0200 0200 0200 01040000"
    font = read(tmp_path, "TSFT", start, 256 * 4)
    assert (font.size, font.style, font.ascent, font.descent, font.leading) == (7, BOLD, 9, 2, 2)
    assert font.arrays[0].descriptor().index == 4


def test_subtitles(tmp_path):
    start = f"012A1200 01000000 {dead(16)} C0F40B01 61020000 00000000"
    subtitles = read(tmp_path, "SUBT", start, 608 * 4)
    assert (subtitles.raw_offset, len(subtitles.offsets)) == (0x010BF4C0, 609)


def test_objectives(tmp_path):
    objectives = read(tmp_path, "OPge", "01370000 01000006 ADDE 0300 01000000")
    assert (objectives.level, objectives.pages.descriptor().index) == (3, 0)


def test_hud_help(tmp_path):
    start = (
        f"01681000 01000000 {dead(28)} 01651000 01661000"
        " 3700 0000 D5FF 0000 06000000 07000000 0D000000"
    )
    hud = read(tmp_path, "IGHH", start, 13 * 0x44)
    assert (hud.left_offset.x, hud.left_offset.y) == (55, 0)
    assert (hud.right_offset.x, hud.right_offset.y) == (-43, 0)
    assert (hud.left_count, hud.right_count, len(hud.labels)) == (6, 7, 13)
