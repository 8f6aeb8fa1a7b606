"""Facts built into the game: where its files are, which font draws what, and its big mods."""

import re
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from oni.encoding.code_pages import CP1252, Encoding, code_page
from oni.errors import OniError
from oni.ta.formats.hpi import fold

ENGLISH = "english"
LANGUAGE = re.compile(r"[\w-]{1,32}", re.ASCII)
OWN_GP3 = "rev31.gp3"
TEXT_SUFFIXES = ".tdf", ".fbi", ".txt", ".gui", ".ota"
TRANSLATIONS, SIDES = "gamedata/translate.tdf", "gamedata/sidedata.tdf"
FEATURES = "features"  # the one folder whose subfolders are read too
MENU_FONTS = "anims/hattfont12.gaf", "anims/hattfont11.gaf"
BRIEFING_FONTS = {"arm": "fonts/armfont.fnt", "core": "fonts/corefont.fnt"}
SIDE_FONT = "fonts/console.fnt"  # for both sides, unless the SIDES file names another
SIDE_FONT_DRAWS = "the battle's counters and the unit panel"
FONT_DRAWS = {
    MENU_FONTS[0]: "buttons, and probably the messages in battle",
    MENU_FONTS[1]: "lists, labels and some buttons",
    BRIEFING_FONTS["arm"]: "Arm's briefings",
    BRIEFING_FONTS["core"]: "Core's briefings",
    "fonts/smlfont.fnt": "a briefing's MORE line, and debugging overlays",
    "fonts/comix.fnt": "debugging overlays, and perhaps the messages in battle",
}

# For each big mod's .gp3, the mod's own name for each folder that it renames.
MODS = {
    "prota.gp3": {"gamedata": "gamedatp", "guis": "guip"},
    "mayhem.gp3": {"guis": "guim", "units": "unitsm"},
    "taesc.gp3": {"gamedata": "gamedate", "guis": "guie", "units": "unitse"},
    "taz31.gp3": {"gamedata": "zgamedat", "guis": "zgui", "units": "zunits"},
}
_USUAL_NAMES = {new: usual for folders in MODS.values() for usual, new in folders.items()}
_GAME_PATH = re.compile(rf"(camps/briefs|[a-z]+)(?:-({LANGUAGE.pattern}))?/([^/]+)", re.ASCII)
_MISTYPED_DASH = re.compile(r"(?<=^briefs)[-_ .]+")

# What an editor on Windows saves these languages in. The game itself converts nothing.
_CODE_PAGES = {
    "cp1250": "polish czech slovak hungarian slovenian slovene croatian romanian",
    "cp1251": "russian ukrainian belarusian bulgarian macedonian",
    "cp1252": "english german french italian spanish portuguese dutch swedish danish finnish",
    "cp1253": "greek",
    "cp1254": "turkish",
    "cp1257": "estonian latvian lithuanian",
}


KNOWN_LANGUAGES = frozenset(" ".join(_CODE_PAGES.values()).split())


def pages_with(text: str) -> list[Encoding]:
    """Return those of the usual code pages that have every character of a text."""
    return [page for page in map(code_page, _CODE_PAGES) if not page.lacking(text)]


def page_with(text: str) -> str | None:
    """Return the title of the first usual code page that has every character of a text."""
    return next((page.title for page in pages_with(text)), None)


class TaOptions(NamedTuple):
    """How the game is started and its texts are read, which its files do not say."""

    language: str | None = None  # in lower case; None for every language's texts
    gp3: str | None = None
    code_page: Encoding | None = None

    def page_of(self, language: str) -> Encoding:
        """Return the code page that the user named, or else the language's usual one."""
        pages = (code_page(page) for page, own in _CODE_PAGES.items() if language in own.split())
        return self.code_page or next(pages, CP1252)


DEFAULT_OPTIONS = TaOptions()


class TextKind(StrEnum):
    """A kind of file that holds texts. Its value says where the game draws them."""

    TRANSLATIONS = "menus"
    UNIT = "unit panel"
    CAMPAIGN = "mission list"
    BRIEFING = "briefing"
    SCREEN = "screen"
    MAP = "map list"
    FEATURE = "feature"
    PACK = "language pack"

    @property
    def is_looked_up(self) -> bool:
        """Whether its texts are in English, and get their other languages from `Translate.tdf`."""
        return self in (TextKind.SCREEN, TextKind.MAP, TextKind.FEATURE)


_TEXT_FOLDERS = {
    ("units", "fbi"): TextKind.UNIT,
    ("camps", "tdf"): TextKind.CAMPAIGN,
    ("camps/briefs", "txt"): TextKind.BRIEFING,
    ("guis", "gui"): TextKind.SCREEN,
    ("maps", "ota"): TextKind.MAP,
    (FEATURES, "tdf"): TextKind.FEATURE,
}
_HOMES = {"fbi": "units", "fnt": "fonts", "gaf": "anims", "gui": "guis", "ota": "maps"}


class GamePath(NamedTuple):
    """A path in lower case, with the language and a mod's folder name split off.

    `unitsE-German/A.FBI` is the folder `units` and the name `a.fbi`, in the language `german` and
    renamed `unitse`.
    """

    folder: str
    name: str
    language: str | None = None
    renamed: str | None = None  # what a mod calls the folder
    pack: str | None = None  # the place of the language pack that has it, outside the game's paths

    @classmethod
    def of(cls, path: str) -> "GamePath":
        path = fold(path).decode("utf-8", "surrogateescape")
        if (found := _GAME_PATH.fullmatch(path)) is None:
            folder, _, name = path.rpartition("/")
            return cls(folder, name)
        folder, language, name = found.groups()
        usual = _USUAL_NAMES.get(folder)
        return cls(usual or folder, name, language, usual and folder)

    @property
    def plain(self) -> str:
        """The path that the game asks for, with no language and the folder's usual name."""
        return f"{self.folder}/{self.name}".lstrip("/")

    @property
    def is_text(self) -> bool:
        """Whether it is a text file that is read: one with texts, or the table of sides."""
        return self.text_kind is not None or self.plain == SIDES

    @property
    def is_looked_up(self) -> bool:
        """Whether its texts get their other languages from `Translate.tdf`."""
        return (kind := self.text_kind) is not None and kind.is_looked_up

    @property
    def text_kind(self) -> TextKind | None:
        if self.pack is not None:
            return TextKind.BRIEFING if self.name.endswith(".txt") else TextKind.PACK
        if self.plain == TRANSLATIONS:
            return TextKind.TRANSLATIONS
        folder = FEATURES if self.folder.startswith(f"{FEATURES}/") else self.folder
        return _TEXT_FOLDERS.get((folder, self.name.rpartition(".")[2]))


def home_of(folder: str, name: str) -> GamePath | None:
    """Return where a file belongs, judging by its name and the path of its folder.

    The result is None if it is no font or text of the game.
    """
    folders = folder.lower().split("/")
    stem, dash, language = _MISTYPED_DASH.sub("-", folders[-1]).partition("-")
    suffix = name.lower().rpartition(".")[2]
    usual = _HOMES.get(suffix)
    if f"gamedata/{name.lower()}" in (TRANSLATIONS, SIDES):
        usual = "gamedata"
    elif (stem, suffix) in (("briefs", "txt"), ("camps", "tdf")):
        usual = "camps/briefs" if stem == "briefs" else "camps"
    elif suffix == "tdf" and FEATURES in folders:
        return GamePath("/".join(folders[folders.index(FEATURES) :]), name.lower())
    if usual is None:
        return None
    is_language = usual.endswith(stem) and stem and dash and LANGUAGE.fullmatch(language)
    return GamePath(usual, name.lower(), language if is_language else None)


def language_named(word: str) -> str:
    """Return a language's word as it is compared, or raise if no language can have it."""
    if not LANGUAGE.fullmatch(word):
        raise OniError(f"{word} is not one word of ASCII, such as german")
    return word.lower()


def gp3_named(path: str) -> str:
    """Return the file name of a `.gp3` that may be given with a folder or without its suffix."""
    name = Path(path).name
    return name if name.lower().endswith(".gp3") else f"{name}.gp3"
