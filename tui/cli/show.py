"""Show one instance's fields with their offsets, which count from past its 8-byte header.

example:
  oniscope show ~/Oni level1/TxtClevel_1a/2/main/3
"""

from argparse import Namespace

from oni.encoding.code_pages import CP1252, Encoding
from oni.fonts.model import code_label
from oni.query.askers import askers
from oni.query.describe import anatomy, describe, standing
from oni.query.locate import Target, target_at
from oni.source.layers import OtherFile
from oni.source.oni import OniSource
from tui.cli.options import Parser, any_source
from tui.cli.output import Status, say, say_json, say_table
from tui.cli.remarks import advise_encoding, name_skipped_lines


def configure(parser: Parser) -> None:
    parser.add_source(reads_ta_text=True)
    parser.add_argument("address", metavar="ADDRESS", help="[level/]instance[/part...]")
    parser.add_json()


def run(options: Namespace) -> Status:
    source = any_source(options)
    target = target_at(source, options.address)
    encoding = source.release.encoding if target.instance else CP1252
    encoding = target.text.encoding(source.release) if target.text else encoding
    summary, fields = _summary(target, encoding), []
    if target.has_data:
        parts = anatomy(target.subject)
        if parts.error:
            raise parts.error
        summary |= {"file_offset": parts.position, "size": len(parts.data)}
        summary["crc32"] = f"{parts.crc:08x}"
        fields = [describe(span, encoding) for span in parts.spans]
    entries = [] if target.text else target.entries
    calls = _calls(source.oni, target) if source.oni else None
    if options.json:
        listed = [{"key": encoding.show(e.key), "text": encoding.show(e.text)} for e in entries]
        extra: dict[str, object] = {"entries": listed} if entries else {}
        extra |= {} if calls is None else {"calls": calls}
        say_json({**summary, "fields": [field._asdict() for field in fields], **extra})
    else:
        say_table([[key, str(value)] for key, value in summary.items() if value not in (None, "")])
        if fields and target.code is None and not (target.text and target.entries):
            say()
            say_table([[f"{f.offset:#06x}", f.type, f.name, f.text] for f in fields])
        if calls:
            say()
            say_table([[str(value or "-") for value in call.values()] for call in calls])
        if entries:
            say()
            say_table([[encoding.show(entry.key), encoding.show(entry.text)] for entry in entries])
    if entries:
        name_skipped_lines(source)
    if source.oni:
        shown = [target.text.data] if target.text else [entry.text for entry in entries]
        advise_encoding(source.oni, source.release, shown)
    return Status.FINE


def _calls(source: OniSource, target: Target) -> list[dict[str, object]] | None:
    """Return what a script, or one line of it, asks for and gets."""
    script = (
        source.scripts.by_file.get(target.owner) if isinstance(target.owner, OtherFile) else None
    )
    if script is None:
        return None
    calls: list[dict[str, object]] = []
    references = askers(source)
    for ask in references.in_script(script):
        if target.line in (None, ask.line):
            found = references.resolver.find(ask.reference, ask.level)
            text = found[0].address if found else None
            calls.append(
                {"line": ask.line, "kind": ask.reference.kind, "name": ask.name, "text": text}
            )
    return calls


def _summary(target: Target, encoding: Encoding) -> dict[str, object]:
    summary: dict[str, object] = {"address": target.address}
    if instance := target.instance:
        summary |= {"tag": instance.tag, "name": instance.name, "index": instance.index}
        summary |= {"file": str(instance.file.path), "status": standing(instance)}
    if target.text:
        summary["text"] = encoding.show(target.text.data)
    if target.font:
        summary["font"] = f"{target.font.metrics}, crc32 {target.font.crc:08x}"
    if target.font and target.code is not None and target.code in target.font.bad_glyphs:
        summary["glyph"] = f"unreadable: {target.font.bad_glyphs[target.code]}"
    elif glyph := target.glyph:
        stored = f"{glyph.stored_bytes} bytes at {glyph.offset:#x}, crc32 {glyph.crc:08x}"
        box = "; a copy of the placeholder box" if glyph.placeholder else ""
        summary["glyph"] = f"{code_label(glyph.code)}: {glyph.summary}, {stored}{box}"
    return summary
