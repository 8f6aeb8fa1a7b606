import os
import shutil
from codecs import BOM_UTF8
from dataclasses import replace

import pytest

from oni import UnsupportedError, open_oni
from oni.query.describe import standing
from oni.texts import all_texts
from tests.support import FAULTY, MODS, PC, SUBTITLE_FILES
from tests.writer import console, string, write_oni


def entries(path):
    return [(text.key, text.data, text.line) for text in all_texts(open_oni(path).files)]


@pytest.mark.parametrize(
    ("file_name", "name"),
    [
        ("TxtCrenamed.oni", "TxtCrenamed"),
        ("untagged.oni", "TxtCuntagged"),
        ("TxtCsigns%2Fexit.oni", "TxtCsigns/exit"),
        ("TxtCa.b.ONI", "TxtCa.b"),
    ],
)
def test_the_files_name_is_the_instances(tmp_path, file_name, name):
    write_oni(tmp_path, console("stored", ["a"]), file_name=file_name)
    source = open_oni(tmp_path)
    assert source.find(name).tag == "TxtC"
    assert source.find("TxtCstored") is None


def test_of_two_files_with_one_name_both_show_and_the_later_is_marked(tmp_path):
    write_oni(tmp_path / "a", console("door", ["early"]))
    write_oni(tmp_path / "b", console("door", ["late"]), file_name="door.oni")
    source = open_oni(tmp_path)
    assert [standing(each) for each in source.instances("TxtC")] == ["", "hidden by a/TxtCdoor.oni"]
    assert {text.address: text.data for text in all_texts(source.files)} == {
        "TxtCdoor/1/main/1": b"early",
        "b/door.oni/1/main/1": b"late",
    }


@pytest.mark.parametrize("name", ["SUBTmessages", "SUBTsubtitles"])
def test_a_subtitle_source_reads_as_onisplit_imported_it(name):
    source, imported = entries(SUBTITLE_FILES / f"{name}.txt"), entries(FAULTY / f"{name}.oni")
    assert len(source) >= 3
    assert [entry[:2] for entry in source] == [entry[:2] for entry in imported]


@pytest.mark.parametrize("start", [b"", BOM_UTF8], ids=["", "BOM"])
@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("last_line_ends", [True, False])
def test_subtitle_sources_as_people_save_them(tmp_path, start, end, last_line_ends):
    path = tmp_path / "SUBTmessages.txt"
    lines = [b"sum=2 + 2 = 4", b"empty=", b'# kept = "\x85\x0c\xe9" ']
    path.write_bytes(start + end.join(lines) + end * last_line_ends)
    assert entries(path) == [
        (b"sum", b"2 + 2 = 4", 1),
        (b"empty", b"", 2),
        (b"# kept ", b' "\x85\x0c\xe9" ', 3),
    ]


@pytest.mark.parametrize("codec", ["utf-16", "utf-16-be", "utf-16-le"])
def test_utf16_is_refused(tmp_path, codec):
    path = tmp_path / "SUBTmessages.txt"
    path.write_bytes("a=b\r\n".encode(codec))
    with pytest.raises(UnsupportedError, match=r"SUBTmessages\.txt.*UTF-16"):
        entries(path)


@pytest.mark.parametrize("name", ["SUBTmessages", "SUBTsubtitles"])
def test_a_subtitle_source_compiles_to_the_bytes_that_onisplit_makes(name):
    (file,) = open_oni(SUBTITLE_FILES / f"{name}.txt").files
    assert file.stored.whole(1 << 20) == (FAULTY / f"{name}.oni").read_bytes()


def test_a_line_with_no_key_is_dropped_as_by_onisplit(tmp_path):
    (tmp_path / "SUBTmessages.txt").write_bytes(b"a=1\n=lost\nb=2\n")
    assert entries(tmp_path) == [(b"a", b"1", 1), (b"b", b"2", 3)]


def test_an_export_that_ends_early_opens(run):
    assert run("ls", MODS / "short-export") == (0, b"TXCAuv  TXCA  528\n", "")
    assert run("show", MODS / "short-export", "TXCAuv", "--json").json["size"] == 208 - 136
    assert run("lint", MODS / "short-export", "--game", PC).status == 0


def test_spare_room_may_be_cut_off_but_no_field_and_no_raw_byte(run, tmp_path):
    roomy = string("kept").named("roomy")
    path = write_oni(tmp_path, replace(roomy, size=900))
    fields_end = path.stat().st_size - 900 + 0x190
    os.truncate(path, fields_end)
    assert entries(path) == [(None, b"kept", None)]
    os.truncate(path, fields_end - 1)
    table = shutil.copy(FAULTY / "SUBTmessages.oni", tmp_path)
    os.truncate(table, os.path.getsize(table) - 1)
    for command in "ls", "text", "lint":
        assert "cut off" in run(command, path).refusal
        assert "cut off" in run(command, table).refusal
