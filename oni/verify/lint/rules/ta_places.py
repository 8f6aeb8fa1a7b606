"""Rules for Total Annihilation's fonts, and for files that lie where the game does not look."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from oni.errors import collecting
from oni.fonts.model import code_label
from oni.ta.file import TaFile
from oni.ta.formats.hpi import Archive
from oni.verify.lint.findings import WARNING, Finding, Location
from oni.verify.lint.registry import check
from oni.verify.lint.rules.files import NEVER_READ
from oni.verify.lint.rules.fonts import BAD_GLYPH
from oni.verify.lint.ta_subjects import (
    TaContext,
)


@check(BAD_GLYPH)
def glyphs_are_whole(file: TaFile, context: TaContext) -> Iterator[Finding]:
    for code, problem in file.font.bad_glyphs.items() if file.is_font else ():
        where = Location(file.address, code_label(code))
        yield context.finding(problem, "redraw it", at=where, severity=WARNING)


@check(NEVER_READ)
def loose_file_is_in_its_folder(file: TaFile, context: TaContext) -> Iterator[Finding]:
    source = context.source
    if file.archive or source.is_one_file or not source.order.is_misplaced(file, source.language):
        return
    folder = source.order.folder_for(file)
    is_beside = PurePosixPath(file.path.lower()).parent.parent == PurePosixPath(folder).parent
    if source.is_install or file.is_font or (is_beside and "/" in folder):
        yield context.finding("the game does not read it here", f"move it to {folder}/")
    else:  # it may be in its place within a mod that lies further down
        yield context.not_checked(f"it is not in {folder}/", "lint it or its mod alone")


@check(NEVER_READ)
def archive_of_texts_is_loaded(archive: Archive, context: TaContext) -> Iterator[Finding]:
    source = context.source
    if source.path.is_dir() and not source.only:
        with collecting([]):  # listing its files has said if it cannot be read
            texts = (file for file in source.packed(archive).values() if file.game_path.text_kind)
            if not archive.has_trailer and (first := next(texts, None)):
                problem = source.why_skipped(archive) or ""
                yield context.finding(problem, "pack it again", at=Location(first.address))
