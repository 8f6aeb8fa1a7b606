"""The command line. Only the command that runs is imported, so that each starts quickly."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from oni.errors import OniError
from tui.cli.options import Parser, apply_codepage
from tui.cli.output import STANDARD_OUTPUT, Status, discard, flush, use_utf8, warn

COMMANDS = {
    "ls": "list instances, or the files of an archive",
    "show": "one instance's fields, with offsets",
    "text": "every text, as a table or as the reference's dump",
    "lookup": "the subtitle or message that a name gets",
    "layout": "lay a text out as the game would",
    "page": "a page in its box",
    "sheet": "a font's glyph sheet",
    "lint": "what is wrong, where, and what to do",
    "coverage": "which characters each font lacks",
    "diff": "what one source changes in another",
    "build": "make a mod from a PO file, XML or subtitle sources",
    "check": "the check lines that ports of the engine compare",
    "export": "a picture, a font or subtitles as a file",
    "fnt": "Total Annihilation's fonts, with kbot's flags",
    "demo": "write the demo game out",
}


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
            return _run(arguments)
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
    """The installed command."""
    gc.disable()  # a command is short and makes next to no garbage; the inspector turns it on
    status = main()
    gc.freeze()  # spares Python a last search for garbage
    return status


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
    apply_codepage(options)
    status: Status = command.run(options)
    return status
