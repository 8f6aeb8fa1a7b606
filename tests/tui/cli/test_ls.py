import pytest

from tests.support import PC, TA, TA_EXPECTED
from tests.writer import console, dummy, fnt, hpi, string, weapon_page, write_level


def test_every_descriptor_is_listed(run, tmp_path):
    path = write_level(tmp_path, 3, [dummy("ZZzza"), string("a"), weapon_page("a", "ONWCa", None)])
    listed = run("ls", path, "--json").json
    assert [(each["address"], each["tag"], each["placeholder"]) for each in listed] == [
        ("level3/ZZzza", "ZZzz", False),
        ("level3/1", "IGSt", False),
        ("level3/WPgea", "WPge", False),
        ("level3/ONWCa", "ONWC", True),
    ]
    assert [line.split()[0] for line in run("ls", path).lines] == [e["address"] for e in listed]


@pytest.mark.parametrize(
    ("options", "addresses"),
    [
        ("--tag TxtC", ["level1/TxtClevel_1a", "level2/TxtCedges"]),
        ("--tag TxtC --level 2", ["level2/TxtCedges"]),
        ("--tag TxtC --level 0 --level 1", ["level1/TxtClevel_1a"]),
        ("--tag ZZzz", []),
    ],
)
def test_filters(run, options, addresses):
    assert [each["address"] for each in run("ls", PC, "--json", *options.split()).json] == addresses


def test_a_copy_that_level_0_hides_is_marked(run, small_game):
    game = small_game(console("a"), level1=[console("a")])
    statuses = [each["status"] for each in run("ls", game, "--tag", "TxtC", "--json").json]
    assert statuses == ["", "hidden by level0/TxtCa"]


def test_an_archive_lists_all_its_files(run):
    sizes = {e["path"]: e["size"] for e in run("ls", TA / "hpi/lz77-keybf.hpi", "--json").json}
    assert sizes.keys() == TA_EXPECTED["archives"]["made/hpi/lz77-keybf.hpi"].keys()
    assert (sizes["misc/empty.txt"], sizes["misc/exact-65536.bin"]) == (0, 65536)


def test_an_install_marks_the_copy_in_use(run):
    listed = run("ls", TA / "install", "--json").json
    used = {e["archive"]: e["in_use"] for e in listed if e["path"].lower() == "fonts/ascii.fnt"}
    assert used == {"rev31.gp3": True, "ccdata.ccx": False, "mod.ufo": False, "totala1.hpi": False}


def test_an_archive_that_the_game_skips_is_read_with_a_word(run):
    result = run("ls", TA / "hpi/zlib-key00-notrailer.hpi")
    assert (result.status, len(result.lines)) == (0, 9)
    assert "skips" in result.err


def test_a_damaged_archive_gets_one_line_and_the_others_are_listed(run, tmp_path):
    (tmp_path / "good.hpi").write_bytes(hpi({"a": b""}))
    (tmp_path / "cut.ufo").write_bytes(hpi({"a": b""})[:25])
    result = run("ls", tmp_path)
    assert (result.status, len(result.err.splitlines())) == (2, 1)
    assert result.out.startswith("good.hpi:a")
    assert "cut.ufo" in result.err


@pytest.mark.parametrize("path", sorted((TA / "not-ta").iterdir()), ids=lambda path: path.name)
def test_another_format_is_not_listed_as_a_font(run, path):
    assert path.name in run("ls", path).refusal


def test_a_listed_address_can_be_pasted_after_the_folder(run, tmp_path):
    for height, name in enumerate(["a b.ufo", "c.hpi"], 1):
        (tmp_path / name).write_bytes(hpi({"my fonts/a.fnt": fnt({0x41: ["#"] * height})}))
    (tmp_path / "SUBTITLES.txt").write_bytes(b"does not make it Oni's folder")
    fonts = [f"{tmp_path}:{each['address']}" for each in run("ls", tmp_path, "--json").json]
    assert [each["height"] for each in run("fnt", "info", "--json", *fonts).json] == [1, 2]
    assert "no archive d.hpi" in run("fnt", "info", f"{tmp_path}:d.hpi:my fonts/a.fnt").refusal
