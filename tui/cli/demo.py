"""Write the demo game out, to try the commands on. It holds no game assets.

example:
  oniscope demo /tmp/demo && oniscope lint /tmp/demo
"""

from argparse import Namespace
from pathlib import Path

from oni import DEMO, OniError
from oni.errors import naming
from oni.export.save import save
from oni.files import find_in, walk
from tui.cli.options import Parser
from tui.cli.output import Status, warn


def configure(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it is not there")


def run(options: Namespace) -> Status:
    folder: Path = options.folder
    files = {folder / name: (DEMO / name).read_bytes() for name in walk(DEMO)}
    with naming(folder):
        for path, data in files.items():
            # The folder may be a real game's, whose files must never be replaced.
            there = find_in(path.parent, path.name) if path.parent.is_dir() else None
            if there and there.read_bytes() != data:
                raise OniError.at(
                    there, "is already there and is not the demo's; choose another DIR"
                )
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            save(path, data)
    warn(f"wrote the demo game to {folder}")
    return Status.FINE
