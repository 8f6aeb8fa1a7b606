"""Print every text with its address.

examples:
  oniscope text ~/Oni --release russia --format csv > texts.csv
  oniscope text ~/TA --language german
  oniscope text ~/Oni --format po -o de.po
  oniscope text ~/Oni -o de.po --update
"""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from oni.base import limits
from oni.base.files import read_whole
from oni.drafts.po import read_catalogue
from oni.encoding.detection import encoding_advice, is_likely_utf8
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.export.tables import table, text_record
from oni.opening import AnySource, Source
from oni.query.references.unused import Unused
from oni.ta.texts import TaText, ta_texts
from oni.texts import Text, all_texts
from oni.verify.dump import raw_dump
from oni.verify.streams import reference_view
from tui.cli.options import Parser, any_source
from tui.cli.output import (
    STANDARD_OUTPUT,
    Status,
    as_json,
    finish,
    say,
    warn,
    write,
    write_exactly,
    write_file,
)
from tui.cli.progress import showing_progress
from tui.cli.remarks import name_skipped_lines, name_ta_choices
from tui.wording import some_of

if TYPE_CHECKING:
    from oni.export.po import PoExport

_FORMATS = "tsv", "csv", "json", "po"
_MISREADINGS = {
    "utf8-text": "--draft for a source, and else --release us-utf8",
    "windows-text": "--release europe --codepage 1252",
    "wrong-glyph": "another --release or --codepage",
    "wrong-release": "the mod's own --release",
    "swallowed-character": "the mod's own --release",
}
_ENDINGS = {each: each for each in _FORMATS} | {"pot": "po"}


def configure(parser: Parser) -> None:
    parser.add_source(reads_ta_text=True)
    parser.add_levels()
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--raw", action="store_true", help="OpenOni's dump: the bytes as stored")
    form.add_argument("--format", choices=_FORMATS, help="default: as -o ends, or else tsv")
    parser.add_argument("--unused", action="store_true", help="only what nothing found asks for")
    about = "for a PO: make every text that the player gets with the mod a msgid to translate"
    parser.add_argument("--template", action="store_true", help=about)
    about = "merge the present texts into the PO that -o names, and keep all its translations"
    parser.add_argument("--update", action="store_true", help=about)
    parser.add_output("write to this file")


def _format_of(options: Namespace) -> str:
    ending = options.output.suffix[1:].lower() if options.output else ""
    is_for_po = options.update or options.template
    usual = _ENDINGS.get(ending, "po" if is_for_po else "tsv")
    form: str = "raw" if options.raw else options.format or usual
    if is_for_po and form != "po":
        raise OniError(f"--update and --template have no effect on the {form} format")
    if options.update and options.output in (None, STANDARD_OUTPUT):
        raise OniError("--update needs -o FILE.po, which it merges into")
    return form


def run(options: Namespace) -> Status:
    form, source = _format_of(options), any_source(options)
    release = source.release
    if options.unused and form in ("raw", "po"):
        raise OniError(f"--unused has no effect on the {form} format; leave one out")
    if not source.oni and (options.unused or form in ("raw", "po")):
        what = "--unused" if options.unused else f"the {form} format"
        mend = "leave it out" if options.unused else "use --format tsv, csv or json"
        raise OniError(f"{what} is not offered for Total Annihilation's texts; {mend}")
    if form == "raw":
        files = reference_view(source.require_oni(), "the raw dump is").select(options.level)
        dump = b"".join(line + b"\n" for level in files for line in raw_dump(level))
        _put(dump, source, options)
        return Status.FINE
    if form == "po":
        return _po(source, options)
    if options.level and not source.oni:
        raise OniError("--level has no effect on Total Annihilation's files; leave it out")
    errors = list(source.oni.plan.errors if source.oni else ())
    with showing_progress("reading") as progress:
        files = source.oni.select(options.level, progress=progress) if source.oni else []
        of_oni = all_texts(files, errors, progress)
    texts = [*of_oni, *(ta_texts(source.ta, errors) if source.ta and not options.level else ())]
    if errors and not texts:
        return finish(errors)
    if source.ta and not (source.oni or source.ta.has_texts):
        raise OniError.at(source.path, "holds none of Total Annihilation's texts; see ls")
    if options.unused:
        unused = Unused(source.require_oni(), of_oni)
        texts = list(unused.texts)
        for remark in unused.remarks:
            warn(remark)
    if form == "json":
        _put(as_json([_record(text, release) for text in texts]), source, options)
    else:
        _put(table(texts, release, "," if form == "csv" else "\t"), source, options)
    name_skipped_lines(source)
    name_ta_choices(source)
    for file in source.ta.copies([]) if source.ta else ():
        if why := file.why_unreadable_screen:
            warn(f"{file.address} is left out, since {why}")
    of_ta = [text for text in texts if isinstance(text, TaText) and not text.copy.pack]
    if utf8 := next((text for text in of_ta if is_likely_utf8(text.data)), None):
        warn(f"{utf8.copy.address} is UTF-8, but is shown as the game reads it")
    if advice := encoding_advice([text.data for text in of_oni], release):
        warn(advice)
    return finish(errors)


def _record(text: Text, release: Release) -> dict[str, object]:
    of_ta = {"language": text.language, "line": text.line} if isinstance(text, TaText) else {}
    return {**text_record(text, release), "hex": text.data.hex(), **of_ta}


def _po(source: Source, options: Namespace) -> Status:
    from oni.export.po import PoExport

    oni, release, target = source.require_oni(), source.release, options.output
    export = PoExport(
        oni,
        release,
        options.level,
        template=options.template,
        target=target if options.update else None,
    )
    if not export.pairs:
        return finish(export.errors or [OniError.at(oni.path, "has no drawn text to translate")])
    if options.update and os.path.lexists(target):
        _update(target, export)
    else:
        content = export.first_content() if options.update else export.content()
        _put(content, source, options, is_text=True)
    if not options.update:
        name_skipped_lines(source)
    packages = oni.plan.packages
    is_built = bool(packages) and all(each.record.release == release for each in packages)
    needed = {x for each in packages for x in each.numbers("DependsOn")} - oni.stack.package_numbers
    for number in sorted(needed - {each.number for each in oni.plan.base_packages}):
        warn(f"it depends on package {number:05}, whose texts may pass for its own; lend that too")
    if unsure := [pair.original.address for pair in export.pairs if pair.is_unsure]:
        warn(f"marked fuzzy, since the mod adds or removes strings there: {some_of(unsure)}")
    if not (translations := [pair.translation for pair in export.pairs if pair.translation]):
        if advice := encoding_advice([pair.original.data for pair in export.pairs], release):
            warn(advice)
    elif not is_built and not all(each.isascii() and "\\x" not in each for each in translations):
        from oni.verify.lint import lint

        found = {each.rule for each in lint(oni, release, options.level).findings}
        for rule in filter(found.__contains__, _MISREADINGS):
            warn(f"msgstr may be garbled, as lint finds {rule}; try {_MISREADINGS[rule]}")
    return finish(export.errors)


def _update(path: Path, export: "PoExport") -> None:
    from oni.export.save import rewrite

    before = read_whole(path, limits.PO_BYTES)
    if (after := export.updated(before)) != before:
        rewrite(path, before, after)
    old, new = (read_catalogue(data, path).messages for data in (before, after))
    gone = {x.address for x in old if x.written} - {x.address for x in new}
    added = {x.address for x in new} - {x.address for x in old}
    fuzzy = sum(message.is_fuzzy for message in new)
    warn(f"updated {path}: {len(added):,} added, {fuzzy:,} fuzzy, {len(gone):,} made obsolete")


def _put(
    content: str | bytes, source: AnySource, options: Namespace, *, is_text: bool = False
) -> None:
    if options.output not in (None, STANDARD_OUTPUT):
        data = content.encode() if isinstance(content, str) else content
        write_file(options.output, data, source, options.force)
    elif isinstance(content, str):
        write(content)
    elif is_text and sys.stdout.isatty():  # a translator's comment may hold anything
        for line in content.decode(errors="replace").split("\n")[:-1]:
            say(line)
    else:
        write_exactly(content)
