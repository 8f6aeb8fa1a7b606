"""Write what an address holds to a file, in the format of the file's extension.

  .png  a picture, a font's sheet, a glyph, a page, a dialog, a text or the HUD help
  .bdf  a font of either game, thresholded to one bit; --codepage names a TA font's charset
  .txt  subtitles, as OniSplit imports them; with --release, UTF-8 is converted to its encoding

example:
  oniscope export ~/Oni TSFFTahoma --size 10 --style 1 -o tahoma.bdf
"""

from argparse import Namespace

from oni.errors import OniError
from oni.export import export
from oni.export.bdf import bdf_note
from oni.export.subtitles import encoding_note
from oni.fonts.model import FontKind
from oni.fonts.palette import GREYS_NOTE
from oni.query.locate import font_at, target_at
from oni.ta.install import TaSource
from oni.templates.subtitles import Subtitles
from oni.texts import texts_of
from tui.cli.options import Parser, any_source
from tui.cli.output import Status, warn, write_file
from tui.cli.remarks import advise_encoding


def configure(parser: Parser) -> None:
    parser.add_source(reads_ta_text=True)
    parser.add_argument(
        "address", nargs="?", metavar="ADDRESS", help="can be left out if SOURCE is one loose file"
    )
    parser.add_font("picks a family's font", "default: 0")
    parser.add_output("the file to write", required=True)


def run(options: Namespace) -> Status:
    source, target = any_source(options), options.output
    address = options.address or source.sole_address
    if address is None:
        raise OniError("ADDRESS is required; see oniscope export --help")
    suffix, choice = target.suffix.lower(), (options.size, options.style)
    is_ta = source.ta and (not source.oni or source.ta.may_hold(address))
    if options.codepage and is_ta and suffix != ".bdf":
        raise OniError("--codepage has no effect on a TA font's picture; leave it out")
    encoding = source.settings.ta_code_page
    data = export(source, address, target, source.release, options.size, options.style, encoding)
    write_file(target, data, source, options.force)
    if is_ta and source.ta and source.settings.language:
        _name_the_languages_copy(source.ta, address)
    if suffix == ".bdf":
        warn(bdf_note(font_at(source, address, *choice)[1]))
    elif is_ta:
        font = target_at(source, address).font
        if font and font.kind is FontKind.GAF and not font.palette:
            warn(GREYS_NOTE)
    elif suffix == ".png" and source.oni:
        texts = texts_of(source.oni.locate(address)[0], [])
        advise_encoding(source.oni, source.release, (text.data for text in texts))
    elif source.oni and (
        note := encoding_note(source.oni.locate(address)[0].read(Subtitles), source.release)
    ):
        warn(note if source.release.stated else f"{note}; to convert it, give --release")
    return Status.FINE


def _name_the_languages_copy(source: TaSource, address: str) -> None:
    """Say if the language has a copy of its own, since an address names only one file."""
    copy, _ = source.locate(address)
    used = source.order.in_place_of(copy, source.language)
    if used and used is not copy and used.game_path.language:
        warn(f"this is {copy.address}; for {source.language}'s own copy, export {used.address}")
