"""List a source's instances, or the files of a TA archive or folder.

example:
  oniscope ls ~/Oni --level 1 --tag TxtC
"""

from argparse import Namespace
from collections.abc import Iterator

from oni.base.progress import Progress, stepping
from oni.base.trees import Entry
from oni.errors import OniError, collecting
from oni.query.describe import standing
from oni.source.layers import Layer, OtherFile
from oni.source.oni import OniSource
from oni.source.packages import Package
from oni.ta.install import TaSource
from oni.templates import TAG_NAMES, require_whole
from tui.cli.options import Parser, any_source
from tui.cli.output import Status, finish, say, say_json, say_table, warn
from tui.cli.progress import showing_progress
from tui.cli.remarks import name_ta_choices

Record = dict[str, object]


def configure(parser: Parser) -> None:
    parser.add_source(reads_ta_text=True)
    parser.add_levels()
    parser.add_argument(
        "--tag", action="append", metavar="T", help="only this tag; can be repeated"
    )
    parser.add_json()


def run(options: Namespace) -> Status:
    source = any_source(options)
    errors: list[OniError] = []
    is_filtered = bool(options.level or options.tag)
    if is_filtered and not source.oni:
        raise OniError("--level and --tag are for Oni's files")
    records: list[Record] = []
    if oni := source.oni:
        errors += oni.plan.errors
        records += [] if is_filtered else _packages(oni, errors)
        with showing_progress("reading") as progress:
            records += _instances(oni, options, errors, progress)
        records += [] if options.tag else _extras(oni, options.level, errors)
    if source.ta and not is_filtered:
        records += _files(source.ta, errors)
    if options.json and (records or not errors):
        say_json(records)
    else:
        _print(records, ["address", *["tag"] * bool(source.oni), "size", "status"])
    name_ta_choices(source)
    return finish(errors)


def _print(records: list[Record], columns: list[str]) -> None:
    for record in records:
        if isinstance(info := record.get("info"), dict):
            say(f"{record['address']}  {record['status']}")
            lines = Package.shown(info)
            say_table([["", key, value] for key, value in lines])
    rows = (record for record in records if "info" not in record)
    cells = ((row.get(column) for column in columns) for row in rows)
    say_table([["" if cell is None else str(cell) for cell in row] for row in cells])


def _record(address: str, kind: str, level: int | None, size: int, status: str) -> Record:
    """Return a record with every key that an instance's has, so that one loop reads both."""
    blank = {"index": None, "tag": None, "name": None, "size": size, "placeholder": False}
    return {"address": address, "level": level, **blank, "status": status, "kind": kind}


def _packages(source: OniSource, errors: list[OniError]) -> Iterator[Record]:
    for package in source.plan.packages:
        with collecting(errors):
            record = _record(package.address, "package", None, 0, package.title)
            yield record | {"name": package.name, "number": package.number, "info": package.info}


def _instances(
    source: OniSource, options: Namespace, errors: list[OniError], progress: Progress | None
) -> Iterator[Record]:
    spelling = {tag.lower(): tag for tag in TAG_NAMES}
    tags = dict.fromkeys(spelling.get(tag.lower(), tag) for tag in options.tag or ())
    for file in stepping(source.in_levels(options.level), progress):
        with collecting(errors):
            require_whole(file)
            origin = _origin(source.stack.layer_of[file], file.entry)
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
                        "kind": "instance",
                        **origin,
                    }


def _extras(source: OniSource, levels: list[int], errors: list[OniError]) -> Iterator[Record]:
    for other_file in source.other_files.listed:
        if not levels or other_file.level in levels:
            with collecting(errors):
                status = "; ".join(
                    filter(None, [other_file.role, source.other_files.status(other_file)])
                )
                record = _record(
                    other_file.address, other_file.role, other_file.level, other_file.size, status
                )
                yield record | _origin(other_file, other_file.entry)


def _origin(part: Layer | OtherFile, entry: Entry) -> Record:
    package = part.package.name if part.package else None
    return {"file": entry.label, "package": package, "platform": part.platform}


def _files(source: TaSource, errors: list[OniError]) -> Iterator[Record]:
    for copy in source.copies(errors):
        with collecting(errors):
            if copy.is_font and not copy.archive:
                _ = copy.stored  # other formats are named .fnt too
            yield {
                "address": copy.address,
                "archive": copy.archive.path.name if copy.archive else None,
                "path": copy.path,
                "size": copy.size,
                "in_use": source.is_used(copy),
                "draws": source.draws(copy) if copy.is_font else None,
                "status": source.status(copy),
            }
    for archive in source.archives:
        with collecting([]):
            if source.packed(archive) and (reason := source.why_skipped(archive)):
                warn(f"{archive.path}: {reason}")
