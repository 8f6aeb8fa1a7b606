"""Total Annihilation's fonts, with the flags and output of `kbot fnt`.

A font is a .fnt or a GAF font: a file, or ARCHIVE:fonts/comix.fnt with an archive or a game folder.

example:
  oniscope fnt render totala1.hpi:fonts/comix.fnt --text 'Commander'
"""

import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from oni.errors import OniError, Remedy, collecting
from oni.fonts.model import Font, FontKind
from oni.fonts.palette import GREYS_NOTE
from oni.opening import open_ta
from oni.opening.settings import user_path
from oni.ta.file import TaFile
from oni.ta.game import TaOptions, page_with
from oni.ta.glyph_check import check_glyphs
from oni.ta.install import TaSource
from oni.ta.line import encode_argument
from oni.ta.palettes import read_palette
from oni.typeset.png import png
from tui.cli import fnt_facts
from tui.cli.options import Parser, path_argument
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

_INK = "#ffffff"
_PALETTE_HELP = "a PALETTE.PAL for a GAF font (default: that of the game it lies in)"


def configure(parser: Parser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND", parser_class=Parser)

    def command(action: Callable[[Namespace], Status], example: str, many: bool = False) -> Parser:
        name = action.__name__.lstrip("_")
        description = f"{action.__doc__}\n\nexample:\n  oniscope fnt {name} {example}"
        sub = commands.add_parser(name, help=action.__doc__, description=description)
        sub.add_argument("font", nargs="+" if many else None, type=user_path, metavar="FONT")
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
            type=path_argument,
            required=folder,
            help=target,
        )
        sub.add_force()
        if not folder:
            sub.add_graphics()
        forms = "6 or 8 hex digits, or transparent (default: %(default)s)"
        sub.add_argument("--fg", type=_colour, default=_INK, help=forms)
        sub.add_argument("--bg", type=_colour, default=paper, help=forms)
        sub.add_argument("--palette", type=path_argument, metavar="FILE", help=_PALETTE_HELP)
        return sub

    command(_info, "fonts/*.fnt", many=True).add_json()
    describe = command(_describe, "COMIX.FNT --list")
    describe.add_argument("--list", action="store_true", help="list every glyph")
    describe.add_json()
    picture(command(_sheet, "COMIX.FNT -o sheet.png"), "#222222", "-o")
    render = picture(command(_render, "COMIX.FNT --text Hello -o hello.png"), "transparent", "-o")
    render.add_argument("--text", required=True)
    render.add_argument("--codepage", help="or raw (default: cp1252, or the language's usual one)")
    picture(command(_dump, "COMIX.FNT -t glyphs"), "transparent", "-t", folder=True)
    build = command(_build, "COMIX.FNT --glyphs glyphs -o new.fnt")
    drawn = "a folder of PNGs, named and shaped as dump writes them"
    build.add_argument("--glyphs", type=path_argument, metavar="DIR", help=drawn)
    build.add_argument("--palette", type=path_argument, metavar="FILE", help=_PALETTE_HELP)
    build.add_output("the new font", required=True)


def prepare(arguments: list[str]) -> list[str]:
    """Return arguments in which what follows --text is the text, dash or not, as for kbot."""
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


def _open(path: str, options: Namespace, *, with_warnings: bool = True) -> tuple[TaSource, TaFile]:
    source = open_ta(path, TaOptions(options.language, options.gp3))
    passed_over: list[OniError] = []
    copy = source.the_font(passed_over)
    font = copy.font
    for error in passed_over:
        warn(str(error))
    if copy.archive and (reason := source.why_skipped(copy.archive)):
        warn(f"{copy.archive.path}: {reason}")
    elif copy.archive and source.path.is_dir() and (guess := source.order.gp3_guess):
        warn(guess)
    for warning in fnt_facts.warnings(font) if with_warnings else ():
        warn(f"{path}: {warning}")
    return source, copy


def _in_colour(copy: TaFile, options: Namespace) -> Font:
    """Return the font with the palette that the user names."""
    if options.palette is None:
        return copy.font
    if copy.font.kind is not FontKind.GAF:
        raise OniError("--palette has no effect on a .fnt, which has no colours; leave it out")
    return copy.font._replace(palette=read_palette(options.palette))


def _remark_on_colours(font: Font, options: Namespace) -> None:
    if font.kind is FontKind.GAF and options.fg != _colour(_INK):
        warn("--fg has no effect on a GAF font, which has its own colours")
    if font.kind is FontKind.GAF and not font.palette:
        warn(f"{GREYS_NOTE}; {Remedy.NAME_PALETTE}")


def _info(options: Namespace) -> Status:
    """One line for each font."""
    errors: list[OniError] = []
    records = []
    for path in options.font:
        with collecting(errors):
            records.append(fnt_facts.summary(path, _open(path, options)[1].stored))
    if not options.json:
        for record in records:
            say(fnt_facts.INFO_LINE.format_map(record))
    elif records:
        say_json(records)
    return finish(errors)


def _describe(options: Namespace) -> Status:
    """A font's header, widths, ranges and placeholders."""
    _, copy = _open(options.font, options, with_warnings=False)
    if options.json:
        say_json(fnt_facts.description(options.font, copy.stored))
        return Status.FINE
    for line in fnt_facts.described(options.font, copy.stored):
        say(line)
    for line in fnt_facts.glyph_list(copy.font) if options.list else ():
        say(line)
    return Status.FINE


def _put(picture: "Pixels", options: Namespace, source: TaSource, cell_width: int = 1) -> None:
    if options.output is None and sys.stdout.isatty():
        from tui.cli.pictures import PicturePrinter

        PicturePrinter(options.graphics).draw(picture, cell_width)
    else:
        write_file(options.output or STANDARD_OUTPUT, png(picture), source, options.force)


def _sheet(options: Namespace) -> Status:
    """Every glyph, in 16 x 16 cells."""
    from oni.ta.sheets import ta_sheet

    source, copy = _open(options.font, options)
    font = _in_colour(copy, options)
    sheet = ta_sheet(font, options.fg, options.bg)
    _put(sheet, options, source, sheet.shape[1] // 16)
    _remark_on_colours(font, options)
    return Status.FINE


def _render(options: Namespace) -> Status:
    """One line of text."""
    from oni.ta.sheets import ta_line

    source, copy = _open(options.font, options)
    font = _in_colour(copy, options)
    page = options.codepage or source.options.page_of(source.language).codec
    data, encoding, outside = encode_argument(options.text, page)
    verdict = check_glyphs(font, data, encoding)
    _put(ta_line(font, verdict.line.data, options.fg, options.bg), options, source)
    _remark_on_colours(font, options)
    for complaint in [f"{encoding.lacks(each)}, so it becomes ?" for each in outside]:
        warn(complaint)
    if outside and (other := page_with(options.text)):
        warn(f"{other} has every letter of the text; try --codepage {other}")
    for complaint in verdict.complaints:
        warn(complaint)
    return Status.FINE


def _dump(options: Namespace) -> Status:
    """A PNG for each glyph, named by its byte."""
    from oni.ta.glyph_pngs.dump import glyph_pngs

    source, copy = _open(options.font, options)
    font = _in_colour(copy, options)
    pngs = glyph_pngs(font, options.fg, options.bg)
    write_files({options.output / name: pngs[name] for name in pngs}, [source], options.force)
    _remark_on_colours(font, options)
    if font.kind is FontKind.GAF and options.bg:
        warn("--bg has no effect on a GAF font's glyphs, whose background stays transparent")
    return Status.FINE


def _build(options: Namespace) -> Status:
    """A font with the glyphs in a folder added or replaced."""
    from oni.ta.glyph_pngs.build import build_font

    source, copy = _open(options.font, options)
    target, suffix = options.output, f".{copy.font.kind.value.lower()}"
    if target.suffix.lower() in {".fnt", ".gaf", ".png", ".bdf"} - {suffix}:
        raise OniError.at(target, f"the new font is a {suffix} like the old one; name it so")
    errors: list[OniError] = []
    if built := build_font(copy.stored, _in_colour(copy, options), options.glyphs, errors):
        write_file(target, built.data, source, options.force, suffix)
        for note in built.notes:
            warn(note)
        changes = {"added": built.added, "replaced": built.replaced}
        done = [f"{verb} {fnt_facts.listed(codes)}" for verb, codes in changes.items() if codes]
        warn(f"wrote {target}: {'; '.join(done) or 'no glyph has changed'}")
    return finish(errors)
