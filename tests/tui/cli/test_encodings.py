"""`--release us-utf8` and `--codepage`, through the commands."""

import pytest

from oni import RELEASES, open_oni
from oni.drafts.draft import Faces
from oni.translation.extending import extend
from tests.support import FACE, PC
from tests.writer import console, family, font, glyph
from tests.writer.fonts import BOX

UTF8, CP1250 = ("--release", "us-utf8"), ("--release", "europe", "--codepage", "1250")


@pytest.fixture
def mod(tmp_path):
    def write(text):
        (folder := tmp_path / "mod").mkdir()
        (folder / "SUBTmessages.txt").write_bytes(b"xdoor=" + text + b"\r\n")
        return folder

    return write


def errors(run, *arguments):
    found = run("lint", *arguments, "--json").json
    own = (each for each in found if each["severity"] == "error" and "xdoor" in each["address"])
    return [(each["rule"], each["message"]) for each in own]


@pytest.mark.parametrize(
    ("text", "flags", "rule", "advice"),
    [
        ("żal".encode(), UTF8, "missing-glyph", "with build --glyphs-from FONT.ttf"),
        ("Жук жук".encode(), UTF8, "missing-glyph", "'Ж' (0xD096, byte 0) or у к ж, so"),
        ("ż’".encode(), UTF8, "utf8-text", "write ' instead"),
        ("a → b".encode(), UTF8, "utf8-text", "3 bytes"),
        (b"Caf\x8e noir", UTF8, "swallowed-character", "save this text as UTF-8"),
        (b"Caf\xc3", UTF8, "swallowed-character", "the text's end"),
        ("żal".encode(), (), "utf8-text", "with build --release us-utf8"),
        (b"Caf\x8e noir", ("--release", "us"), "swallowed-character", "--release us-utf8"),
        ("Café".encode(), ("--release", "europe"), "utf8-text", "with build"),
        ("Café noir".encode("cp1252"), ("--release", "europe"), "windows-text", "with build"),
        ("żal".encode("cp1250"), CP1250, "wrong-glyph", "made for Windows-1250"),
        ("żal".encode(), CP1250, "utf8-text", "as Windows-1250"),
        ("SPÄŤ".encode("cp1250"), CP1250, "wrong-glyph", "--release us-utf8"),
        ("BĚŽ".encode("cp1250"), CP1250, "wrong-glyph", "--release us-utf8"),
    ],
)
def test_each_fault_is_one_finding_with_its_advice(run, mod, text, flags, rule, advice):
    ((found, message),) = errors(run, mod(text), "--game", PC, *flags)
    assert (found, advice in message) == (rule, True), message


def test_an_extended_family_makes_polish_clean(run, mod):
    text = "Zażółć gęślą jaźń"
    folder = mod(text.encode())
    extension = extend(open_oni(PC).family(), text, RELEASES["us-utf8"], Faces(FACE))
    (folder / "TSFFTahoma.oni").write_bytes(extension.data)
    assert errors(run, folder, "--game", PC, *UTF8) == []
    assert run("lint", folder, "--game", PC, *UTF8, "--rule", "unreadable-glyph").status == 0
    assert run("coverage", folder, "--game", PC, *UTF8).status == 0
    shown = run("text", folder, *UTF8)
    assert (text in shown.out, shown.err) == (True, "")
    assert "us-utf8" in run("text", folder).err


def test_a_placeholder_box_is_a_wrong_glyph(run, small_game):
    glyphs = {0x61: glyph("#"), 0x8E: BOX, 0x97: BOX}
    game = small_game(family("Tahoma", [font(10, 1, glyphs)]), console("a", ["aé"]))
    result = run("lint", game, "--release", "europe", "--rule", "wrong-glyph")
    assert (result.status, "only a placeholder box for 'é'" in result.out) == (1, True)


@pytest.mark.parametrize(
    ("text", "flags", "stored", "remark"),
    [
        ("z\u0307al", UTF8, "żal".encode(), ""),
        ("„żal”…", UTF8, '"żal"...'.encode(), "ASCII forms"),
        ("żal", CP1250, b"\xbfal", "to Windows-1250"),
    ],
)
def test_subtitles_are_exported_in_the_encoding(run, mod, tmp_path, text, flags, stored, remark):
    target = tmp_path / "out.txt"
    result = run("export", mod(text.encode()), "SUBTmessages", *flags, "-o", target)
    assert target.read_bytes() == b"xdoor=" + stored + b"\r\n"
    assert remark in result.err and bool(remark) == bool(result.err)


@pytest.mark.parametrize(
    ("name", "byte"),
    [
        ("1250", 0xB9),
        ("cp1250", 0xB9),
        ("Windows-1250", 0xB9),
        ("iso-8859-2", 0xB1),
        ("mac-centeuro", 0x88),
    ],
)
def test_a_code_page_has_many_names(run, mod, name, byte):
    flags = "--codepage", name, "--release", "russia"
    assert run("text", mod(bytes([byte])), *flags).lines[1].endswith("\tą")
    release = RELEASES["europe"].with_codepage(name)
    assert RELEASES["europe"].with_codepage(release.encoding.codec) == release


@pytest.mark.parametrize("release", ["europe", "russia"])
def test_a_releases_own_code_page_changes_nothing(release):
    own = RELEASES[release]
    assert own.with_codepage(own.encoding.codec) == own


@pytest.mark.parametrize("name", ["utf-8", "utf-16", "932", "cp500", "hex", "idna", "nope", ""])
def test_other_encodings_are_refused(run, name):
    assert "1250" in run("text", PC, "--release", "europe", "--codepage", name).refusal


@pytest.mark.parametrize("command", [["text"], []])
@pytest.mark.parametrize("flags", [(), ("--release", "us"), UTF8, ("--release", "japan")])
def test_only_one_byte_releases_take_a_code_page(run, command, flags):
    assert "europe" in run(*command, PC, *flags, "--codepage", "1250").refusal
