import struct

import pytest

from oni import DamagedError, UnsupportedError, open_oni
from oni.templates.strings import String, StringArray
from oni.texts import all_texts
from tests.support import overwrite
from tests.writer import console, dummy, string, string_array, u32, write_level, write_oni

FIRST_DESCRIPTOR = 0x40


def texts_in(path):
    return [text.data for text in all_texts(open_oni(path).files)]


@pytest.mark.parametrize("retail", [True, False], ids=["rounded", "exact"])
@pytest.mark.parametrize("mac", [True, False], ids=["mac", "windows"])
def test_retail_and_onisplit_packing_read_alike(tmp_path, retail, mac):
    path = write_level(tmp_path, 1, [console("a", ["one", "two"])], retail=retail, mac=mac)
    assert texts_in(path) == [b"one", b"two"]


def test_a_string_ends_at_its_nul_or_with_its_field(tmp_path):
    path = write_level(tmp_path, 1, [string(b"text\0junk"), string("y" * 384)])
    assert texts_in(path) == [b"text", b"y" * 384]


def test_a_oni_may_end_before_its_declared_data_block(tmp_path):
    path = write_oni(tmp_path, console("a", ["one"]))
    overwrite(path, 0x24, u32(path.stat().st_size + 64))
    assert texts_in(path) == [b"one"]


def test_unknown_tags_are_listed_with_their_bytes(tmp_path):
    path = write_level(tmp_path, 1, [dummy("ZZzzodd", b"1234")], retail=False)
    (instance,) = open_oni(path).instances()
    assert (instance.tag, instance.name, instance.body()) == ("ZZzz", "ZZzzodd", b"1234")


@pytest.mark.parametrize(
    ("field", "value", "has_data"),
    [(4, 0, False), (12, 0, False), (16, 2, False), (16, 0xFFFFFFFC, True)],
    ids=["no offset", "no size", "placeholder flag", "other flags"],
)
def test_what_makes_a_placeholder(tmp_path, field, value, has_data):
    path = overwrite(
        write_level(tmp_path, 1, [dummy("ONWCgun")]), FIRST_DESCRIPTOR + field, u32(value)
    )
    (instance,) = open_oni(path).levels[0].descriptors_of()
    assert (instance.name, instance.has_data) == ("ONWCgun", has_data)


@pytest.mark.parametrize(
    ("offset", "data", "name"),
    [
        (0, struct.pack("<Q", 0x0003BA70_12345678), "PlayStation 2"),
        (8, b"33RV", "OniX"),
        (8, b"VR31", "byte-swapped"),
    ],
)
def test_known_variants_are_refused_by_name(tmp_path, offset, data, name):
    path = overwrite(write_level(tmp_path, 1, [dummy("ONWCgun")]), offset, data)
    with pytest.raises(UnsupportedError, match=rf"level1_Final\.dat.*{name}"):
        texts_in(path)


def test_damage_names_file_instance_and_offset_and_spares_the_neighbours(tmp_path):
    damaged = string_array([]).patched({0x14: u32(1000)}).named("bad")
    first, second = open_oni(write_level(tmp_path, 1, [damaged, string("sound")])).instances()
    with pytest.raises(DamagedError, match=r"level1_Final\.dat.*IGSAbad.*0x18.*4,000 bytes"):
        first.read(StringArray)
    assert second.read(String).text == b"sound"
