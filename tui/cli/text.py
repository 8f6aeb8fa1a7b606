"""Print every text with its address.

example:
  oniscope text ~/Oni --release russia --format csv > texts.csv
"""

from argparse import Namespace

from oni.errors import OniError
from oni.export.tables import table, text_record
from oni.texts import all_texts
from oni.texts.wrong_encoding import encoding_advice
from oni.verify.dump import raw_dump
from oni.verify.streams import require_levels
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, finish, say_json, warn, write_exactly
from tui.cli.remarks import name_skipped_lines


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_levels()
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--raw", action="store_true", help="OpenOni's dump: the bytes as stored")
    form.add_argument("--format", choices=("tsv", "csv", "json"), help="default: tsv")


def run(options: Namespace) -> Status:
    source, release = oni_source(options), options.release
    files = source.select(options.level)
    if options.raw:
        require_levels(source, "the raw dump is")
        write_exactly(b"".join(line + b"\n" for level in files for line in raw_dump(level)))
        return Status.FINE
    errors: list[OniError] = []
    texts = all_texts(files, errors)
    if errors and not texts:
        return finish(errors)
    if options.format == "json":
        say_json([{**text_record(text, release), "hex": text.data.hex()} for text in texts])
    else:
        print(table(texts, release, "," if options.format == "csv" else "\t"), end="")
    name_skipped_lines(source)
    if advice := encoding_advice([text.data for text in texts], release):
        warn(advice)
    return finish(errors)
