"""Inspect the fonts and text of Oni and of Total Annihilation.

examples:
  oniscope                      open the demo
  oniscope ~/Oni --at TSFFTahoma/10.1/0x41
  oniscope SUBTmessages.txt --game ~/Oni --release europe
"""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from oni import DEMO, OniError, __version__
from oni.opening.settings import user_path
from tui.cli import JOBS
from tui.cli.options import SOURCE_HELP, Parser, settings_of
from tui.cli.output import Status
from tui.request import Request


def configure(parser: Parser) -> None:
    parser.add_argument(
        "source", nargs="?", type=user_path, default=str(DEMO), metavar="SOURCE", help=SOURCE_HELP
    )
    parser.add_argument("--at", metavar="ADDRESS", help="start here")
    parser.add_argument(
        "--against", type=user_path, metavar="SOURCE", help="show what this source changes"
    )
    parser.add_argument("--all", action="store_true", help="and what it leaves out, if a mod")
    parser.add_context(reads_ta_text=True)
    parser.add_argument("--light", action="store_true", help="use the light theme")
    parser.add_graphics()
    parser.add_argument("--no-mouse", action="store_true", help="leave the mouse to the terminal")
    parser.add_argument("--version", action="version", version=f"oniscope {__version__}")
    parser.usage = "oniscope [SOURCE] [options]\n       oniscope COMMAND ... [--help]"
    parser.description = "\n".join([parser.description or "", *_listing()])


def _listing() -> Iterator[str]:
    for job, commands in JOBS.items():
        yield f"to {job}:"
        yield from (f"  {name:10}{summary}" for name, summary in commands.items())


def run(options: Namespace) -> Status:
    from oni.query.locate import target_at
    from tui.inspector.model.session import Session
    from tui.inspector.model.starting import require_readable

    if options.all and not options.against:
        raise OniError("--all has no effect without --against; leave it out")
    paths = [options.source, *filter(None, [options.against])]
    request = Request(paths, settings_of(options), options.all)
    session = Session(request, options.graphics)
    request.require_effect(session.sources)
    require_readable(session.sources)
    at = options.at and target_at(session.source, options.at).address
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        instead = "ls, show, text, lint, check, page, layout or fnt"
        raise OniError(f"the inspector needs a terminal (ssh -t); without one, use {instead}")
    if sys.platform != "win32":  # where keys cannot be read without it
        # That keyboard protocol would stay switched on in a terminal whose connection drops.
        os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from tui.inspector import internals
    from tui.inspector.app import Oniscope

    internals.install()
    app = Oniscope(session, at, light=options.light)
    app.run(mouse=not options.no_mouse)
    return Status.BAD_INPUT if app.return_code else Status.FINE
