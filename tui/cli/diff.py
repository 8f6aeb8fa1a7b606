"""Show what B changes in A, matched by name and position.

The status is 1 if they differ, and 3 if no difference was found but a file was not compared.

examples:
  oniscope diff ~/Oni MyMod
  oniscope diff ~/Oni MyTranslation --untranslated
  oniscope diff old.fnt new.fnt
  oniscope diff ~/Oni ~/Oni --fonts TSFFTahoma/10.0 TSFFTahoma/10.1
"""

from argparse import Namespace
from collections.abc import Iterable

from oni.encoding.code_pages import Encoding
from oni.encoding.releases import code_bytes
from oni.errors import OniError
from oni.fonts.model import Glyph, code_label
from oni.opening.settings import user_path
from oni.query.locate import font_at
from oni.verify.diff import Change, ChangeKind, Diff, NamedFont, diff, shown
from tui.cli.options import SOURCE_HELP, Parser, open_sources
from tui.cli.output import Status, finish, say, say_json, warn
from tui.cli.progress import showing_progress
from tui.cli.remarks import name_skipped_lines, name_uncompared
from tui.request import release_of

_GLYPHS_NAMED = 16


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("a", type=user_path, metavar="A", help=SOURCE_HELP)
    add("b", type=user_path, metavar="B")
    parser.add_context(reads_ta_text=True)
    add("--untranslated", action="store_true", help="list the texts that stay as they were")
    add("--all", action="store_true", help="also list what a mod or a single file leaves out")
    add("--fonts", nargs=2, metavar=("IN_A", "IN_B"), help="compare the fonts at two addresses")
    add("--brief", action="store_true", help="do not draw glyphs")
    parser.add_json()


def run(options: Namespace) -> Status:
    if options.fonts and (options.all or options.untranslated):
        raise OniError("--all and --untranslated have no effect with --fonts; leave them out")
    sources = open_sources(options, options.a, options.b)
    if options.untranslated and not any(source.oni for source in sources):
        mend = "text --language WORD lists what a language has"
        raise OniError(f"--untranslated is not offered for Total Annihilation's texts; {mend}")
    have_texts = (each.ta.has_texts for each in sources if each.ta)
    if (
        sources[0].ta
        and options.codepage
        and not options.release
        and (options.fonts or not any(have_texts))
    ):
        raise OniError("--codepage has no effect on Total Annihilation's files here; leave it out")
    if options.fonts:
        result, found = Diff(), map(font_at, sources, options.fonts)
        in_a, in_b = (NamedFont(target.font_address, font) for target, font in found)
        result.compare(in_a, in_b)
    else:
        with showing_progress("comparing") as progress:
            result = diff(
                *sources, whole=options.all, instances_only=options.untranslated, progress=progress
            )
    changes = result.untranslated if options.untranslated else result.changes
    release = release_of(sources)
    # Two packages may have been built for different releases.
    old, new = ((x.release if x.settings.release else release).encoding for x in sources)
    encodings = {"-": old, "+": new, "=": new}
    if not options.json:
        for first, *others in _folded(changes):
            if others:
                _print_added_glyphs([first, *others], None if sources[1].ta else new)
            else:
                _print(first, encodings, with_glyphs=not options.brief)
    elif changes or not result.errors:
        say_json([_record(change, old, new) for change in changes])
    if not result.errors and (
        note := result.share_translated if options.untranslated else result.note
    ):
        warn(note)
    name_skipped_lines(*sources)
    for guess in dict.fromkeys(each.ta.over_game.gp3_guess for each in sources if each.ta):
        if guess and not options.fonts:
            warn(guess)
    name_uncompared(result)
    if advice := result.encoding_advice(release_of(sources[::-1])):
        warn(advice)
    if options.untranslated:
        return finish(result.errors, Status.FOUND if changes else Status.FINE)
    if result.differs:
        return finish(result.errors, Status.FOUND)
    return finish(result.errors, Status.NOT_CHECKED if result.uncompared else Status.FINE)


def _record(change: Change, old: Encoding, new: Encoding) -> dict[str, object]:
    record = {"change": change.kind, "address": change.address, "what": change.what}
    return {
        **record,
        "before": shown(change.before, old),
        "after": shown(change.after, new),
        **({"platform": change.platform} if change.platform else {}),
    }


def _folded(changes: list[Change]) -> Iterable[list[Change]]:
    """Return the changes each by itself, but with the glyphs that one font gains together."""
    groups: dict[object, list[Change]] = {}
    for index, change in enumerate(changes):
        is_added_glyph = change.is_of_glyph and change.kind is ChangeKind.ADDED
        font = change.address.rpartition("/")[0], change.platform
        groups.setdefault(font if is_added_glyph else index, []).append(change)
    return groups.values()


def _print_added_glyphs(changes: list[Change], encoding: Encoding | None) -> None:
    """Print one line, with the glyphs' characters if the encoding tells those, or else codes."""
    first, codes = changes[0], [x.after.code for x in changes if isinstance(x.after, Glyph)]
    names = [_name_of(code, encoding) for code in codes]
    names = sorted(names, key=lambda name: not name.isalpha())[:_GLYPHS_NAMED]
    more = f" and {len(codes) - _GLYPHS_NAMED:,} more" if codes[_GLYPHS_NAMED:] else ""
    subject = first._replace(what=f"{len(codes):,} glyphs").subject
    say(f"{first.kind} {subject}: {first.address.rpartition('/')[0]}: {' '.join(names)}{more}")


def _name_of(code: int, encoding: Encoding | None) -> str:
    character = encoding.show(code_bytes(code)) if encoding else ""
    return character if len(character.strip()) == 1 else code_label(code)


def _print(change: Change, encodings: dict[str, Encoding], *, with_glyphs: bool) -> None:
    say(f"{change.kind} {change.subject}: {change.address}")
    for sign, value in change.sides:
        say(f"  {sign} {shown(value, encodings[sign])}")
    if with_glyphs and isinstance(change.before, Glyph) and isinstance(change.after, Glyph):
        from tui.drawing.glyph import side_by_side
        from tui.drawing.rows import words

        for row in side_by_side(change.before, change.after):
            say(f"    {words(row)}".rstrip())
