"""Write the demo game out, to try the commands on. It holds no game assets.

example:
  oniscope demo /tmp/demo && oniscope lint /tmp/demo
"""

from argparse import Namespace
from pathlib import Path

from oni import DEMO
from oni.base.trees import find_in, walk
from oni.errors import naming
from tui.cli.options import Parser
from tui.cli.output import Status, warn, write_files

TA_DEMO = DEMO.with_name("demo-ta")


def configure(parser: Parser) -> None:
    parser.add_argument("output", type=Path, metavar="DIR", help="made if it is not there")
    parser.add_argument("--ta", action="store_true", help="a Total Annihilation menu font instead")
    parser.add_force()


def run(options: Namespace) -> Status:
    folder: Path = options.output
    demo = TA_DEMO if options.ta else DEMO
    with naming(folder):
        files = {_in_any_case(folder, name): (demo / name).read_bytes() for name in walk(demo)}
    write_files(files, [], options.force)
    warn(f"wrote the demo game to {folder}")
    return Status.FINE


def _in_any_case(folder: Path, name: str) -> Path:
    for part in name.split("/"):
        folder = (folder.is_dir() and find_in(folder, part)) or folder / part
    return folder
