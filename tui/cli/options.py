"""The arguments that commands share."""

import re
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from oni.encoding.releases import RELEASES, Release, release_named
from oni.errors import OniError
from oni.fonts.model import STYLE_NAMES
from oni.opening import Source
from oni.opening.settings import Settings, user_path
from oni.source.oni import OniSource
from oni.source.packages import Platform
from oni.ta.game import gp3_named, language_named
from tui.graphics.abilities import Mode
from tui.request import CODEPAGE_NEEDS_RELEASE, GAME_VARIABLE, Request, release_of

T = TypeVar("T")

SOURCE_HELP = (
    "a game folder, a .dat, a package or its zip, a .oni or a folder of them, a subtitle .txt,"
    " a .po, an .xml, a .bsl, or a TA font, text, archive, language pack or folder"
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
        self.add_argument("source", type=user_path, metavar="SOURCE", help=SOURCE_HELP)
        self.add_context(reads_ta_text=reads_ta_text)

    def add_context(self, *, reads_ta_text: bool = False, always_drafts: bool = False) -> None:
        about = f"the game that a mod goes over (default: ${GAME_VARIABLE}); again for Oni's mods"
        self.add_argument(
            "--game", type=user_path, action="append", default=[], metavar="PATH", help=about
        )
        self.add_argument(
            "--platform",
            type=Platform,
            choices=list(Platform),
            help="whose files to take from a package (default: windows; lint and diff take both)",
        )
        self.add_argument(
            "--release",
            type=checked(release_named),
            metavar="|".join(RELEASES),
            help="the character rule and encoding (default: us)",
        )
        if always_drafts:
            self.set_defaults(draft=True)
        else:
            about = (
                "read XML and subtitle sources as build would store them, and not as OniSplit would"
            )
            self.add_argument("--draft", action="store_true", default=None, help=about)
        for style in "", "bold-", "italic-":
            about = (
                f"the same for {style[:-1]} fonts"
                if style
                else "draw a draft's missing letters from this"
            )
            self.add_argument(
                f"--{style}glyphs-from", type=path_argument, metavar="FONT.ttf", help=about
            )
        about = "another one-byte encoding for europe or russia, such as 1250"
        about += "; or TA's (default: cp1252, or the language's usual one)" * reads_ta_text
        self.add_argument("--codepage", metavar="NAME", help=about)
        self.set_defaults(reads_ta_text=reads_ta_text, language=None, gp3=None)
        if reads_ta_text:
            self.add_ta_choice()

    def add_ta_choice(self) -> None:
        about = "TA's language (default: English copies of files, and every language's texts)"
        self.add_argument("--language", type=checked(language_named), metavar="WORD", help=about)
        about = "the .gp3 that TA loads (default: the only big mod's, else rev31.gp3)"
        self.add_argument("--gp3", type=gp3_named, metavar="NAME", help=about)

    def add_lint_options(self) -> None:
        about = "let a warning give status 1"
        self.add_argument("--strict", action=BooleanOptionalAction, help=about)
        self.add_argument(
            "--ignore",
            type=checked(_ignorable),
            action="append",
            default=[],
            metavar="RULE",
            help="leave this rule's problems out; can be repeated",
        )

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
        self.add_argument(
            "-o", "--output", type=path_argument, required=required, metavar="FILE", help=what
        )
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


def _ignorable(name: str) -> str:
    from oni.verify.lint.selection import require_ignorable

    require_ignorable([name])
    return name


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


def checked(convert: Callable[[str], T]) -> Callable[[str], T]:
    """Return a type for an argument, from a function of the core that raises `OniError`."""

    def converted(text: str) -> T:
        try:
            return convert(text)
        except OniError as error:
            raise ArgumentTypeError(str(error)) from None

    return converted


def path_argument(text: str) -> Path:
    return Path(user_path(text))


def settings_of(options: Namespace) -> Settings:
    """Return the settings that the command line gives."""
    given = {name: getattr(options, name) for name in Settings._fields if name in options}
    given["game"] = tuple(Path(each) for each in given["game"] if each)
    given["ignore"] = frozenset(given.get("ignore", ()))
    if options.release and options.codepage is not None:  # else it may be meant for TA's files
        given["release"] = options.release.with_codepage(given.pop("codepage"))
    return Settings(**given)


def open_sources(options: Namespace, *paths: str, tries_fonts: bool = False) -> list[Source]:
    """Open sources as the options say. Raise if an option would have no effect on them."""
    request = Request(paths, settings_of(options))
    sources = request.open()
    request.require_effect(sources, tries_fonts=tries_fonts)
    is_unused = request.options.codepage is not None and not release_of(sources).is_one_byte
    if is_unused and not options.reads_ta_text:
        if any(source.oni for source in sources):
            raise OniError(CODEPAGE_NEEDS_RELEASE)
        raise OniError("--codepage has no effect on Total Annihilation's files here; leave it out")
    return sources


def any_source(options: Namespace) -> Source:
    return open_sources(options, options.source)[0]


def oni_source(options: Namespace) -> tuple[OniSource, Release]:
    """Open the Oni part of the source, and return it with the release that it is read in."""
    source = any_source(options)
    return source.require_oni(), source.release
