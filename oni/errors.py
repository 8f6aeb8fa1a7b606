"""The one family of errors that the library raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from os import PathLike
from typing import Self


class Remedy(StrEnum):
    """Advice that a front end can complete with its own way to follow it, such as a flag."""

    LEND_GAME = "lend the game's data"
    NAME_RELEASE = "name the data's release"
    CHOOSE_FAMILY = "choose a family"
    CHOOSE_FONT = "give a size and a style"
    CHOOSE_NO_FONT = "leave out the size and the style"
    CHOOSE_FONTS = "pick two fonts to compare"
    NAME_CODE_PAGE = "name the texts' code page"
    NAME_GP3 = "name another .gp3"
    BUILD = "have oniscope store it"
    ADD_GLYPHS = "draw the glyph from a typeface"
    ENCODE = "have a UTF-8 source encoded"
    USE_UTF8 = "give the US release more letters"
    LIST_ALL = "ask for them too"
    UPDATE_PO = "merge the present texts into the PO"
    NAME_PALETTE = "name a palette"


class OniError(Exception):
    """Anything wrong with a file or a request. Its text is one line, fit for a user."""

    place = ""  # the file that it is about, or a part of one
    problem = ""  # the text without the place

    @classmethod
    def at(cls, place: str | PathLike[str], problem: str, offset: int | None = None) -> Self:
        """Return an error whose text starts with the place, and the byte offset if given."""
        where = "" if offset is None else f" at offset {offset:#x}:"
        error = cls(f"{place}:{where} {problem}")
        error.place, error.problem = str(place), problem
        return error


class DamagedError(OniError):
    """A file breaks its own format."""


class BrokenLinkError(DamagedError):
    """A link leads to no descriptor, or to an instance of the wrong tag."""


class UnsupportedError(OniError):
    """A file may well be valid, but it is of another kind or past a limit."""


class ExcessError(UnsupportedError):
    """The parts of a file add up to more than a limit, so the next part would fail as well."""


class NotFoundError(OniError):
    """A file, an address or a font is not there."""


def from_os_error(path: str | PathLike[str], error: OSError) -> OniError:
    """Return our error for one of the operating system's, with the path in front."""
    kind = NotFoundError if isinstance(error, FileNotFoundError) else OniError
    return kind.at(path, (error.strerror or str(error)).lower())


@contextmanager
def naming(path: str | PathLike[str]) -> Iterator[None]:
    """Turn the operating system's errors into ours, with the path in front."""
    try:
        yield
    except OSError as error:
        raise from_os_error(path, error) from error


@contextmanager
def collecting(errors: list[OniError] | None) -> Iterator[None]:
    """Append an `OniError` from the block to `errors` and carry on after the block.

    The error is raised if `errors` is None. One that repeats a recent error is dropped.
    """
    try:
        yield
    except OniError as error:
        if errors is None:
            raise
        if all(error.args != known.args for known in errors[-100:]):
            errors.append(error)
