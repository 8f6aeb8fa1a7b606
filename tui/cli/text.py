"""Print every text with its address.

example:
  oniscope text ~/Oni --release russia --format csv > texts.csv
"""

from argparse import Namespace

from oni.errors import OniError
from oni.export.tables import table, text_record
from oni.query.unused import Unused
from oni.texts import all_texts
from oni.texts.wrong_encoding import encoding_advice
from oni.verify.dump import raw_dump
from oni.verify.streams import reference_view
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, finish, say_json, warn, write, write_exactly
from tui.cli.remarks import name_skipped_lines


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_levels()
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--raw", action="store_true", help="OpenOni's dump: the bytes as stored")
    form.add_argument("--format", choices=("tsv", "csv", "json"), help="default: tsv")
    parser.add_argument("--unused", action="store_true", help="only what nothing found asks for")


def run(options: Namespace) -> Status:
    source, release = oni_source(options), options.release
    if options.raw and options.unused:
        raise OniError("--unused has no effect on --raw; leave one out")
    if options.raw:
        files = reference_view(source, "the raw dump is").select(options.level)
        write_exactly(b"".join(line + b"\n" for level in files for line in raw_dump(level)))
        return Status.FINE
    errors = list(source.plan.errors)
    texts = all_texts(source.select(options.level), errors)
    if errors and not texts:
        return finish(errors)
    if options.unused:
        unused = Unused(source, texts)
        texts = unused.texts
        for remark in unused.remarks:
            warn(remark)
    if options.format == "json":
        say_json([{**text_record(text, release), "hex": text.data.hex()} for text in texts])
    else:
        write(table(texts, release, "," if options.format == "csv" else "\t"))
    name_skipped_lines(source)
    if advice := encoding_advice([text.data for text in texts], release):
        warn(advice)
    return finish(errors)
