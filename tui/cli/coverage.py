"""Say which characters each font lacks: of a text, or else of the source's own texts.

The status is 1 if any font lacks one, and else 3 if something could not be judged.

examples:
  oniscope coverage ~/Oni --text 'Zażółć gęślą jaźń' --release us-utf8
  oniscope coverage MyMod --game ~/Oni --release europe --codepage 1250
"""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import category

from oni.errors import OniError, Remedy
from oni.lettering import other_font_advice
from oni.query.coverage import (
    Coverage,
    Gaps,
    own_coverage,
    read_text,
    text_coverage,
    without_line_ends,
)
from oni.release import PAIRED_UTF8, Release
from tui.cli.options import Parser, oni_source
from tui.cli.output import Status, finish, flush, say_json, say_table, warn
from tui.cli.remarks import advise_encoding
from tui.wording import lacks_in_words, spelt


def configure(parser: Parser) -> None:
    parser.add_source()
    given = parser.add_mutually_exclusive_group()
    given.add_argument("--text", help="the characters to look for")
    given.add_argument("--text-file", type=Path, metavar="FILE", help="a file of them")
    parser.add_json()


def run(options: Namespace) -> Status:
    found = _coverage(options)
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
    for advice in _advice(found.fonts, options.release):
        warn(advice)
    if any(each.lacking for each in found.fonts):
        return finish(found.errors, Status.FOUND)
    return finish(found.errors, Status.NOT_CHECKED if found.doubts else Status.FINE)


def _coverage(options: Namespace) -> Coverage:
    source, text = oni_source(options), options.text
    if options.text_file:
        text, encoding = read_text(options.text_file, options.release)
        if encoding:
            warn(f"{options.text_file} is not UTF-8, so it was read as {encoding.title}")
    if text is None:
        found = own_coverage(source, options.release)
        advise_encoding(source, options.release, [each.missing.encode() for each in found.fonts])
        return found
    if not without_line_ends(text):
        raise OniError(f"{options.text_file or '--text'} has no characters to look for")
    if simplified := options.release.encoding.simplified(text):
        warn(f"looked for the ASCII forms of {' '.join(simplified)}, which are stored instead")
    return text_coverage(source, text, options.release)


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
