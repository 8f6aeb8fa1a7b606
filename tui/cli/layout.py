"""Lay a text out as the game would; by default as a console does (10 bold, 420 px, left).

examples:
  oniscope layout ~/Oni 'Press [c.the lever] to open the vents.' --width 120
  oniscope layout ~/Oni 'Will this message fit?' --box message -o message.png
"""

from argparse import Namespace
from typing import TYPE_CHECKING

from oni.encoding.code_pages import Encoding
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.oni import OniSource
from oni.typeset.boxes import PRESETS
from oni.typeset.layout import Align, Layout
from oni.typeset.panels import Panel
from oni.typeset.pixel_types import PixelType
from oni.verify.lint import lint_typed
from tui.cli.options import Parser, between, oni_source
from tui.cli.output import Status, say, say_json, say_table, warn, write_file
from tui.cli.pictures import printer_for_extras
from tui.layout_options import LayoutOptions

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


def configure(parser: Parser) -> None:
    parser.add_source()
    add = parser.add_argument
    add("text", metavar="TEXT", help="encoded for the release")
    add("--hex", action="store_true", help="TEXT is bytes in hex")
    add("--box", choices=list(map(str, PRESETS)), help="start from one of the game's boxes")
    add("--family", metavar="F", help="default: the one that the game uses")
    parser.add_font("default: 10", "default: 1")
    add("--width", type=between(0, 0x7FFF), metavar="N", help="of the box, in px")
    add("--height", type=between(0, 0x7FFF), metavar="N", help="of the box, in px")
    add("--align", choices=list(map(str, Align)))
    add("--middle", action="store_true", help="centre the lines vertically")
    add("--single-line", action="store_true", help="never break")
    add(
        "--pixel-type",
        type=str.upper,
        choices=list(PixelType.__members__),
        default="ARGB8888",
        metavar="TYPE",
        help="to blend the PNG in: %(choices)s (default: %(default)s)",
    )
    parser.add_json()
    parser.add_graphics()
    parser.add_output("also draw it as a PNG")


def run(options: Namespace) -> Status:
    source, release = oni_source(options)
    asked = LayoutOptions(*(getattr(options, name) for name in LayoutOptions._fields))
    data, box, has_height = _data(options, release), asked.box_in(source), asked.has_height
    panels = asked.set(data, source, release)
    if options.output:
        from oni.typeset.png import png

        picture = _picture(panels, source, options, has_height)
        write_file(options.output, png(picture), source, options.force)
        warn(f"code colours: {source.colours.origin}")
    if options.json:
        say_json(asked.record(panels))
    elif str(options.output) != "-":
        for panel in panels:
            _print(panel, release.encoding, has_height)
    if release.has_glyphs and (printer := printer_for_extras(options)):
        printer.draw(_picture(panels, source, options, has_height))
    if panels[0].doubt:
        warn(panels[0].verdict)
    for finding in lint_typed(data, box, release, single_line=options.single_line).findings:
        warn(f"{finding.rule}: {finding.message}")
    return Status.FINE


def _picture(
    panels: list[Panel], source: OniSource, options: Namespace, has_height: bool
) -> "Pixels":
    from oni.typeset.draw import draw_text, stacked

    pixel_type = PixelType[options.pixel_type]
    heights = (each.box.height if has_height else each.blocks[0].layout.height for each in panels)
    pairs = zip(panels, heights, strict=True)
    return stacked([draw_text(*pair, source.colours, pixel_type) for pair in pairs])


def _data(options: Namespace, release: Release) -> bytes:
    if not options.hex:
        return release.encoding.encode(options.text)
    try:
        data, end, rest = bytes.fromhex(options.text).partition(b"\0")
    except ValueError:
        raise OniError("with --hex, TEXT must be pairs of hex digits") from None
    if end and rest:
        warn(f"00 ends the text, so {len(rest)} bytes are not laid out")
    return data


def line_table(layout: Layout, encoding: Encoding) -> list[list[str]]:
    """Return each line's width, its text with its colour codes, and why it ends."""
    rows = []
    for line in layout.lines:
        runs = ((run.code, encoding.show(layout.bytes_of(run))) for run in line.runs)
        text = "".join(f"[{code}.{words}]" if code else words for code, words in runs)
        rows.append([f"{line.width:4} px", text, line.reason.value])
    return rows


def _print(panel: Panel, encoding: Encoding, has_height: bool) -> None:
    layout, box = panel.blocks[0].layout, panel.box
    font = f"{box.state.family_name} {layout.font.name}"
    fit = f"; {panel.verdict}" if has_height else ""
    say(f"{font}, line height {layout.font.line_height}, box {box.width} px, {box.align}{fit}")
    rows = line_table(layout, encoding)
    say_table([[f"{number:2}", *row] for number, row in enumerate(rows, 1)])
