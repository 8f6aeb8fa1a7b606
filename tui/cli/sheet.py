"""Draw a font's first glyph array as OpenOni does.

example:
  oniscope sheet ~/Oni --size 14 --style 1 -o sheet.png
"""

from argparse import Namespace

from oni.errors import OniError
from oni.export.png import png
from oni.font import PLAIN, code_label
from oni.typeset.sheets import oni_sheet
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, warn, write_file


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_argument("--family", metavar="F", help="default: the one that the game uses")
    parser.add_font("required", "default: 0")
    parser.add_output("the PNG; - for standard output", required=True)


def run(options: Namespace) -> Status:
    if options.size is None:
        raise OniError("--size is required; see oniscope sheet --help")
    source = oni_source(options)
    font = source.family(options.family).member(options.size, options.style or PLAIN).font
    write_file(options.output, png(oni_sheet(font)), source, options.force)
    for code, fault in font.bad_glyphs.items():
        warn(f"glyph {code_label(code)} is left out: {fault}")
    return Status.FINE
