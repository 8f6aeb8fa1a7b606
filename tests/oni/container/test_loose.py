from codecs import BOM_UTF8

import pytest

from oni import UnsupportedError, open_oni
from oni.query.describe import standing
from oni.texts import all_texts
from tests.support import FAULTY, SUBTITLE_FILES
from tests.writer import console, write_oni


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


def test_of_two_files_with_one_name_both_show_and_the_earlier_is_marked(tmp_path):
    write_oni(tmp_path / "a", console("door", ["early"]))
    write_oni(tmp_path / "b", console("door", ["late"]), file_name="door.oni")
    source = open_oni(tmp_path)
    assert [standing(each) for each in source.instances("TxtC")] == ["hidden by b/door.oni", ""]
    assert {text.address: text.data for text in all_texts(source.files)} == {
        "a/TxtCdoor.oni/1/main/1": b"early",
        "TxtCdoor/1/main/1": b"late",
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
