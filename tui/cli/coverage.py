"""Say which characters each font lacks: of a text, or else of the source's own texts.

The status is 1 if any font lacks one, and else 3 if something could not be judged.

examples:
  oniscope coverage ~/Oni --text 'Zażółć gęślą jaźń' --release us-utf8
  oniscope coverage MyMod --game ~/Oni --release europe --codepage 1250
  oniscope coverage ~/TA --text Não
"""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from unicodedata import category

from oni.encoding.code_pages import CP1252, PAIRED_UTF8
from oni.encoding.releases import RELEASES, Release
from oni.errors import OniError, Remedy
from oni.fonts.recognition import other_font_advice
from oni.opening import Source
from oni.query.coverage import (
    Coverage,
    Gaps,
    own_coverage,
    read_text,
    text_coverage,
    without_line_ends,
)
from oni.query.ta_coverage import add_ta_own, add_ta_text
from oni.source.oni import OniSource
from oni.ta.game import page_with
from oni.ta.glyph_check import NO_CODE_PAGE
from oni.ta.install import TaSource
from tui.cli.options import Parser, any_source, path_argument
from tui.cli.output import Status, finish, flush, say_json, say_table, warn
from tui.cli.remarks import advise_encoding, name_ta_choices
from tui.wording import lacks_in_words, spelt


def configure(parser: Parser) -> None:
    parser.add_source(reads_ta_text=True)
    given = parser.add_mutually_exclusive_group()
    given.add_argument("--text", help="the characters to look for")
    given.add_argument("--text-file", type=path_argument, metavar="FILE", help="a file of them")
    parser.add_json()


def run(options: Namespace) -> Status:
    source = any_source(options)
    text = _text(source, options)
    found = _oni_coverage(source.oni, text, source.release) if source.oni else Coverage()
    advice = list(_advice(found.fonts, source.release))
    if ta := source.ta:
        first = len(found.fonts)
        if text is None:
            add_ta_own(found, ta)
        else:
            add_ta_text(found, ta, text)
        advice += _ta_advice(found.fonts[first:], ta, text)
    if found.errors and not found.fonts:
        return finish(found.errors)
    if not (found.fonts or found.doubts):
        raise OniError.at(options.source, "holds no drawn text; give --text or --text-file")
    if options.json:
        say_json([each._asdict() for each in found.fonts])
    else:
        say_table([(each.address, lacks_in_words(each) or "has them all") for each in found.fonts])
    flush()
    for doubt in found.doubts:
        warn(f"not checked: {doubt}")
    for each in advice:
        warn(each)
    name_ta_choices(source)
    if any(each.lacking for each in found.fonts):
        return finish(found.errors, Status.FOUND)
    return finish(found.errors, Status.NOT_CHECKED if found.doubts else Status.FINE)


def _text(source: Source, options: Namespace) -> str | None:
    text: str | None = options.text
    if options.text_file:
        release = source.release
        if source.ta and not source.oni:
            page = source.ta.options.page_of(source.ta.language)
            release = RELEASES["europe"]._replace(encoding=page)  # a byte a character
        text, encoding = read_text(options.text_file, release)
        if encoding:
            warn(f"{options.text_file} is not UTF-8, so it was read as {encoding.title}")
    if text is not None and not without_line_ends(text):
        raise OniError(f"{options.text_file or '--text'} has no characters to look for")
    return text


def _oni_coverage(source: OniSource, text: str | None, release: Release) -> Coverage:
    if text is None:
        found = own_coverage(source, release)
        advise_encoding(source, release, [each.missing.encode() for each in found.fonts])
        return found
    if simplified := release.encoding.simplified(text):
        warn(f"looked for the ASCII forms of {' '.join(simplified)}, which are stored instead")
    return text_coverage(source, text, release)


def _ta_advice(fonts: Sequence[Gaps], source: TaSource, text: str | None) -> Iterator[str]:
    page = source.options.page_of(source.language)
    if no_byte := page.lacking(text or ""):
        mend = f"replace them, or {Remedy.NAME_CODE_PAGE}"
        if other := page_with(without_line_ends(text or "")):
            mend += f": {other} has them"
        yield f"{page.title} has no {spelt(no_byte)}; {mend}"
    if page.codec != CP1252.codec and fonts:
        yield f"{NO_CODE_PAGE}, so its letters were told by their pixels; see them with fnt sheet"
    if any(set("".join(each.lacking.values())) - set(no_byte) for each in fonts):
        yield "to draw letters into a font, see oniscope fnt dump and fnt build"


def _advice(fonts: Sequence[Gaps], release: Release) -> Iterator[str]:
    missing = dict.fromkeys("".join(each.missing for each in fonts))
    if no_byte := [each for each in missing if release.code_of(each) is None]:
        # Only what the other release can store is worth the change.
        helps = any(PAIRED_UTF8.type(each).data for each in no_byte)
        mend = f"replace them, or {Remedy.USE_UTF8}" if helps else "replace them"
        yield f"release {release.title} can draw no {spelt(no_byte)} in any font; {mend}"
    if any(category(each) != "Cc" for each in missing.keys() - no_byte):
        yield f"where a slot is empty, {Remedy.ADD_GLYPHS}"
    if any(each.boxes or each.wrong for each in fonts):
        yield f"a slot that is taken cannot be filled; {other_font_advice(release)}"
