"""Print every text with its address.

example:
  oniscope text ~/Oni --release russia --format csv > texts.csv
  oniscope text ~/TA --language german
"""

from argparse import Namespace

from oni.errors import OniError
from oni.export.tables import table, text_record
from oni.query.unused import Unused
from oni.release import Release
from oni.source import oni_part
from oni.texts import TaText, Text, all_texts, ta_texts
from oni.texts.wrong_encoding import encoding_advice, is_likely_utf8
from oni.verify.dump import raw_dump
from oni.verify.streams import reference_view
from tui.cli.options import Parser, any_source
from tui.cli.output import Status, finish, say_json, warn, write, write_exactly
from tui.cli.remarks import name_skipped_lines, name_ta_choices


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_ta_texts()
    parser.add_levels()
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--raw", action="store_true", help="OpenOni's dump: the bytes as stored")
    form.add_argument("--format", choices=("tsv", "csv", "json"), help="default: tsv")
    parser.add_argument("--unused", action="store_true", help="only what nothing found asks for")


def run(options: Namespace) -> Status:
    source, release = any_source(options), options.release
    if options.raw and options.unused:
        raise OniError("--unused has no effect on --raw; leave one out")
    if options.raw:
        files = reference_view(oni_part(source), "the raw dump is").select(options.level)
        write_exactly(b"".join(line + b"\n" for level in files for line in raw_dump(level)))
        return Status.FINE
    if options.level and not source.oni:
        raise OniError("--level has no effect on Total Annihilation's files; leave it out")
    errors = list(source.oni.plan.errors if source.oni else ())
    of_oni = all_texts(source.oni.select(options.level), errors) if source.oni else []
    texts = [*of_oni, *(ta_texts(source.ta, errors) if source.ta and not options.level else ())]
    if errors and not texts:
        return finish(errors)
    if options.unused:
        unused = Unused(oni_part(source), of_oni)
        texts = list(unused.texts)
        for remark in unused.remarks:
            warn(remark)
    if options.format == "json":
        say_json([_record(text, release) for text in texts])
    else:
        write(table(texts, release, "," if options.format == "csv" else "\t"))
    name_skipped_lines(source)
    name_ta_choices(source)
    if utf8 := next((x for x in texts if isinstance(x, TaText) and is_likely_utf8(x.data)), None):
        warn(f"{utf8.copy.address} is UTF-8; it is shown as the game reads it, in {utf8.page.title}")
    if advice := encoding_advice([text.data for text in of_oni], release):
        warn(advice)
    return finish(errors)


def _record(text: Text, release: Release) -> dict[str, object]:
    of_ta = {"language": text.language, "line": text.line} if isinstance(text, TaText) else {}
    return {**text_record(text, release), "hex": text.data.hex(), **of_ta}
