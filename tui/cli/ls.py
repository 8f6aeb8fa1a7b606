"""List a source's instances, or the files of a TA archive or folder.

example:
  oniscope ls ~/Oni --level 1 --tag TxtC
"""

from argparse import Namespace
from collections.abc import Iterator

from oni.errors import OniError, collecting
from oni.query.describe import standing
from oni.source.oni import OniSource
from oni.source.ta import TaSource
from oni.templates import TAG_NAMES
from tui.cli.options import Parser, any_source
from tui.cli.output import Status, finish, say_json, say_table, warn

Record = dict[str, object]


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_levels()
    parser.add_argument(
        "--tag", action="append", metavar="T", help="only this tag; can be repeated"
    )
    parser.add_json()


def run(options: Namespace) -> Status:
    source = any_source(options)
    errors: list[OniError] = []
    if isinstance(source, OniSource):
        records, columns = list(_instances(source, options, errors)), ["tag"]
    elif options.level or options.tag:
        raise OniError("--level and --tag are for Oni's files")
    else:
        records, columns = list(_files(source, errors)), []
    if options.json and (records or not errors):
        say_json(records)
    else:
        columns = ["address", *columns, "size", "status"]
        say_table([[str(record[column]) for column in columns] for record in records])
    return finish(errors)


def _instances(source: OniSource, options: Namespace, errors: list[OniError]) -> Iterator[Record]:
    spelling = {tag.lower(): tag for tag in TAG_NAMES}
    tags = dict.fromkeys(spelling.get(tag.lower(), tag) for tag in options.tag or ())
    for file in source.select(options.level):
        with collecting(errors):
            for tag in list(tags) or [None]:
                for instance in file.descriptors_of(tag):
                    yield {
                        "address": instance.address,
                        "level": file.level,
                        "index": instance.index,
                        "tag": instance.tag,
                        "name": instance.name,
                        "size": instance.size,
                        "placeholder": not instance.has_data,
                        "status": standing(instance),
                    }


def _files(source: TaSource, errors: list[OniError]) -> Iterator[Record]:
    for copy in source.copies(errors):
        with collecting(errors):
            if not copy.archive:
                _ = copy.fnt  # other formats are named .fnt too
            yield {
                "address": copy.address,
                "archive": copy.archive.path.name if copy.archive else None,
                "path": copy.path,
                "size": copy.size,
                "in_use": source.used(copy.path) is copy,
                "status": source.status(copy),
            }
    for archive in source.archives:
        with collecting([]):
            if source.packed(archive) and (reason := source.why_skipped(archive)):
                warn(f"{archive.path}: {reason}")
