"""A small game, and random files of every kind for mods of it. Few names, so that many collide."""

import os
import tempfile
import zipfile
from io import BytesIO
from pathlib import Path

from tests import writer as w

SEEDS = int(os.environ.get("ONISCOPE_SEEDS", 1))
MESSAGES = {"xhello": "[r.Hello]", "xbye": "Bye", "autosave": "Saved"}
SUBTITLES = {"01_01_01": "First", "01_02": "Short key", "01_02_01": "Hidden"}
ORIGINALS = {
    "level0/SUBTmessages/xhello": "[r.Hello]",
    "level0/SUBTmessages/xbye": "Bye",
    "level0/SUBTsubtitles/01_02_01": "Hidden",
    "level1/TxtCa/1/main/1": "One",
    "level1/TxtCtall/1/main/1": "word " * 60,
    "level1/OPgeone/1/main/1": "Go",
}
SOUND_WORDS = ["Fine", "[c.Also] fine", "word " * 12]
ODD_WORDS = ["a\tb", "word " * 70, "word " * 45, "Café", "CafÈ fermÈ", "x" * 90, "[Open", "→"]
PACKAGES = "70001A", "70002B"


def oni_bytes(instance):
    with tempfile.TemporaryDirectory() as folder:
        return w.write_oni(Path(folder), instance).read_bytes()


def picture(name, height):
    return w.raw_texture(name, 2, height, w.ARGB4444, bytes(4 * height))


def family(**metrics):
    return w.tiny_family(**metrics).patched({0x10: "TSFLRoman"})


def write_game(folder):
    """Its tall console overflows, and one subtitle's key is hidden."""
    tables = w.subtitles("messages", MESSAGES), w.subtitles("subtitles", SUBTITLES)
    level0 = [family(), w.language("Roman"), w.console_dialog(), w.pause_dialog(), *tables]
    level1 = [
        w.console("a", w.page(["One", *["a"] * 12], image="TXMPtop")),
        w.console("tall", ["word " * 60, *["a"] * 24]),
        w.objectives("one", 1, ["Go"], ["Stop"]),
        picture("top", 8),
    ]
    w.write_game(folder, {0: level0, 1: level1})
    calls = "message xbye\nobjective_set 2\ntext_console a\nsound_dialog_play c01_02_01"
    w.write_scripts(folder / "GameDataFolder/IGMD", {"EnvWarehouse/main.bsl": script(calls)})
    return folder


def script(calls):
    return f"func void main(void) {{\n{calls}\n}}\n"


def xml_console(texts):
    font = "<Font><Family/><Style>0</Style><Color>1 2 3</Color><Size>0</Size><Flags/></Font>"
    links = "".join(f"<Link>#{4 + n}</Link>" for n in range(len(texts)))
    strings = (f'<IGSt id="{4 + n}">{font}<Text>{x}</Text></IGSt>\n' for n, x in enumerate(texts))
    return (
        '<Oni><TxtC id="0"><Pages>#1</Pages></TxtC>\n'
        '<IGPA id="1"><Pages><Link>#2</Link></Pages></IGPA>\n'
        f'<IGPG id="2">{font}<Image/><Text1>#3</Text1><Text2/></IGPG>\n'
        f'<IGSA id="3"><Strings>{links}</Strings></IGSA>\n{"".join(strings)}</Oni>'
    ).encode()


def po(translations, blank_lines=1):
    def quoted(text):
        return '"' + text.replace("\t", "\\t") + '"'

    entries = (
        f"msgctxt {quoted(at)}\nmsgid {quoted(ORIGINALS[at])}\nmsgstr {quoted(text)}\n"
        for at, text in translations.items()
    )
    return ("\n" * blank_lines).join(entries).encode()


def zipped(files):
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


class RandomFiles:
    """Each method gives a file's name and content. `faults` is the share of texts that are odd."""

    def __init__(self, rng, faults=0.4):
        self.rng, self.faults = rng, faults

    def words(self):
        return self.rng.choice(ODD_WORDS if self.rng.random() < self.faults else SOUND_WORDS)

    def stored_words(self):
        return self.words().encode(self.rng.choice(["utf-8", "cp1252"]), "replace")

    def some_of(self, table):
        return [key for key in table if self.rng.random() < 0.8]

    def _oni(self, instance):
        return f"{instance.name}.oni", oni_bytes(instance)

    def console(self):
        rng = self.rng
        strings = [self.stored_words(), *["a"] * rng.choice([0, 20, 24])]
        main = "IGSAshared" if rng.random() < 0.2 else strings
        page = w.page(main, image=rng.choice([None, "TXMPtop", "TXMPnew"]))
        return self._oni(w.console(rng.choice(["a", "b", "tall", "A"]), page))

    def shared_strings(self):
        return self._oni(w.string_array([self.stored_words()]).named("shared"))

    def numbered_page(self):
        rng, pages = self.rng, [[self.stored_words()]] * self.rng.randint(1, 2)
        item = w.item_page(rng.choice("xy"), rng.randint(1, 2), pages[0])
        return self._oni(rng.choice([item, w.objectives("one", rng.choice([1, 1, 2]), *pages)]))

    def table(self):
        name, table = self.rng.choice([("messages", MESSAGES), ("subtitles", SUBTITLES)])
        return self._oni(w.subtitles(name, {x: self.stored_words() for x in self.some_of(table)}))

    def font(self):
        rng = self.rng
        own = family(advance=rng.choice([10, 14]), leading=rng.choice([2, 5]))
        return self._oni(rng.choice([own, w.language("Roman", rng.choice(" -"))]))

    def dialog(self):
        dialog = w.console_dialog(main=(420, self.rng.choice([100, 315])))
        return self._oni(dialog.named("a_first") if self.rng.random() < 0.3 else dialog)

    def picture(self):
        return self._oni(picture(self.rng.choice(["top", "new"]), self.rng.choice([8, 200])))

    def xml(self):
        name = self.rng.choice(["TxtCa", "TxtCb", "b"])
        return f"{name}.xml", xml_console([self.words(), self.words()])

    def subtitle_source(self):
        name, table = self.rng.choice([("messages", MESSAGES), ("subtitles", SUBTITLES)])
        lines = (f"{key}={self.words()}\n" for key in self.some_of(table))
        return f"SUBT{name}.txt", "".join(lines).encode()

    def script(self):
        calls = [
            "message xhello",
            "sound_dialog_play c01_01_01",
            "text_console b",
            "objective_set 2",
        ]
        name = self.rng.choice(["main", "extra"])
        return f"{name}.bsl", script("\n".join(self.some_of(calls))).encode()

    def po(self):
        translations = {at: self.words() for at in self.some_of(ORIGINALS)}
        return self.rng.choice(["de.po"] * 5 + ["fr.po"]), po(translations, self.rng.randint(1, 2))

    def info(self):
        lines = ["HasBsl -> Addon", "HasBsl -> Yes", "DependsOn -> 70009", "NameOfMod -> A"]
        return "Mod_Info.cfg", self.rng.choice(lines).encode()

    def any(self, *, in_packages):
        """A path and its content."""
        rng = self.rng
        kinds = [self.console, self.shared_strings, self.numbered_page, self.table, self.font]
        kinds += [self.console, self.dialog, self.picture, self.xml, self.subtitle_source]
        kinds += [self.script, self.script, self.po, self.info if in_packages else self.po]
        name, data = rng.choice(kinds)()
        return self.folder_for(name, in_packages=in_packages) + name, data

    def folder_for(self, name, *, in_packages):
        rng = self.rng
        level = 0 if name.startswith(("SUBT", "TS", "WMDD")) else rng.choice([0, 1, 1, 1])
        if not in_packages:
            folders = ["", "", "old/", f"level{level}_Final/"]
            return "EnvWarehouse/" if name.endswith(".bsl") else rng.choice(folders)
        package = f"{rng.choice(PACKAGES[:in_packages])}/"
        step = rng.choice(["common", "common", "win_only", "mac_only"])
        if name.endswith(".bsl"):
            return f"{package}bsl/{step}/EnvWarehouse/"
        if name.endswith((".po", ".cfg")):
            return package
        return f"{package}oni/{step}/level{level}_Final/"
