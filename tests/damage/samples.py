"""A small sound file of every format, and where in it damage matters most."""

import re
import struct
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from oni import open_oni
from oni.query.describe import anatomy
from tests import writer as w
from tests.damage.drafts import PO, XML
from tests.support import MODS, TA
from tests.writer.hpi import METHODS, enciphered

MOD_FORMATS = ("package", "cfg", "zip", "plugin")
DRAFT_FORMATS = ("po", "xml")
TA_FORMATS = ("fnt", "gaf", "hpi", "tdf", "briefing", "pack")
FORMATS = ("level", "oni", "txt", "exe", "bsl", *TA_FORMATS, *MOD_FORMATS, *DRAFT_FORMATS)
PACKAGE = "45000Orchard"
KEY_SEED = 0xBF
EDGES = (0, 1, 2, 3, 7, 8, 9, 0x7F, 0x80, 0xFF, 0x100, 0x101, 0x400, 0x7FFF, 0x8000, 0xFFFF)
WIDE_EDGES = (0x10000, 0xFFFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF)


class Spot(NamedTuple):
    """A count, size, offset, link or other number."""

    offset: int
    size: int

    def get(self, data):
        return int.from_bytes(data[self.offset : self.offset + self.size], "little")

    def put(self, data, value):
        data[self.offset : self.offset + self.size] = (value % 256**self.size).to_bytes(
            self.size, "little"
        )

    def values(self, sound, spots):
        """Edges, near misses, and what other spots hold, which makes links and pointers cross."""
        own = self.get(sound)
        near = [own + step for step in (-256, -8, -1, 1, 8, 256)] + [own * 2, own // 2]
        others = {
            spot.get(sound) for spot in spots if spot.size == self.size and type(spot) is Spot
        }
        return [*EDGES, *WIDE_EDGES], near, sorted(others)


class Word(NamedTuple):
    """A line, a string or a value of a text format, in which any other byte is a syntax error."""

    offset: int
    size: int

    def get(self, data):
        return data[self.offset : self.offset + self.size]

    def put(self, data, value):
        data[self.offset : self.offset + self.size] = value

    def values(self, sound, spots):
        own, others = self.get(sound), {x.get(sound) for x in spots if isinstance(x, Word)}
        numbers = [b"%d" % number for number in (-1, *EDGES, *WIDE_EDGES)]
        return numbers, [b"", own * 2, own * 200, own + "é温".encode()], sorted(others)


class Sample(NamedTuple):
    """The file to damage, and the sound ones that it needs beside it."""

    format: str
    name: str
    data: bytes
    groups: list[list[Spot]]  # one for each structure, so that large ones do not crowd out small
    beside: dict[str, bytes] = {}  # noqa: RUF012 - a tuple's default
    keyed: bool = False

    @property
    def spots(self):
        return [spot for group in self.groups for spot in group]

    def write(self, folder, data):
        """Writes the files with `data` for the damaged one, and returns the path to open."""
        if self.keyed:  # damage is done to the plain bytes, so that it can aim at values
            data = data[:20] + enciphered(data, KEY_SEED)[20:]
        for name, content in (self.beside | {self.name: data}).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        return Path(folder, "" if self.beside else self.name)


def instances():
    """Every tag that is read, and every type of texture."""
    letter = w.glyph("#+#", ".#.", advance=4)
    glyphs = {0x20: w.glyph("..."), 0x61: letter, 0x62: letter}
    fonts = [w.font(7, w.PLAIN, glyphs), w.font(10, w.BOLD, glyphs | {0x8161: letter})]
    language = w.language()
    kinds = w.ARGB4444, w.RGB555, w.ARGB1555, w.RGBA, w.BGRX, w.DXT1
    textures = [w.raw_texture(f"t{kind}", 4, 4, kind, bytes(range(64))) for kind in kinds]
    frame = w.nine_part("frame", textures[0], (0, 1, 2, 4), (0, 1, 2, 4))
    heading = w.string("a [r.b] a", family="TSFFTahoma", style=w.PLAIN, size=7, colour=0xFF0000FF)
    kinds_of_item = (w.button, "a b"), (w.checkbox, "a"), (w.popup, "m"), (w.image, "big")
    items = [kind(title, (1, 2, 9, 9)) for kind, title in kinds_of_item]
    return [
        w.family("Tahoma", fonts, language),
        language,
        w.subtitles("subtitles", {"01_01_01": "a [c.b]", "01_01_01b": b"\x81a\x85", "": ""}),
        w.subtitles("messages", {"xwelcome": "ab ab"}),
        w.console_dialog(main=(40, 30)),
        w.pause_dialog(main=(40, 30), hint=(40, 10)),
        w.hud_help([("a", 1, 2)], [("b", 3, 4)], left=textures[1], right=textures[5]),
        w.dialog(
            "load", 151, [*items, w.list_box("", (0, 0, 30, 30), number=100)], box=(0, 0, 40, 40)
        ),
        w.menu("m", ["a", None]),
        w.level_name(1, "ab"),
        w.skin(mark=frame, list_frame=frame, popup_frame=frame),
        w.big_picture("big", Image.new("RGBA", (2, 2))),
        w.name_array("names", ["a", "b"]),
        w.console("door", w.page([heading, "ab ab ab ab ab"], image=frame), ["b"]),
        w.objectives("goals", 1, w.page(["a"], hint=["b"], size=12)),
        w.diary_page("day", 1, 1, w.page(["a"], image=textures[3])),
        w.help_page("help", 1, ["a"]),
        w.item_page("item", 1, ["a"]),
        w.weapon_page("gun", "ONWCgun", ["a"]),
        frame,
        *textures,
    ]


def row(start, end, size=4):
    return [Spot(offset, size) for offset in range(start, end, size)]


def container_groups(path):
    (file,) = open_oni(path).files
    groups = [row(0x0C, 0x14, 2) + row(0x14, 0x38)] * 2
    groups += [row(0x40, 0x40 + 20 * file.count)] * (2 + file.count // 4)
    for instance in file.instances():
        parts = anatomy(instance)
        # Of a text, only its start.
        spots = [Spot(parts.position + span.offset, min(4, span.size)) for span in parts.spans]
        groups += [spots] if spots else []
    return groups


def level_samples(folder):
    for mac in False, True:
        game = w.write_game(folder / f"game{mac:d}", {0: instances()}, mac=mac, retail=not mac)
        w.write_game(game, {1: [w.console("own", ["a"]), w.placeholder("TXMPt0")]}, mac=mac)
        files = files_under(game)
        for name, data in files.items():
            if name.endswith(".dat"):
                yield Sample("level", name, data, container_groups(game / name), files)
            elif "level0" in name:
                yield Sample("level", name, data, [row(0, len(data), 1)], files)


def oni_samples(folder):
    for instance in instances():
        path = w.write_oni(folder / "loose", instance)
        yield Sample("oni", path.name, path.read_bytes(), container_groups(path))


def files_under(folder, prefix=""):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def package_files():
    """A file of every role."""
    added = {
        "oni/mac_only/level0_Final/SUBTmessages.txt": b"xwelcome=ab\r\n",
        "oni/common/level1_Final/TxtCplain.xml": (MODS / "xml/TxtCplain.xml").read_bytes(),
        "patches/common/level1_Final/TxtCown.oni-patch": b"@XML_TOOLS\n",
        "plain/win_only/notes.txt": b"ab",
    }
    files = files_under(MODS / PACKAGE) | added
    files["Mod_Info.cfg"] += b"DependsOn -> 45001, 45002\nIncompatibleWith -> 45003\n"
    return {f"{PACKAGE}/{name}": data for name, data in files.items()}


def package_samples():
    files = package_files()
    for name, data in files.items():
        kind = "cfg" if name.endswith(".cfg") else "package"
        groups = container_groups(MODS / name) if name.endswith(".oni") else [row(0, len(data), 1)]
        yield Sample(kind, name, data, groups, files)


def zip_groups(data):
    """The fields and names of the local headers and of the directory, its end, and any byte."""
    local, listed, names = [], [], []
    for at in (found.start() for found in re.finditer(b"PK\3\4", data)):
        local += row(at + 4, at + 10, 2) + row(at + 14, at + 26) + row(at + 26, at + 30, 2)
    for at in (found.start() for found in re.finditer(b"PK\1\2", data)):
        listed += row(at + 6, at + 12, 2) + row(at + 16, at + 28) + row(at + 28, at + 34, 2)
        listed.append(Spot(at + 42, 4))
        names += row(at + 46, at + 46 + Spot(at + 28, 2).get(data), 1)
    end = len(data) - 22
    ending = row(end + 4, end + 12, 2) + row(end + 12, end + 20) + [Spot(end + 20, 2)]
    return [local, listed, listed, names, ending, row(0, len(data), 1)]


def zip_samples():
    """A package and a plugin. The package is also opened from a folder that holds its zip."""
    for name, files in (PACKAGE, package_files()), ("plugin", files_under(MODS / "plugin")):
        for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
            with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
                for path, content in files.items():
                    archive.writestr(zipfile.ZipInfo(path), content, method)  # with a fixed date
            data = stream.getvalue()
            yield (sample := Sample("zip", f"{name}.zip", data, zip_groups(data)))
            if name == PACKAGE:
                yield sample._replace(beside={"notes.txt": b""})


def plugin_samples(game):
    """In a folder of its own, and among the files of the `game`."""
    groups = container_groups(MODS / "plugin/level0_Orchard.dat")
    for folder, beside in ("", {}), ("GameDataFolder/", game):
        name, files = f"{folder}level0_Orchard.dat", files_under(MODS / "plugin", folder)
        yield Sample("plugin", name, files[name], groups, beside | files)


def script_samples(folder):
    """A script alone and in a game, and the data there that names texts too."""
    script = (MODS / PACKAGE / "bsl/common/EnvWarehouse/orchard.bsl").read_bytes()
    script += b'var string s;\rfunc f(string t) {\nif (t eq "a") splash_screen(s); else message t }'
    yield Sample("bsl", "a.bsl", script, [row(0, len(script), 1)])
    own = [w.level_setup("a", "shed"), w.neutrals(w.bystander("c01_01_01", lines=["a", "b"]))]
    game = w.write_game(folder / "scripted", {0: [*instances(), w.game_settings(["a"])], 1: own})
    files = files_under(game) | {"GameDataFolder/IGMD/shed/a.bsl": script}
    for name, data in files.items():
        if "level0" not in name:
            yield Sample("bsl", name, data, [row(0, len(data), 1)], files)


def ta_font():
    return w.fnt({code: ["#.#", ".#."] for code in range(0xF0, 0x100)}, first=0xE0)


def gaf_sample():
    """Short, so it is a font by its name. Its last frames are raw, compressed and composite."""
    letter = w.frame("..##++++#.", "..........", "o########o", x=1)
    parts = letter._replace(subframes=(letter, letter._replace(x=3, raw=True)))
    data = w.gaf([w.frame("#")] * 0x47 + [letter._replace(raw=True), parts, letter])
    entry = Spot(12, 4).get(data)
    slots = row(entry + 40, len(data))[-6::2]
    groups = [row(0, 16), row(entry, entry + 4, 2), slots]
    for at in (slot.get(data) for slot in slots):
        pixels = Spot(at + 16, 4)
        groups.append([*row(at, at + 8, 2), *row(at + 8, at + 12, 1), pixels])
        groups.append(row(pixels.get(data), at, 1))
    return Sample("gaf", "hattfont12.gaf", data, groups)


def text_groups(data, *patterns):
    """Each line, the matches of each pattern, and any byte."""
    found = (re.finditer(pattern, data) for pattern in (rb".*\n", *patterns))
    groups = [[Word(each.start(), len(each[0])) for each in matches] for matches in found]
    return [*filter(None, groups), row(0, len(data), 1)]


def draft_sample(name, text, *patterns):
    data = text.encode()
    return Sample(name.rpartition(".")[2], name, data, text_groups(data, *patterns))


def ta_text_samples():
    """Each kind of text in a mod, where the files bear on each other, and a language pack."""
    files = files_under(TA / "screens")
    zipped = files.pop("ru.oalang")
    yield Sample("pack", "ru.oalang", zipped, zip_groups(zipped))
    packs = {name: files.pop(name) for name in list(files) if name.startswith("languages/")}
    small = w.gaf([w.frame("##")] * 0x70)  # the whole fonts would take most of a fuzzer's time
    files |= {f"anims/hattfont{size}.gaf": small for size in (11, 12)}
    files["fonts/console.fnt"] = ta_font()
    files["units/a.fbi"] = w.section("UNITINFO", Name="a", GermanDescription="b %s").encode()
    files["camps/a.tdf"] = w.section("MISSION0", missionname="a", Germanmissionname="b").encode()
    files["gamedata/sidedata.tdf"] = w.section("SIDE0", name="ARM", font="console").encode()
    files["camps/briefs/a.txt"] = b"A &Rred& word, and &Yone that\r\n\r\ngoes on& \xe4.\r\n"
    patterns = rb"(?<==).*(?=;)", rb"(?<=\[).*(?=\])", rb"(?<=: ).*", rb"[][{}=;|&]"
    for name, data in (files | packs).items():
        groups = text_groups(data, *patterns)
        if name in packs:
            yield Sample("pack", name, data, groups, packs)
        elif not name.endswith((".gaf", ".fnt")):
            kind = "briefing" if name.endswith(".txt") else "tdf"
            yield Sample(kind, name, data, groups, files)
            yield Sample(kind, name, data, groups)
    yield Sample("gaf", name := "anims/harbour.gaf", files[name], [row(0, 120, 2)], files)


def draft_samples():
    yield draft_sample("a.po", PO, rb'(?<= ").*(?=")', rb"[\w-]+")
    for name, text in XML.items():
        yield draft_sample(name, text, rb"(?<=>)[^<\n]+", rb'(?<==")[^"]*', rb"<(\w+)>.*?</\1>")


def hpi_samples():
    files = {"fonts/a.fnt": ta_font(), "fonts/old/": b"", "empty": b"", "notes.txt": b"ab" * 40}
    for method in METHODS:
        for keyed in False, True:
            data = bytearray(w.hpi(files, method=method, scrambled=keyed))
            data[12] = KEY_SEED * keyed
            directory_end = Spot(8, 4).get(data)
            # Records are unaligned, so a pointer is known by its value.
            words = (Spot(offset, 4) for offset in range(20, directory_end - 3))
            groups = [row(4, 20), [spot for spot in words if spot.get(data) < len(data)]]
            groups += [groups[1], row(directory_end, len(data), 1)]
            for chunk in re.finditer(b"SQSH", data):
                at = chunk.start()
                groups.append([Spot(at - 4, 4), *row(at + 5, at + 7, 1), *row(at + 7, at + 19)])
            name = f"{method}{'-keyed' * keyed}.hpi"
            yield Sample("hpi", name, bytes(data), groups, keyed=keyed)


def with_sums_mended(data):
    """So that damage to an archive's chunks reaches the unpackers."""
    data = bytearray(data)
    for at in [chunk.start() for chunk in re.finditer(b"(?s)SQSH.{15}", data)]:
        (length,) = struct.unpack_from("<I", data, at + 7)
        Spot(at + 15, 4).put(data, sum(data[at + 19 : at + 19 + length]))
    return bytes(data)


def samples(folder):
    """Builds in `folder`, where `game0` is then a sound game to borrow from."""
    levels = list(level_samples(folder))
    text = b"\xef\xbb\xbf01_01_01=a [c.b]\r\n01_01_01b=\xc3\xa9\x85\n\n=a\rno key\nx=a=b"
    font = ta_font()
    program = w.executable(dict.fromkeys("bcgloruy", 0xFF808080))
    program_groups = [row(0x3C, 0x40), row(0x80, 0xB8, 2), row(0x178, 0x1C8), row(0x2DA0, 0x2DE8)]
    return [
        *levels,
        *oni_samples(folder),
        Sample("txt", "SUBTsubtitles.txt", text, [row(0, len(text), 1)]),
        Sample("fnt", "a.fnt", font, [row(0, 4, 1), row(4, 68, 2), row(68, len(font), 1)]),
        gaf_sample(),
        *script_samples(folder),
        *hpi_samples(),
        *ta_text_samples(),
        Sample("exe", "Oni.exe", program, program_groups, levels[0].beside),
        *package_samples(),
        *zip_samples(),
        *draft_samples(),
        *plugin_samples(levels[0].beside),
    ]
