from hashlib import sha256

import pytest

from oni import DamagedError, OniError, UnsupportedError, open_ta
from oni.ta.formats.chunks import unpack_chunk
from tests.support import TA_EXPECTED
from tests.writer import hpi, u32

DATA = b"the quick brown fox " * 20
# In an archive of the one file "a": the root node, its entry, and the file's record.
NODE, ENTRY, RECORD = 20, 28, 39


@pytest.fixture
def archive(tmp_path):
    def write(data):
        (tmp_path / "a.hpi").write_bytes(data)
        return open_ta(tmp_path / "a.hpi")

    return write


def contents(source):
    return {copy.path: copy.read() for copy in source.copies()}


def patched(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


@pytest.mark.parametrize("name", TA_EXPECTED["archives"])
def test_archives_unpack_as_kbot_unpacks_them(ta_file, name):
    files = contents(open_ta(ta_file(name)))
    hashes = {path: sha256(data).hexdigest() for path, data in files.items()}
    assert hashes == TA_EXPECTED["archives"][name]


@pytest.mark.parametrize("method", ["stored", "lz77", "zlib"])
@pytest.mark.parametrize(("seed", "scrambled"), [(0xFF, False), (0x12BF, True), (0x100, True)])
def test_methods_seeds_and_scrambling(archive, method, seed, scrambled):
    files = {"a/b/café€": DATA, "empty": b""}
    data = hpi(files | {"folder/": b""}, method=method, seed=seed, scrambled=scrambled)
    assert contents(archive(data)) == files


def test_lz77_by_hand():
    payload = bytes.fromhex(
        "1c"  # two literals, then three copies
        "61 62"  # at ring positions 1 and 2
        "1300"  # 5 bytes from position 1, which overtakes what was there
        "0080"  # 2 bytes from position 0x800, which is still zero
        "0000"  # the end
        "ff"  # a spare byte
    )
    chunk = b"SQSH\2\1\0" + u32(len(payload), 9, sum(payload)) + payload
    assert unpack_chunk(chunk, 9, "a") == b"abababa\0\0"


def test_lookup_ignores_ascii_case_takes_either_slash_and_the_last_of_two_wins(archive):
    source = archive(hpi({"Fonts/a": b"first", "Fonts/A": b"last", "é": b"small", "É": b"large"}))
    assert source.lookup("fonts\\a").read() == b"last"
    assert [source.lookup(name).read() for name in "éÉ"] == [b"small", b"large"]


def test_a_root_of_0_means_20_and_a_negative_count_means_none(archive):
    assert contents(archive(patched(hpi({"a": DATA}), 16, u32(0)))) == {"a": DATA}
    assert contents(archive(patched(hpi({"a": DATA}), NODE, u32(0xFFFFFFFF)))) == {}


def test_only_the_file_that_is_asked_for_is_unpacked(archive):
    source = archive(hpi({"bad": DATA, "good": DATA}).replace(b"SQSH", b"JUNK", 1))
    assert source.lookup("good").read() == DATA
    with pytest.raises(DamagedError, match=r"a\.hpi:bad"):
        source.lookup("bad").read()


@pytest.mark.parametrize(
    ("offset", "new", "name"),
    [(4, u32(0x20000), "Kingdoms"), (4, b"BANK", "saved game"), (0, b"PK", "not an HPI")],
)
def test_other_formats_are_refused_by_name(archive, offset, new, name):
    with pytest.raises(UnsupportedError, match=name):
        contents(archive(patched(hpi({"a": DATA}), offset, new)))


@pytest.mark.parametrize("method", ["lz77", "zlib"])
@pytest.mark.parametrize(
    ("offset", "new", "cause"),
    [
        pytest.param(RECORD + 9 + 4 + 15, u32(1), "sum", id="bad sum"),
        pytest.param(ENTRY + 4, u32(NODE) + b"\1", "loop", id="loop"),
        pytest.param(RECORD + 4, u32(len(DATA) + 1), "size", id="size too large"),
        pytest.param(RECORD + 4, u32(len(DATA) - 1), "size", id="size too small"),
        pytest.param(RECORD + 4, u32(0xFFFFFFFF), "limit", id="size absurd"),
        pytest.param(NODE, u32(0x7FFFFFFF), "directory", id="count absurd"),
    ],
)
def test_damage_is_named(archive, method, offset, new, cause):
    with pytest.raises(OniError, match=rf"a\.hpi.*{cause}"):
        contents(archive(patched(hpi({"a": DATA}, method=method), offset, new)))
