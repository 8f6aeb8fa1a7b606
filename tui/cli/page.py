"""Set a page in its box, and say how many pixels are spare or over.

example:
  oniscope page MyMod TxtClevel_1a --page 2 --game ~/Oni -o page.png
"""

from argparse import Namespace

from oni.query.locate import page_at, pages_of
from oni.query.usage import shown_page
from oni.release import Release
from oni.typeset.panels import Panel, absent_image, set_page
from tui.cli.layout import line_table
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, say, say_json, say_table, warn, write_file
from tui.cli.pictures import easel_for_extras
from tui.cli.remarks import advise_encoding
from tui.remedies import with_flags


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_argument("address", metavar="ADDRESS", help="a console, or another owner of pages")
    parser.add_argument("--page", metavar="N", help="from 1 (default: the address's, or 1)")
    parser.add_json()
    parser.add_graphics()
    parser.add_output("also draw it as a PNG")


def run(options: Namespace) -> Status:
    source, release = oni_source(options), options.release
    instance, parts = source.locate(options.address)
    instance = instance if instance.has_data else instance.in_use or instance
    number, page = page_at(instance, options.page or (parts[0] if parts else "1"))
    owner, number = (instance, number) if instance.name else shown_page(instance, page)
    panels = set_page(page, owner.tag, source.stage, release)
    if options.output:
        from oni.export.png import png
        from oni.typeset.draw import draw_panels

        write_file(options.output, png(draw_panels(panels, source.colours)), source, options.force)
        warn(f"code colours: {source.colours.origin}")
    pages = len(pages_of(owner))
    if options.json:
        records = [_record(panel, release) for panel in panels]
        say_json({"address": f"{owner.address}/{number}", "pages": pages, "parts": records})
    elif str(options.output) != "-":
        say(f"{owner.address}, page {number} of {pages}")
        for panel in panels:
            _print(panel, release)
    if release.has_glyphs and (easel := easel_for_extras(options)):
        from oni.typeset.draw import draw_panels

        easel.draw(draw_panels(panels, source.colours))
    notes = [panel.verdict for panel in panels if panel.doubt] or [absent_image(page) or ""]
    for note in dict.fromkeys(filter(None, notes)):
        warn(note)
    advise_encoding(source, release, (block.layout.data for p in panels for block in p.blocks))
    return Status.FINE


def _record(panel: Panel, release: Release) -> dict[str, object]:
    record = {
        "part": panel.name,
        "box": [panel.box.width, panel.box.height],
        "height": panel.height if release.has_glyphs else None,
        "overflow": None if panel.doubt else panel.overflow,
    }
    return {**record, "fit_unknown": with_flags(panel.doubt)} if panel.doubt else {**record}


def _print(panel: Panel, release: Release) -> None:
    say(f"{panel.name}: box {panel.box.width}x{panel.box.height}; {with_flags(panel.verdict)}")
    rows = []
    for block in panel.blocks:
        labels = [f"{block.number:3}", block.layout.font.name]
        if not release.has_glyphs:
            rows.append([*labels, release.encoding.show(block.layout.data)])
            continue
        for index, (width, text, _) in enumerate(line_table(block.layout, release.encoding)):
            is_cut = panel.is_past_the_box(block, index)
            rows.append([*labels, width, text, "past the box" if is_cut else ""])
            labels = ["", ""]
    say_table(rows)
