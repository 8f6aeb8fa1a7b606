"""Set a page, a dialog or any drawn text in its box, and say how it fits.

examples:
  oniscope page MyMod TxtClevel_1a --page 2 --game ~/Oni -o page.png
  oniscope page MyMod WMDDdialog_options --game ~/Oni -o options.png
"""

from argparse import Namespace
from typing import TYPE_CHECKING

from oni import templates
from oni.container.instance import Instance
from oni.encoding.releases import Release
from oni.query.locate import page_at, pages_of, target_in
from oni.query.showing import Showing, showing
from oni.query.usage import shown_page
from oni.source.oni import OniSource
from oni.templates.pages import Document
from oni.templates.places import Place
from oni.typeset.ink import past_edges
from oni.typeset.labels import LabelFit, label_fits
from oni.typeset.panels import Panel, absent_image, set_page
from tui.cli.layout import line_table
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, say, say_json, say_table, warn, write_file
from tui.cli.pictures import printer_for_extras
from tui.cli.remarks import advise_encoding
from tui.remedies import with_flags

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


def configure(parser: Parser) -> None:
    parser.add_source()
    parser.add_argument(
        "address", metavar="ADDRESS", help="a text, or a console, dialog or other owner"
    )
    parser.add_argument("--page", metavar="N", help="from 1 (default: the address's, or 1)")
    parser.add_json()
    parser.add_graphics()
    parser.add_output("also draw it as a PNG")


def run(options: Namespace) -> Status:
    source, release = oni_source(options)
    instance, parts = source.locate(options.address)
    instance = instance if instance.has_data else instance.in_use or instance
    if options.page or isinstance(templates.read(instance), Document):
        number, page = page_at(instance, options.page or (parts[0] if parts else "1"))
        owner, number = (instance, number) if instance.name else shown_page(instance, page)
        pages, note = len(pages_of(owner)), absent_image(page)
        if not options.page:
            note = _note_on_moves(source, instance, parts) or note
        heading = f"{owner.address}, page {number} of {pages}"
        shown = Showing(
            f"{owner.address}/{number}", set_page(page, owner.tag, source.stage, release)
        )
    else:
        shown = showing(instance, parts, source.stage, release)
        pages, note, heading = 1, None, shown.address
    panels = shown.panels
    if options.output:
        from oni.typeset.png import png

        write_file(options.output, png(_picture(shown, source)), source, options.force)
        warn(f"code colours: {source.colours.origin}")
    if options.json:
        records = [_record(panel, release) for panel in panels]
        say_json({"address": shown.address, "pages": pages, "parts": records})
    elif str(options.output) != "-":
        say(heading)
        for panel in panels:
            _print(panel, release)
    if release.has_glyphs and (printer := printer_for_extras(options)):
        printer.draw(_picture(shown, source))
    notes = [panel.verdict for panel in panels if panel.doubt] or [note or ""]
    for note in dict.fromkeys(filter(None, notes)):
        warn(note)
    advise_encoding(source, release, (block.layout.data for p in panels for block in p.blocks))
    return Status.FINE


def _note_on_moves(source: OniSource, owner: Instance, parts: list[str]) -> str | None:
    """Say where a PO's breaks have put the string of this address. Raise if there is none."""
    part, moves = "/".join(parts), source.stack.moves_in(owner.file)
    if part in moves.origins.values() and (places := moves.places_of(part)) != [part]:
        return f"the original's {part} is built as {', '.join(places)}"
    target_in(owner, parts)
    return None


def _picture(shown: Showing, source: OniSource) -> "Pixels":
    from oni.export.pictures import picture_of

    return picture_of(shown, source.colours)


def _labels(panel: Panel) -> dict[int, LabelFit]:
    return label_fits(panel) if panel.box.place is Place.HUD and not panel.doubt else {}


def _record(panel: Panel, release: Release) -> dict[str, object]:
    record: dict[str, object] = {
        "part": panel.name,
        "box": [panel.box.width, panel.box.height],
        "height": panel.height if release.has_glyphs else None,
        "overflow": None if panel.doubt else panel.overflow,
    }
    if panel.fit:
        record |= {"cut": bool(panel.overflow), "wraps": panel.wraps, "verdict": panel.verdict}
    if fits := _labels(panel):
        record["overflow"] = max(
            (px for fit in fits.values() for px in fit.excess.values()), default=0
        )
        record["labels"] = [
            {"label": number, "cut": bool(fit.excess), "overlaps": list(fit.shared)}
            for number, fit in fits.items()
        ]
    return {**record, "fit_unknown": with_flags(panel.doubt)} if panel.doubt else record


def _print(panel: Panel, release: Release) -> None:
    remarks = {number: _remark(fit) for number, fit in _labels(panel).items()}
    clear = f"{sum(not each for each in remarks.values())} of {len(remarks)} labels are clear"
    verdict = clear if remarks else with_flags(panel.verdict)
    say(f"{panel.name}: box {panel.box.width}x{panel.box.height}; {verdict}")
    rows = []
    for block in panel.blocks:
        labels = [f"{block.number:3}", block.layout.font.name]
        if not release.has_glyphs:
            rows.append([*labels, release.encoding.show(block.layout.data)])
            continue
        for index, (width, text, _) in enumerate(line_table(block.layout, release.encoding)):
            is_cut = panel.is_past_the_box(block, index)
            remark = "past the box" if is_cut else remarks.get(block.number, "")
            rows.append([*labels, width, text, remark])
            labels = ["", ""]
    say_table(rows)


def _remark(fit: LabelFit) -> str:
    faults = past_edges(fit.excess), *(f"overlaps {number}" for number in fit.shared)
    return "; ".join(filter(None, faults))
