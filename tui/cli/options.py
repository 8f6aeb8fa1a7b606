"""The arguments that commands share."""

import re
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from oni.drafts.draft import Drafting, Faces
from oni.encoding.code_pages import code_page
from oni.encoding.releases import DEFAULT_RELEASE, RELEASES, Release
from oni.errors import OniError
from oni.fonts.model import STYLE_NAMES
from oni.opening import Source
from oni.source.oni import OniSource
from oni.source.packages import Platform
from oni.ta.game import LANGUAGE, TaOptions
from tui.graphics.abilities import Mode
from tui.request import CODEPAGE_NEEDS_RELEASE, GAME_VARIABLE, Request

SOURCE_HELP = (
    "a game folder, a .dat, a package or its zip, a .oni or a folder of them, a subtitle .txt,"
    " a .po, an .xml, a .bsl, or a TA font, text, archive or folder"
)


class Parser(ArgumentParser):
    """An argument parser that can add the options which several commands share."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            **settings, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise OniError(f"{message}; see {self.prog} --help")

    def _get_values(self, action: Action, arg_strings: list[str]) -> Any:
        """Keep a value of `--`, which came out as an empty list before Python 3.13."""
        if action.nargs is None and arg_strings == ["--"]:
            value = self._get_value(action, "--")
            self._check_value(action, value)
            return value
        return super()._get_values(action, arg_strings)

    def add_source(self, *, reads_ta_text: bool = False) -> None:
        self.add_argument("source", metavar="SOURCE", help=SOURCE_HELP)
        self.add_context(reads_ta_text=reads_ta_text)

    def add_context(self, *, reads_ta_text: bool = False, always_drafts: bool = False) -> None:
        game = f"the game that a mod goes over (default: ${GAME_VARIABLE})"
        self.add_argument("--game", metavar="PATH", help=game)
        self.add_argument(
            "--platform",
            type=Platform,
            choices=list(Platform),
            help="whose files to take from a package (default: windows; lint and diff take both)",
        )
        self.add_argument(
            "--release",
            type=_release,
            default=DEFAULT_RELEASE,
            metavar="|".join(RELEASES),
            help="the character rule and encoding (default: us)",
        )
        if always_drafts:
            self.set_defaults(draft=True)
        else:
            about = (
                "read XML and subtitle sources as build would store them, and not as OniSplit would"
            )
            self.add_argument("--draft", action="store_true", help=about)
        for style in "", "bold-", "italic-":
            about = (
                f"the same for {style[:-1]} fonts"
                if style
                else "draw a draft's missing letters from this"
            )
            self.add_argument(f"--{style}glyphs-from", type=Path, metavar="FONT.ttf", help=about)
        about = "another one-byte encoding for europe or russia, such as 1250"
        about += "; or TA's (default: cp1252, or the language's usual one)" * reads_ta_text
        self.add_argument("--codepage", metavar="NAME", help=about)
        self.set_defaults(reads_ta_text=reads_ta_text, language=None, gp3=None)
        if reads_ta_text:
            self.add_ta_choice()

    def add_ta_choice(self) -> None:
        about = "TA's language (default: English copies of files, and every language's texts)"
        self.add_argument("--language", type=_language, metavar="WORD", help=about)
        about = "the .gp3 that TA loads (default: the only big mod's, else rev31.gp3)"
        self.add_argument("--gp3", type=_gp3, metavar="NAME", help=about)

    def add_levels(self) -> None:
        self.add_argument(
            "--level",
            type=_level,
            action="append",
            default=[],
            metavar="N",
            help="only this level; can be repeated",
        )

    def add_graphics(self) -> None:
        names = "|".join(["auto", *Mode])
        about = "how to draw pictures on a terminal (default: the best that it has)"
        self.add_argument("--graphics", type=_mode, metavar=names, help=about)

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print JSON")

    def add_output(self, what: str, *, required: bool = False) -> None:
        self.add_argument("-o", "--output", type=Path, required=required, metavar="FILE", help=what)
        self.add_force()

    def add_force(self) -> None:
        """Add --force, for a command whose option `output` says where it writes."""
        self.add_argument(
            "--force",
            action="store_true",
            help="replace a file with other content, but never an input or a game file",
        )

    def add_font(self, size: str, style: str) -> None:
        """Add --size and --style, which default to None. The arguments are their help."""
        self.add_argument(
            "--size", type=between(0, 0xFFFF), metavar="N", help=f"in points ({size})"
        )
        self.add_argument(
            "--style", type=_style, metavar="N", help=f"0 plain, 1 bold or 2 italic ({style})"
        )


def between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text} is not from {least} to {most}")
        return int(text)

    return number


def _level(text: str) -> int:
    match = re.fullmatch(r"(?:level)?([0-9]{1,3})(?:_final)?/?", text, re.IGNORECASE)
    if match is None:
        raise ArgumentTypeError(f"{text} is not a level such as 1 or level1")
    return int(match[1])


def _mode(name: str) -> Mode | None:
    if name != "auto" and name not in list(Mode):
        raise ArgumentTypeError(f"{name} is none of auto, {', '.join(Mode)}")
    return None if name == "auto" else Mode(name)


def _style(text: str) -> int:
    if text in STYLE_NAMES:
        return STYLE_NAMES.index(text)
    if text not in ("0", "1", "2", "3"):
        raise ArgumentTypeError(f"{text} is none of 0, 1, 2, {', '.join(STYLE_NAMES)}")
    return int(text)


def _language(word: str) -> str:
    if not LANGUAGE.fullmatch(word):
        raise ArgumentTypeError(f"{word} is not one word of ASCII, such as german")
    return word.lower()


def _gp3(path: str) -> str:
    name = Path(path).name
    return name if name.lower().endswith(".gp3") else f"{name}.gp3"


def _release(name: str) -> Release:
    if name not in RELEASES:
        raise ArgumentTypeError(f"{name} is none of {', '.join(RELEASES)}")
    return RELEASES[name]


def ta_choice(options: Namespace) -> TaOptions:
    is_for_ta = options.codepage is not None and not options.release.stated
    return TaOptions(
        options.language, options.gp3, code_page(options.codepage) if is_for_ta else None
    )


def drafting_of(options: Namespace) -> Drafting:
    faces = Faces(options.glyphs_from, options.bold_glyphs_from, options.italic_glyphs_from)
    return Drafting(options.release, options.draft, faces)


def apply_codepage(options: Namespace) -> None:
    """Give a named release its code page. With none, that may be meant for TA's files."""
    if "release" in options and options.codepage is not None and options.release.stated:
        options.release = options.release.with_codepage(options.codepage)


def open_sources(options: Namespace, *paths: str, tries_fonts: bool = False) -> list[Source]:
    """Open sources as the options say. Raise if an option would have no effect on them."""
    drafting, choice = drafting_of(options), ta_choice(options)
    request = Request(paths, options.game, options.platform, drafting=drafting, choice=choice)
    sources = request.open()
    request.require_effect(sources, options.release, tries_fonts=tries_fonts)
    if choice.code_page and not options.reads_ta_text:
        if any(source.oni for source in sources):
            raise OniError(CODEPAGE_NEEDS_RELEASE)
        raise OniError("--codepage has no effect on Total Annihilation's files here; leave it out")
    return sources


def any_source(options: Namespace) -> Source:
    return open_sources(options, options.source)[0]


def oni_source(options: Namespace) -> OniSource:
    return open_sources(options, options.source)[0].require_oni()
