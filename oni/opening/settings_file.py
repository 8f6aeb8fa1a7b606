"""Reading `oniscope.toml`. Each key is a long option, and none names an output or a program."""

import os
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from oni.base import limits
from oni.base.files import read_whole
from oni.base.spelling import closest
from oni.encoding.code_pages import code_page
from oni.encoding.releases import release_named
from oni.errors import DamagedError, OniError
from oni.opening.settings import Settings
from oni.source.packages import Platform
from oni.ta.game import gp3_named, language_named

_INFO_KEYS = {"name": "NameOfMod", "version": "ModVersion", "creator": "Creator"}
_TABLE_OF = dict.fromkeys(_INFO_KEYS, "package") | dict.fromkeys(("strict", "ignore"), "lint")

_Reader = Callable[[Any], Any]


def read_settings(path: Path) -> Settings:
    """Return the settings in a file. An error names the key that is unknown or has a bad value."""
    try:
        table = tomllib.loads(read_whole(path, limits.SETTINGS_BYTES).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise DamagedError.at(path, "is not UTF-8; save it so") from None
    except (ValueError, RecursionError) as error:
        advice = "write key = 'value', where single quotes keep a Windows path whole"
        raise DamagedError.at(path, f"is not TOML: {error}; {advice}") from None
    try:
        values = _table(table, _readers(path.parent))
        values |= values.pop("lint", {})
        if "release" in values and "codepage" in values:
            with_page = values["release"].with_codepage
            values["release"] = _value("codepage", values.pop("codepage"), with_page)
    except OniError as error:
        raise DamagedError.at(path, str(error)) from None
    named = {key.replace("-", "_"): value for key, value in values.items()}
    return Settings(draft=True, passed_over=values.get("game", ()), file=path)._replace(**named)


def _readers(folder: Path) -> dict[str, _Reader]:
    """Return for each key the function that checks and converts its value."""

    def path(value: object) -> Path:
        return folder / os.path.expanduser(_text(value).replace("\\", "/"))

    return {
        "game": lambda value: tuple(map(path, _list(value))),
        "platform": _platform,
        "release": lambda value: release_named(_text(value)),
        "codepage": _codepage,
        "draft": _switch,
        **dict.fromkeys(("glyphs-from", "bold-glyphs-from", "italic-glyphs-from"), path),
        "language": lambda value: language_named(_text(value)),
        "gp3": lambda value: gp3_named(_text(value)),
        "package": _package,
        "lint": lambda value: _table(value, {"strict": _switch, "ignore": _rule_names}),
    }


def _table(table: object, readers: Mapping[str, _Reader]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise OniError("must be a table, whose name stands in [ ] on a line of its own")
    for key in (each for each in table if each not in readers):
        meant = closest(key, readers)
        advice = f"did you mean {meant}?" if meant else f"the keys here are {', '.join(readers)}"
        if "lint" in readers and (home := _TABLE_OF.get(key)):
            advice = f"put it under [{home}]"
        raise OniError(f"unknown key {key}; {advice}")
    return {key: _value(key, value, readers[key]) for key, value in table.items()}


def _value(key: str, value: object, read: _Reader) -> Any:
    try:
        return read(value)
    except OniError as error:
        raise OniError(f"{key}: {error}") from None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise OniError("must be text in quotes")
    if not value.strip():
        raise OniError("is empty; give it a value, or leave it out")
    if any(character < " " for character in value):
        raise OniError("holds a control character; in single quotes, a backslash stays as it is")
    return value


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise OniError("must be true or false")
    return value


def _platform(value: object) -> Platform:
    if value not in list(Platform):
        raise OniError(f"{value} is none of {', '.join(Platform)}")
    return Platform(str(value))


def _codepage(value: object) -> str:
    name = str(value) if type(value) is int else _text(value)
    code_page(name)  # raises if it is unknown
    return name


def _rule_names(value: object) -> frozenset[str]:
    return frozenset(map(_text, _list(value)))


def _package(value: object) -> dict[str, str]:
    table = _table(value, dict.fromkeys(_INFO_KEYS, _text))
    return {_INFO_KEYS[key]: " ".join(text.splitlines()).strip() for key, text in table.items()}
