"""Everything that the library can do with a source. Each step may raise only an OniError."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from oni import OniError
from oni.encoding.code_pages import code_page
from oni.encoding.releases import DEFAULT_RELEASE
from oni.export import export
from oni.export.pictures import picture_at
from oni.export.report import Heading, html_report
from oni.export.tables import table
from oni.opening import Source
from oni.opening.watch import Watcher
from oni.packaging.package import Build
from oni.query.describe import anatomy, describe, standing
from oni.query.locate import target_at
from oni.query.references.unused import Unused
from oni.query.search import SearchIndex
from oni.query.usage import owner_of, uses
from oni.source.oni import OniSource
from oni.source.packages import Platform
from oni.ta.glyph_check import check_glyphs
from oni.ta.glyph_pngs.build import build_font
from oni.ta.glyph_pngs.dump import glyph_pngs
from oni.ta.sheets import ta_line
from oni.ta.texts import ta_texts
from oni.templates.places import Place
from oni.texts import all_texts
from oni.texts.lookup import look_up
from oni.typeset.draw import draw_panels, draw_text
from oni.typeset.panels import set_alone
from oni.typeset.pixel_types import PixelType
from oni.verify.check import check_lines, first_departure
from oni.verify.diff import diff, shown
from oni.verify.dump import raw_dump
from oni.verify.lint import lint, lint_typed
from oni.verify.streams import KINDS, stream
from tests.support import over
from tui.request import Request

MOST_SUBJECTS = 100  # a damaged count can list thousands, all alike


def attempt(step, *arguments):
    with suppress(OniError):
        return step(*arguments)


def subjects(source):
    if not isinstance(source, OniSource):
        return attempt(list, islice(source.copies([]), MOST_SUBJECTS)) or []
    found = []
    for file in source.files:
        with suppress(OniError):
            found += islice(file.descriptors_of(), MOST_SUBJECTS)
    return found


def addresses(source):
    """Of every subject, and of the fonts, glyphs and texts under them."""
    found = []
    for subject in subjects(source):
        with suppress(OniError):
            found.append(address := subject.address)
            if not isinstance(source, OniSource):
                found.append(f"{address}/0xF0")
                found.append(f"{address}/0x48")
            elif subject.tag == "TSFF":
                found += [f"{address}/{part}" for part in ("7.0", "10.1/0x61", "10.1/0x8161")]
            elif subject.tag == "TxtC":
                found += [f"{address}/2", f"{address}/1/main"]
    return found + [text.address for text in texts_in(source)[:MOST_SUBJECTS]]


def texts_in(source):
    return all_texts(source.files, []) if isinstance(source, OniSource) else ta_texts(source, [])


def listing(source, _, release):
    for subject in subjects(source):
        if isinstance(source, OniSource):
            attempt(standing, subject)
            attempt(owner_of, subject)
            subject.file.tag_counts()
        else:
            attempt(source.status, subject)
        with suppress(OniError):
            parts = anatomy(subject)
            for span in parts.spans:
                assert span.offset + span.size <= len(parts.data)
                describe(span, release.encoding)
    attempt(getattr, source, "sole_address")
    Watcher().cover([Source.of(source)])


def unpacking(source, _, release):
    """What only a mod has: packages, files that hold no instances, and a second platform."""
    if not isinstance(source, OniSource):
        return
    for package in source.plan.packages:
        with suppress(OniError):
            _ = package.shown(package.info), package.numbers("DependsOn"), package.is_addon
        attempt(target_at, Source.of(source), package.address)
    for extra in source.other_files.listed[:MOST_SUBJECTS]:
        attempt(source.other_files.status, extra)
        attempt(anatomy, extra)
        attempt(target_at, Source.of(source), extra.address)
    if source.has_platforms:
        texts_in(source.on(Platform.MAC))


def locating(source, _, release):
    for address in addresses(source):
        with suppress(OniError):
            target = target_at(Source.of(source), address)
            _ = target.entries, target.glyph, target.font and target.font.crc
    texts = texts_in(source)
    table(texts, release, ",")
    for hit in SearchIndex.of(Source.of(source), texts, release).search("t"):
        attempt(hit)
    if isinstance(source, OniSource):
        uses(source.files)
        attempt(Unused, source, texts)
        attempt(source.family)
        attempt(lambda: look_up(source, b"c01_01_01", sound=True))


def drawing(source, _, release):
    for address in addresses(source):
        attempt(picture_at, Source.of(source), address, release, 10, 1)


def typing(source, _, release):
    text = b"ab [r.a\x81a] \xf0\xf1 GHI " * 3
    if not isinstance(source, OniSource):
        for copy in subjects(source):
            with suppress(OniError):
                _ = check_glyphs(copy.font, text, code_page("1250")).complaints
                ta_line(copy.font, text)
        return
    for place in Place:
        with suppress(OniError):
            box = source.stage.box(place)
            lint_typed(text, box, release)
            panels = set_alone(text, box, release, middle=True)
            draw_panels(panels, source.colours)
            draw_text(panels[0], 20, source.colours, PixelType.ARGB4444)


def exporting(source, _, release):
    for address in addresses(source):
        for name in ["a.bdf", "a.txt", *["a.png"] * ("TXMP" in address or ".fnt" in address)]:
            attempt(export, Source.of(source), address, Path(name), release, 10, 1)


def building(source, _, release):
    """Whatever opens can be dumped, and is built again with the same glyphs."""
    if isinstance(source, OniSource) and source.plan.drafting:
        attempt(lambda: Build(source, release).contents())
    for copy in subjects(source) if not isinstance(source, OniSource) else ():
        if font := attempt(getattr, copy, "font"):
            attempt(glyph_pngs, font)
            if built := attempt(build_font, copy.stored, font, None, []):
                again = type(copy.stored)(built.data, "again").font.glyphs
                assert all(again[code].crc == glyph.crc for code, glyph in font.glyphs.items())


def checking(source, _, release):
    if isinstance(source, OniSource):
        attempt(check_lines, source)
        for kind in KINDS:
            with suppress(OniError):
                hashed = stream(source, kind)
                first_departure(hashed, hashed.data[:-3])
        for level in source.levels:
            attempt(list, raw_dump(level))


def linting(source, _, release):
    if report := attempt(lint, source, release):
        _ = [str(finding) for finding in report.findings]


def reporting(source, _, release):
    if report := attempt(lint, source, release):
        attempt(html_report, Source.of(source), report, Heading("", False, ""))


def comparing(source, sound, release):
    for a, b in (sound, source), (source, sound):
        if result := attempt(diff, a, b):
            for change in result.changes:
                shown(change.before, release.encoding)
                shown(change.after, release.encoding)


STEPS = listing, unpacking, locating, drawing, typing, exporting, checking, linting, comparing
STEPS += building, reporting


def opened(path, game, release=DEFAULT_RELEASE, all_sources=False):
    """No sample holds both games."""
    (source,) = Request([path], over(game, release=release, draft=all_sources)).open()
    return source.oni or source.ta


def exercise(path, sound, game, release, steps=STEPS, all_sources=False):
    """`sound` is the open source that the damaged one at `path` was made from."""
    if source := attempt(opened, path, game, release, all_sources):
        for step in steps:
            step(source, sound, release)
