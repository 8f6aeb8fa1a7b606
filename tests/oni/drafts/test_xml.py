from hashlib import sha256

import pytest

from oni import open_oni
from oni.container.write import exported
from oni.translation.copies import InstanceCopy
from tests.support import MODS, PC, SPLIT

XML, CREATED = MODS / "xml", MODS / "xml-created"
FONT = "<Font><Family/><Style>Normal</Style><Color>0 0 0 0</Color><Size>0</Size><Flags/></Font>"
EXAMPLE = f"""<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <TxtC id="0"><Pages>#1</Pages></TxtC>
  <IGPA id="1"><Pages><Link>#2</Link></Pages></IGPA>
  <IGPG id="2">
    <Font><Family>TSFFTahoma</Family><Style>Bold</Style><Color>255 127 0</Color><Size>10</Size>
      <Flags>Family Size</Flags></Font>
    <Image/><Text1>#3</Text1><Text2/>
  </IGPG>
  <IGSA id="3"><Strings><Link>#4</Link></Strings></IGSA>
  <IGSt id="4">{FONT}
    <Text>Hi</Text>
  </IGSt>
</Oni>"""


def stored(path):
    return open_oni(path).loose[0].stored.whole(1 << 24)


@pytest.fixture
def example(tmp_path):
    def write(old="", new="", encoding="utf-8"):
        assert old in EXAMPLE
        (path := tmp_path / "TxtCa.xml").write_bytes(EXAMPLE.replace(old, new).encode(encoding))
        return path

    return write


def texts(run, path, *flags):
    return [bytes.fromhex(x["hex"]) for x in run("text", path, "--format", "json", *flags).json]


@pytest.mark.parametrize("name", ["TxtCaccents", "TxtCplain", "TxtCtall"])
def test_the_bytes_are_onisplits(name):
    assert stored(XML / f"{name}.xml") == (CREATED / f"{name}.oni").read_bytes()


def test_the_hashes_of_onisplits_two_layouts(example):
    created = "df0eaf7a87b4bcc8d6b17067481af73ec5de7273081537daeaec58db24dfcd30"
    after_export = "ded0f8afa5d797b25f9bd7cfec6193d990dfa5e49648853302aa9dd1044e3ec3"
    assert sha256(stored(example())).hexdigest() == created
    copy = InstanceCopy(open_oni(example()).loose[0].main)
    assert sha256(exported(copy.main)).hexdigest() == after_export


def test_a_folder_has_the_findings_of_its_oni_files_with_file_and_line(run):
    own, made = (run("lint", each, "--game", PC, "--json").json for each in (XML, CREATED))
    assert [(x["rule"], x["address"]) for x in own] == [(x["rule"], x["address"]) for x in made]
    assert [(x["file"], x["line"]) for x in own] == [
        ("TxtCaccents.xml", 7),
        ("TxtCaccents.xml", 8),
        ("TxtCplain.xml", 8),
        ("TxtCtall.xml", 7),
    ]
    assert "whatever encoding the XML declares" in own[0]["message"]
    assert 'xml:space="preserve"' in own[2]["message"]


def test_onisplits_export_loses_its_one_space_string_but_not_as_a_draft(run):
    original = texts(run, SPLIT / "level1")
    assert b" " in original
    assert texts(run, MODS / "xml-exported") == [each.strip() and each for each in original]
    assert texts(run, MODS / "xml-exported", "--draft") == original


@pytest.mark.parametrize(
    ("written", "as_onisplit", "as_draft"),
    [
        ("<Text>Tür</Text>", "Tür".encode(), b"T\x9fr"),
        ("<Text>Tu&#776;r</Text>", "Tu\u0308r".encode(), b"T\x9fr"),
        ("<Text>&#32;</Text>", b"", b" "),
        ("<Text>\n    </Text>", b"", b""),
        ('<Text xml:space="preserve"> </Text>', b" ", b" "),
        ("<Text><![CDATA[ ]]></Text>", b" ", b" "),
        ("<Text> a<!-- no -->\r\nb </Text>", b" a\nb ", b" a\nb "),
        ("<Words>Hi</Words>", b"Hi", b"Hi"),
    ],
)
def test_what_becomes_of_a_text(run, example, written, as_onisplit, as_draft):
    path = example("<Text>Hi</Text>", written)
    assert texts(run, path) == [as_onisplit]
    assert texts(run, path, "--draft", "--release", "europe") == [as_draft]


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252", "utf-8-sig"])
def test_any_declared_encoding_is_stored_as_utf8(run, tmp_path, encoding):
    text = EXAMPLE.replace("Hi", "Tür").replace("utf-8", encoding.removesuffix("-sig"))
    (path := tmp_path / "a.xml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert run("text", path).lines[1] == "TxtCa/1/main/1\tconsole\t\tT√ºr"


def test_the_older_form_gives_the_same_bytes(example):
    new = stored(example())
    old = '<Instance id="0" type="TxtC"><Pages>#1</Pages></Instance>'
    assert stored(example('<TxtC id="0"><Pages>#1</Pages></TxtC>', old)) == new


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<Oni>", '<!DOCTYPE Oni [<!ENTITY a "b">]><Oni>', "line 2: has a DOCTYPE"),
        ("Hi", "Salt & pepper", "line 12: not well-formed XML; in a text, write &amp;"),
        ("Hi", "a <b>c</b>", "line 12: <Text> holds elements"),
        ("#3<", "#9<", "line 8: no instance has the id 9"),
        ("Bold", "bold", "line 6: Style is 'bold', but must be Normal, Bold, Italic"),
        ("<Size>10", "<Size>70000", "does not fit 16 bits"),
        ("255 127 0", "orange", "line 6: a colour is R G B"),
        ("<Image/>", "", "line 5: <IGPG> needs Font, Image, Text1, Text2, but has 3"),
        ("<Image/>", "<Image>pump</Image>", "as in TXMPpump"),
        ('IGSA id="3"', 'IGSA id="2"', "a second instance has the id 2"),
        ("</Oni>", "", "not well-formed XML"),
        ("utf-8", "klingon", "declares an encoding that cannot be read"),
    ],
)
def test_bad_xml_is_refused_with_its_line(run, example, old, new, cause):
    assert cause in run("text", example(old, new)).refusal


def test_xml_saved_in_another_encoding_than_it_declares(run, example):
    assert "save it as UTF-8" in run("lint", example("Hi", "Tür zu", "cp1252")).refusal


@pytest.mark.parametrize(
    ("text", "flags", "rule"),
    [
        ("a " * 192, [], "unterminated"),
        ("a " * 192, ["--draft"], "too-long"),
        ("a " * 193, [], "too-long"),
        ("a → b", ["--draft", "--release", "europe"], "unencodable"),
    ],
)
def test_a_text_that_its_field_cannot_hold(run, example, text, flags, rule):
    found = run("lint", example("Hi", text), "--game", PC, "--json", *flags).json
    assert [(x["rule"], x["address"], x["line"]) for x in found] == [(rule, "TxtCa/1/main/1", 12)]


def tags(*fields):
    return "".join(f"<F>{each}</F>" for each in fields)


def test_a_font_a_menu_and_the_other_tags(run, tmp_path):
    label = tags("Go", "Label", 5, 1, 0, 2, 3, 90, 20, tags("TSFFTahoma", "Bold", "1 2 3", 10))
    glyphs = tags(*[tags(*[0] * 7)] * 65, tags(65, 3, 2, 2, 0, 2, 0))
    page = f'<IGPG id="p">{FONT}<Image>../art/pump.tga</Image><A/><B/></IGPG>'
    files = {
        "WMDD": tags("Title", 900, "Visible", "ThinBorder Center", 0, 0, 99, 99, tags(label)),
        "WMM_": tags(1, "", tags(tags("Separator", 0, ""), tags("Option", 1, "Rain"))),
        "ONLD": tags(3, 4, "Orchard"),
        "IGHH": tags("left", "", 1, 2, 3, 4, 1, 0, tags(tags("North", -5, 6))),
        "TSFL": tags("...", " ", "", "", ""),
        "DPge": tags(2, 7, 1, "#p"),
        "WPge": tags("gun", "#p"),
        "TSFF": tags("TSFLRoman", tags("#f")),
    }
    parts = dict.fromkeys(["DPge", "WPge"], page)
    parts["TSFF"] = f'<TSFT id="f">{tags(9, 1, 7, 2, 1, 2, tags("#g"), tags(-65536))}</TSFT>'
    parts["TSFF"] += f'<TSGA id="g">{tags(glyphs)}</TSGA>'
    for tag, fields in files.items():
        xml = f'<Oni><{tag} id="0">{fields}</{tag}>{parts.get(tag, "")}</Oni>'
        (tmp_path / f"{tag}a.xml").write_text(xml)
    source = open_oni(tmp_path)

    def body(tag):
        return source.locate(f"{tag}a")[0].body()

    assert body("WMDD")[0x100:0x118].hex() == "840300000100000001000100000000006300630001000000"
    assert body("WMDD")[0x118 + 0x118 :].hex() == "01000000030201ff01000a00"
    assert (len(body("WMM_")), len(body("ONLD")), len(body("DPge"))) == (0x58 + 0x88, 0x44, 0x3C)
    assert body("DPge")[:5] == b"\2\0\7\0\1"
    assert sorted(texts(run, tmp_path)) == [b"Go", b"North", b"Orchard", b"Rain"]
    glyph = source.family("a").exact(9, 1).glyphs[65]
    assert (glyph.advance, glyph.bitmap) == (3, b"\0\0\xff\xff")
    assert "TXMPpump" in run("show", tmp_path, "DPgea/@1").out
    assert "ONWCgun" in run("show", tmp_path, "WPgea").out
    lost = run("lint", tmp_path, "--rule", "lost-space", "--json").json
    assert ("lost-space", "TSFLa") in [(each["rule"], each["address"]) for each in lost]


def test_xml_beside_its_oni_is_stale_only_if_it_differs(run, tmp_path):
    (tmp_path / "TxtCplain.oni").write_bytes((CREATED / "TxtCplain.oni").read_bytes())
    xml = (XML / "TxtCplain.xml").read_text()
    for text, rules in (xml, []), (xml.replace("Pears", "Plums"), ["stale-source"]):
        (tmp_path / "TxtCplain.xml").write_text(text)
        found = run("lint", tmp_path, "--game", PC, "--json").json
        assert [each["rule"] for each in found if each["rule"] != "empty-string"] == rules
