import struct
import zipfile

import pytest

from oni.base import limits
from tests.support import FAULTY

MEMBER = "45000A/oni/level1_Final/TxtCclean.oni"
CLEAN = (FAULTY / "TxtCclean.oni").read_bytes()


def written(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def with_directory_field(path, offset, data):
    whole = bytearray(path.read_bytes())
    at = whole.index(b"PK\1\2") + offset
    whole[at : at + len(data)] = data
    path.write_bytes(whole)
    return path


@pytest.mark.parametrize("name", [MEMBER, MEMBER.replace("/", "\\"), f"/../../{MEMBER}"])
def test_a_name_is_only_a_name(run, tmp_path, name):
    result = run("text", written(tmp_path / "a.zip", {name: CLEAN}))
    assert (result.status, result.lines[1].partition("/1/")[0]) == (0, "level1/TxtCclean")


@pytest.mark.parametrize(
    ("offset", "data", "cause"),
    [
        (8, b"\1", "password"),
        (10, b"\x0c", "neither stored nor deflated"),
        (16, b"\0\0\0\0", "CRC"),
        (24, struct.pack("<I", 100 << 20), "bytes when unpacked is past the limit"),
        (24, struct.pack("<I", 2000 << 20), "bytes when unpacked is past the limit"),
        (24, struct.pack("<I", 9000), "unpacks to"),
        (0, b"junk", "damaged"),
    ],
)
def test_refusals(run, tmp_path, offset, data, cause):
    path = with_directory_field(written(tmp_path / "a.zip", {MEMBER: CLEAN}), offset, data)
    assert cause in run("text", path).refusal


def test_too_many_entries(run, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_ENTRIES", limits.ZIP_ENTRIES._replace(most=2))
    assert "3 entries" in run("ls", written(tmp_path / "a.zip", dict.fromkeys("abc", b""))).refusal


def test_every_cut_gives_one_line(run, tmp_path):
    whole = written(tmp_path / "a.zip", {MEMBER: CLEAN}).read_bytes()
    for size in range(0, len(whole), 37):
        (tmp_path / "a.zip").write_bytes(whole[:size])
        assert "a.zip" in run("text", tmp_path / "a.zip").refusal
