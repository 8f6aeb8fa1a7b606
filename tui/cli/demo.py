"""Write the demo game out, to try the commands on. It holds no game assets.

example:
  oniscope demo /tmp/demo && oniscope lint /tmp/demo
"""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from oni import DEMO
from oni.base.trees import find_in, walk
from oni.errors import naming
from tui.cli.options import Parser, path_argument
from tui.cli.output import Status, warn, write_files

TA_DEMO = DEMO.with_name("demo-ta")
_README = "README.txt"  # its first line is the same in every version
_LARGEST_FILE = 1 << 20  # more than any file of a demo has, and less than a real level


def configure(parser: Parser) -> None:
    parser.add_argument("output", type=path_argument, metavar="DIR", help="made if it is not there")
    parser.add_argument("--ta", action="store_true", help="a Total Annihilation menu font instead")
    parser.add_force()


def run(options: Namespace) -> Status:
    folder: Path = options.output
    demo = TA_DEMO if options.ta else DEMO
    with naming(folder):
        files = {_in_any_case(folder, name): (demo / name).read_bytes() for name in walk(demo)}
        suffixes = {path.suffix.lower() for path in files} if _is_demo(folder, demo, files) else ()
    write_files(files, [], options.force, suffixes)
    warn(f"wrote the demo game to {folder}")
    return Status.FINE


def _is_demo(folder: Path, demo: Path, paths: Iterable[Path]) -> bool:
    """Return whether any version has written this demo here, and no real game has replaced it."""
    readme = _in_any_case(folder, _README)
    if not readme.is_file() or any(x.stat().st_size > _LARGEST_FILE for x in paths if x.exists()):
        return False
    return _first_line(readme) == _first_line(demo / _README)


def _first_line(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines()[:1]


def _in_any_case(folder: Path, name: str) -> Path:
    for part in name.split("/"):
        folder = (folder.is_dir() and find_in(folder, part)) or folder / part
    return folder
