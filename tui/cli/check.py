"""Print the check lines of OpenOni's onifont.py, compare them, or explain a hash.

examples:
  oniscope check ~/Oni --expect retail
  oniscope check ~/Oni --stream IGSt --against my-port.bin
"""

import sys
from argparse import Namespace
from pathlib import Path

from oni.base import limits
from oni.base.files import read_whole
from oni.encoding.code_pages import printable
from oni.errors import OniError
from oni.opening.settings import user_path
from oni.source.oni import OniSource
from oni.verify import check
from oni.verify.fnv import fnv1a
from oni.verify.streams import KINDS, stream
from tui.cli.options import Parser, oni_source, path_argument
from tui.cli.output import Status, say, warn, write, write_exactly
from tui.cli.progress import showing_progress


def configure(parser: Parser) -> None:
    parser.add_source()
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--expect", type=user_path, metavar="retail|FILE", help="compare, line by line"
    )
    mode.add_argument(
        "--stream", choices=list(KINDS), metavar="KIND", help="write the hashed bytes: %(choices)s"
    )
    parser.add_argument(
        "--against",
        type=path_argument,
        metavar="FILE",
        help="with --stream: find where this dump departs",
    )


def run(options: Namespace) -> Status:
    if options.against and not options.stream:
        raise OniError("--against needs --stream KIND; to compare check lines, use --expect FILE")
    source, _ = oni_source(options)
    if options.against:
        return _explain(source, options.stream, options.against)
    if options.expect:
        return _compare(source, options.expect)
    if options.stream:
        write_exactly(stream(source, options.stream).data)
    else:
        for line in _lines(source):
            write((printable(line, "latin-1") if sys.stdout.isatty() else line) + "\n")
    return Status.FINE


def _lines(source: OniSource) -> list[str]:
    with showing_progress("hashing") as progress:
        return check.check_lines(source, progress)


def _compare(source: OniSource, expect: str) -> Status:
    expected = check.RETAIL if expect == "retail" else check.read_expected(Path(expect))
    comparisons = check.compare(_lines(source), expected)
    for line, other, verdict in comparisons:
        say(f"{verdict.value:10}{line}")
        if verdict is check.Agreement.DIFFERENT:
            say(f"{'  wanted':10}{other}")
    unequal = [each.line[:4] for each in comparisons if each.verdict is not check.Agreement.EQUAL]
    if not unequal:
        return Status.FINE
    advice = check.RETAIL_CAVEAT if expect == "retail" else ""
    if not advice and (kind := next((label for label in unequal if label in KINDS), None)):
        advice = (
            f"To find where, dump the bytes that you hash and use --stream {kind} --against DUMP."
        )
    warn(f"{len(unequal)} of {len(comparisons)} lines are not equal. {advice}".strip())
    return Status.FOUND


def _explain(source: OniSource, kind: str, path: Path) -> Status:
    hashed, dump = stream(source, kind), read_whole(path, 2 * limits.STREAM_BYTES)
    departure = check.first_departure(hashed, dump)
    if departure is None:
        say(f"equal: {len(dump):,} bytes, hash={fnv1a(dump):08x}")
        return Status.FINE
    for line in departure.lines:
        say(line)
    return Status.FOUND
