"""Data to standard output, one-line messages to standard error, and the exit status."""

import errno
import os
import re
import sys
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from oni.encoding.code_pages import printable
from oni.errors import OniError
from oni.opening import AnySource
from tui.remedies import with_flags

STANDARD_OUTPUT = Path("-")
_ERRORS_SHOWN = 20


class Status(IntEnum):
    """A command's exit status."""

    FINE = 0
    FOUND = 1  # a difference, an error-level finding, or no match
    BAD_INPUT = 2
    NOT_CHECKED = 3  # nothing was found, but not everything could be checked or compared
    INTERRUPTED = 130


def use_utf8() -> None:
    """Write UTF-8, so that the output is the same in every locale and on every system."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


@contextmanager
def reader_may_leave(stream: IO[str]) -> Iterator[None]:
    """Carry on without output if a pipe closes, so that the status stays true."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second on Windows
            raise
        discard(stream)


def discard(stream: IO[str]) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write(text: str) -> None:
    with reader_may_leave(sys.stdout):
        sys.stdout.write(text)


def flush() -> None:
    with reader_may_leave(sys.stdout):
        sys.stdout.flush()


def say(line: str = "") -> None:
    write(f"{printable(line)}\n")


def warn(message: str) -> None:
    with reader_may_leave(sys.stderr):
        print(f"oniscope: {printable(with_flags(message))}", file=sys.stderr)


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [min(48, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def say_json(value: object) -> None:
    write(as_json(value))


def as_json(value: object) -> str:
    import json

    def escape(match: re.Match[str]) -> str:
        return match[0] if match[0].isprintable() else json.dumps(match[0])[1:-1]

    return re.sub("[^\0-~]", escape, json.dumps(value, indent=2, ensure_ascii=False)) + "\n"


def write_exactly(data: bytes) -> None:
    """Write bytes as they are. On a terminal, write all but plain ASCII as escapes."""
    if sys.stdout.isatty():
        data = re.sub(rb"[^\t\n -~]", lambda match: b"\\x%02x" % match[0][0], data)
    flush()
    with reader_may_leave(sys.stdout):
        sys.stdout.buffer.write(data)


def write_file(
    target: Path, data: bytes, source: AnySource, force: bool, own_suffix: str | None = None
) -> None:
    from oni.export.save import save

    # The shell may have opened a file as /dev/stdout, which is then not in the way.
    if target not in (STANDARD_OUTPUT, Path("/dev/stdout"), Path("/dev/fd/1")):
        with advising_force():
            save(target, data, [source], replace=force, own_suffix=own_suffix)
    elif sys.stdout.isatty():
        raise OniError(f"a {own_suffix or 'PNG'} is not written to a terminal; name a file with -o")
    else:
        write_exactly(data)


def write_files(
    files: Mapping[Path, bytes],
    sources: Sequence[AnySource],
    force: bool,
    own_suffixes: Container[str | None] = (),
) -> None:
    from oni.export.save import save_all

    with advising_force():
        save_all(files, sources, replace=force, own_suffixes=own_suffixes)


@contextmanager
def advising_force() -> Iterator[None]:
    from oni.export.save import ExistsError

    try:
        yield
    except ExistsError as error:
        raise OniError(f"{error}; choose another name, or replace with --force") from None


def finish(errors: Sequence[OniError], status: Status = Status.FINE) -> Status:
    """Name what could not be read, after the rest has been printed, and return the status."""
    messages = list(dict.fromkeys(map(str, errors)))
    for message in messages[:_ERRORS_SHOWN]:
        warn(message)
    if len(messages) > _ERRORS_SHOWN:
        warn(f"and {len(messages) - _ERRORS_SHOWN:,} more like these")
    return Status.BAD_INPUT if errors else status
