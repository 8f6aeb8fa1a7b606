"""A file that changes while it is open gives an OniError, never new bytes under old tables."""

import os

import pytest

from oni import OniError, open_oni, open_ta
from oni.templates.pictures import Texture
from tests import writer as w


def cut(path):
    os.truncate(path, path.stat().st_size // 2)


def replace(path):
    """The same size and time, so only the file's identity differs."""
    before, other = path.stat(), path.with_name("new")
    other.write_bytes(path.read_bytes()[::-1])
    os.utime(other, ns=(before.st_atime_ns, before.st_mtime_ns))
    other.replace(path)


def make_a_folder(path):
    path.unlink()
    path.mkdir()


changes = pytest.mark.parametrize("change", [cut, replace, os.unlink, make_a_folder])
# Larger than a cached block, so that it is read from the disk.
TEXTURE = w.raw_texture("big", 128, 128, w.RGBA, bytes(65_536))


@changes
@pytest.mark.parametrize("suffix", [".dat", ".raw", ".sep"])
def test_a_level(tmp_path, change, suffix):
    path = w.write_level(tmp_path, 0, [w.hole("M3GM", 50_000), TEXTURE], mac=suffix == ".sep")
    texture = next(open_oni(path).instances("TXMP"))
    change(path.with_suffix(suffix))
    with pytest.raises(OniError, match=f"level0_Final{suffix}"):
        texture.read(Texture).stored_pixels()


@changes
def test_a_loose_file(tmp_path, change):
    path = w.write_oni(tmp_path, TEXTURE)
    texture = next(open_oni(path).instances()).read(Texture)
    change(path)
    with pytest.raises(OniError, match=path.name):
        texture.stored_pixels()


@changes
def test_an_archive(tmp_path, change):
    path = tmp_path / "a.hpi"
    path.write_bytes(w.hpi({"big.bin": bytes(65_536)}, method="stored"))
    (copy,) = open_ta(path).copies()
    change(path)
    with pytest.raises(OniError, match=path.name):
        copy.read()
