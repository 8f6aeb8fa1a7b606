"""Write the demo game out, to try the commands on. It holds no game assets.

example:
  oniscope demo /tmp/demo && oniscope lint /tmp/demo
"""

from argparse import Namespace
from pathlib import Path

from oni import DEMO, OniError
from oni.base.trees import find_in, walk
from oni.errors import naming
from oni.export.save import save
from tui.cli.options import Parser
from tui.cli.output import Status, warn


def configure(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it is not there")


def run(options: Namespace) -> Status:
    folder: Path = options.folder
    with naming(folder):
        files = {_in_any_case(folder, name): (DEMO / name).read_bytes() for name in walk(DEMO)}
        for path, data in files.items():
            # The folder may be a real game's, whose files must never be replaced.
            if path.exists() and path.read_bytes() != data:
                raise OniError.at(
                    path, "is already there and is not the demo's; choose another DIR"
                )
        for path, data in files.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                save(path, data)
    warn(f"wrote the demo game to {folder}")
    return Status.FINE


def _in_any_case(folder: Path, name: str) -> Path:
    for part in name.split("/"):
        folder = (folder.is_dir() and find_in(folder, part)) or folder / part
    return folder
