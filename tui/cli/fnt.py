"""Total Annihilation's fonts, with the flags and output of `kbot fnt`.

A font is a file, or ARCHIVE:fonts/comix.fnt with an archive or a game folder.

example:
  oniscope fnt render totala1.hpi:fonts/comix.fnt --text 'Commander'
"""

import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from oni.errors import OniError, collecting
from oni.export.png import png
from oni.font import Font, code_label
from oni.source import open_ta
from oni.source.ta import TaSource
from oni.ta.fnt import Fnt
from oni.ta.line import complaints, encode_argument, set_line
from tui.cli.options import Parser
from tui.cli.output import (
    STANDARD_OUTPUT,
    Status,
    finish,
    say,
    say_json,
    warn,
    write_file,
    write_files,
)

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


def configure(parser: Parser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND", parser_class=Parser)

    def command(action: Callable[[Namespace], Status], example: str, many: bool = False) -> Parser:
        name = action.__name__.lstrip("_")
        description = f"{action.__doc__}\n\nexample:\n  oniscope fnt {name} {example}"
        sub = commands.add_parser(name, help=action.__doc__, description=description)
        sub.add_argument("font", nargs="+" if many else None, metavar="FONT")
        sub.add_ta_choice()
        sub.set_defaults(action=action)
        return sub

    def picture(sub: Parser, paper: str, *flags: str, folder: bool = False) -> Parser:
        target = "a folder" if folder else "the PNG (default: standard output)"
        sub.add_argument(
            *flags,
            "--target",
            dest="output",
            metavar="TARGET",
            type=Path,
            required=folder,
            help=target,
        )
        sub.add_force()
        if not folder:
            sub.add_graphics()
        forms = "6 or 8 hex digits, or transparent (default: %(default)s)"
        sub.add_argument("--fg", type=_colour, default="#ffffff", help=forms)
        sub.add_argument("--bg", type=_colour, default=paper, help=forms)
        return sub

    command(_info, "fonts/*.fnt", many=True).add_json()
    describe = command(_describe, "COMIX.FNT --list")
    describe.add_argument("--list", action="store_true", help="list every glyph")
    describe.add_json()
    picture(command(_sheet, "COMIX.FNT -o sheet.png"), "#222222", "-o")
    render = picture(command(_render, "COMIX.FNT --text Hello -o hello.png"), "transparent", "-o")
    render.add_argument("--text", required=True)
    render.add_argument("--codepage", default="cp1252", help="or raw (default: %(default)s)")
    picture(command(_dump, "COMIX.FNT -t glyphs"), "transparent", "-t", folder=True)


def prepare(arguments: list[str]) -> list[str]:
    """kbot takes whatever follows --text as the text, even if it starts with a dash."""
    if "--text" not in arguments[:-1]:
        return arguments
    at = arguments.index("--text")
    return [*arguments[:at], f"--text={arguments[at + 1]}", *arguments[at + 2 :]]


def run(options: Namespace) -> Status:
    status: Status = options.action(options)
    return status


def _colour(text: str) -> int:
    if text.lower() in ("transparent", "none"):
        return 0
    match = re.fullmatch(r"#?([0-9a-fA-F]{6})([0-9a-fA-F]{2})?", text.strip())
    if match is None:
        raise ArgumentTypeError(f"{text} is not 6 or 8 hex digits, transparent or none")
    return int((match[2] or "ff") + match[1], 16)


def _open(path: str, *, with_warnings: bool = True) -> tuple[TaSource, Fnt]:
    source = open_ta(path)
    passed_over: list[OniError] = []
    copy = source.the_font(passed_over)
    fnt = copy.stored
    assert isinstance(fnt, Fnt)
    for error in passed_over:
        warn(str(error))
    if copy.archive and (reason := source.why_skipped(copy.archive)):
        warn(f"{copy.archive.path}: {reason}")
    for warning in _warnings(fnt.font) if with_warnings else ():
        warn(f"{path}: {warning}")
    return source, fnt


def _warnings(font: Font) -> list[str]:
    return [f"glyph {code_label(code)} is skipped: {why}" for code, why in font.bad_glyphs.items()]


def _summary(path: str, fnt: Fnt) -> dict[str, object]:
    header = {"height": fnt.height, "baseline": fnt.baseline, "first": fnt.first_code}
    return {"file": path, **header, "glyphs": len(fnt.font.glyphs)}


def _info(options: Namespace) -> Status:
    """One line for each font."""
    errors: list[OniError] = []
    records = []
    for path in options.font:
        with collecting(errors):
            records.append(_summary(path, _open(path)[1]))
    if not options.json:
        line = "{file}: height={height}  baseline={baseline}  first=0x{first:02X}  glyphs={glyphs}"
        for record in records:
            say(line.format_map(record))
    elif records:
        say_json(records)
    return finish(errors)


def _describe(options: Namespace) -> Status:
    """A font's header, widths and ranges."""
    _, fnt = _open(options.font, with_warnings=False)
    glyphs = fnt.font.glyphs.values()
    widths = [glyph.width for glyph in glyphs]
    stretches = groupby(enumerate(fnt.font.glyphs), lambda pair: pair[1] - pair[0])
    ranges = [(codes[0][1], codes[-1][1]) for _, each in stretches if (codes := list(each))]
    least, most, mean = min(widths), max(widths), sum(widths) / len(widths)
    if options.json:
        keys = {"code": "code", "width": "width", "offset": "offset", "bytes": "stored_bytes"}
        listed = [
            {key: getattr(glyph, name) for key, name in keys.items()}
            | {"placeholder": glyph.placeholder, "crc32": f"{glyph.crc:08x}"}
            for glyph in glyphs
        ]
        say_json(
            _summary(options.font, fnt)
            | {"size": len(fnt.data), "width": {"min": least, "max": most, "mean": mean}}
            | {"ranges": ranges, "warnings": _warnings(fnt.font), "list": listed}
        )
        return Status.FINE
    say(f"FNT File: {options.font}")
    say(f"File Size: {len(fnt.data)} bytes")
    say()
    say(f"Height:        {fnt.height} px")
    say(f"Baseline:      {fnt.baseline} (glyph rows start this many rows above the pen)")
    say(f"First char:    {code_label(fnt.first_code)}")
    say(f"Glyphs:        {len(glyphs)} / 256 defined")
    say(f"Glyph width:   min={least} max={most} mean={mean:.1f}")
    say(f"Ranges:        {', '.join(f'{code_label(a)}-{code_label(b)}' for a, b in ranges)}")
    for warning in _warnings(fnt.font):
        say(f"Warning:       {warning}")
    if options.list:
        say()
        say("Defined glyphs:")
        for glyph in glyphs:
            character = f" '{chr(glyph.code)}'" if 0x20 <= glyph.code < 0x7F else ""
            stored = f"offset=0x{glyph.offset:04X}  bytes={glyph.stored_bytes}"
            note = "  placeholder" if glyph.placeholder else ""
            say(f"  {code_label(glyph.code)}{character}  width={glyph.width}  {stored}{note}")
    return Status.FINE


def _put(picture: "Pixels", options: Namespace, source: TaSource, cell_width: int = 1) -> None:
    if options.output is None and sys.stdout.isatty():
        from tui.cli.pictures import Easel

        Easel(options.graphics).draw(picture, cell_width)
    else:
        write_file(options.output or STANDARD_OUTPUT, png(picture), source, options.force)


def _sheet(options: Namespace) -> Status:
    """Every glyph, in 16 x 16 cells."""
    from oni.typeset.sheets import ta_sheet

    source, fnt = _open(options.font)
    sheet = ta_sheet(fnt.font, options.fg, options.bg)
    _put(sheet, options, source, sheet.shape[1] // 16)
    return Status.FINE


def _render(options: Namespace) -> Status:
    """One line of text."""
    from oni.typeset.sheets import ta_line

    source, fnt = _open(options.font)
    data, encoding, outside = encode_argument(options.text, options.codepage)
    line = set_line(fnt.font, data)
    _put(ta_line(fnt.font, line.data, options.fg, options.bg), options, source)
    for complaint in [f"{encoding.lacks(each)}, so it becomes ?" for each in outside]:
        warn(complaint)
    for complaint in complaints(line, encoding):
        warn(complaint)
    return Status.FINE


def _dump(options: Namespace) -> Status:
    """A PNG for each glyph, named by its byte."""
    from oni.typeset.sheets import ta_line

    source, fnt = _open(options.font)
    files = {}
    for code in fnt.font.glyphs:
        picture = ta_line(fnt.font, bytes([code]), options.fg, options.bg)
        files[options.output / f"U+{code:04X}.png"] = png(picture)
    write_files(files, [source], options.force)
    return Status.FINE
