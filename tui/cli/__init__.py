"""The command line. Only the command that runs is imported, so that each starts quickly."""

import gc
import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module

from oni.errors import OniError
from tui.cli.options import Parser
from tui.cli.output import STANDARD_OUTPUT, Status, discard, flush, use_utf8, warn

JOBS = {
    "check a mod": {
        "lint": "what is wrong, where, and what to do",
        "report": "the same, with every text's picture, as a web page",
        "rule": "what one of lint's rules means",
        "diff": "what one source changes in another",
        "lookup": "the subtitle or message that a name gets",
    },
    "translate": {
        "text": "every text, as a PO file or a table",
        "coverage": "which characters each font lacks",
        "build": "make a mod from a PO file, XML or subtitle sources",
    },
    "look inside": {
        "ls": "list instances, or the files of an archive",
        "show": "one instance's fields, with offsets",
        "page": "a page, a dialog or a message in its box",
        "sheet": "a font's glyph sheet",
        "export": "a picture, a font or subtitles as a file",
    },
    "verify a port": {
        "check": "the check lines that ports of the engine compare",
        "layout": "lay a text out as the game would",
    },
    "work on Total Annihilation's fonts": {"fnt": "describe, draw, dump and build them"},
    "try it": {"demo": "write a small made-up game to try the others on"},
}
COMMANDS = [name for commands in JOBS.values() for name in commands]
_NOT_FOR_FILES = "--text", "-o", "--output", "-t", "--target"
_FILE_NAME = re.compile(r"[^-].*\.\w{2,3}")  # a file's name, and not a text to draw


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if sys.stdout is None:
        warn("standard output is closed")
        return Status.BAD_INPUT
    use_utf8()
    # numpy would start a thread and reserve memory for each core, for algebra that is not used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            return _run(list(_expanded(arguments)))
        finally:
            flush()
    except OniError as error:
        warn(str(error))
        return Status.BAD_INPUT
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except OSError as error:
        discard(sys.stdout)  # Python flushes it once more as it exits
        warn(f"cannot write the output: {error.strerror}")
        return Status.BAD_INPUT


def script() -> int:
    """Run the installed command."""
    gc.disable()  # a command is short and makes next to no garbage; the inspector turns it on
    status = main()
    gc.freeze()  # spares Python a last search for garbage
    return status


def _expanded(arguments: list[str]) -> Iterator[str]:
    """Yield the arguments with wildcards expanded, which Windows's shells leave to programs."""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        has_wildcard = ("*" in argument or "?" in argument) and not os.path.exists(argument)
        if has_wildcard and _FILE_NAME.fullmatch(argument) and before not in _NOT_FOR_FILES:
            from glob import glob

            yield from sorted(glob(argument.replace("[", "[[]"))) or [argument]
        else:
            yield argument


def _run(arguments: list[str]) -> Status:
    name = arguments.pop(0) if arguments and arguments[0] in COMMANDS else None
    command = import_module(f"tui.cli.{name or 'inspector'}")
    parser = Parser(prog=f"oniscope {name or ''}".strip(), description=command.__doc__)
    command.configure(parser)
    if hasattr(command, "prepare"):
        arguments = command.prepare(arguments)
    options, extra = parser.parse_known_args(arguments)
    if extra and name is None and not extra[0].startswith("-"):
        parser.error(f"a command comes first, and is one of {', '.join(COMMANDS)}")
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if getattr(options, "json", False) and getattr(options, "output", None) == STANDARD_OUTPUT:
        parser.error("--json and -o - cannot both have standard output")
    if getattr(options, "force", False) and options.output is None:
        parser.error("--force needs -o FILE")
    status: Status = command.run(options)
    return status
