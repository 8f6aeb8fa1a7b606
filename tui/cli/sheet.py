"""Draw a font's first glyph array as OpenOni does.

example:
  oniscope sheet ~/Oni --size 14 --style 1 -o sheet.png
"""

import sys
from argparse import Namespace

from oni.errors import OniError
from oni.export.sheets import oni_sheet
from oni.fonts.model import PLAIN, code_label
from oni.ta.sheets import cell_size
from oni.typeset.png import png
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, warn, write_file
from tui.cli.pictures import PicturePrinter


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_argument("--family", metavar="F", help="default: the one that the game uses")
    parser.add_font("required", "default: 0")
    parser.add_output("the PNG; - for standard output. Without it, the terminal shows the sheet")
    parser.add_graphics()


def run(options: Namespace) -> Status:
    if options.size is None:
        raise OniError("--size is required; see oniscope sheet --help")
    if not (options.output or sys.stdout.isatty()):
        raise OniError("-o is required where the output is no terminal; see oniscope sheet --help")
    source, _ = oni_source(options)
    font = source.family(options.family).member(options.size, options.style or PLAIN).font
    if options.output:
        write_file(options.output, png(oni_sheet(font)), source, options.force)
    else:
        PicturePrinter(options.graphics).draw(oni_sheet(font), cell_size(font)[0])
    for code, fault in font.bad_glyphs.items():
        warn(f"glyph {code_label(code)} is left out: {fault}")
    return Status.FINE
