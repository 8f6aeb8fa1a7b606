"""Building a font from an existing one and a folder of PNGs that add or replace glyphs."""

from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.errors import OniError, UnsupportedError
from oni.fonts.model import Font
from oni.ta.formats.fnt import Fnt
from oni.ta.formats.gaf import CAPITAL_I, FONT_FRAMES, Gaf
from oni.ta.formats.write import fnt_bytes, gaf_bytes
from oni.ta.glyph_pngs.drawings import read_drawings
from oni.ta.glyph_pngs.dump import file_name
from oni.ta.glyph_pngs.gaf_tracing import GafTracer
from oni.ta.glyph_pngs.tracing import FntTracer


class Built(NamedTuple):
    """The bytes of a new font, and how it differs from the old one."""

    data: bytes
    added: list[int]  # codes that had no glyph, or only the box
    replaced: list[int]
    notes: list[str]  # what was guessed, rounded or left out


def build_font(
    base: Fnt | Gaf, font: Font, folder: Path | None, errors: list[OniError]
) -> Built | None:
    """Return `base` with the folder's glyphs, or None if any was refused and added to `errors`.

    `font` is `base.font` with its palette.
    """
    notes: list[str] = []
    drawings = read_drawings(folder, font, errors, notes) if folder else {}
    tracer = FntTracer if isinstance(base, Fnt) else GafTracer
    changed = tracer(font, drawings, notes).changed_glyphs(errors)
    if errors:
        return None
    if isinstance(base, Fnt):
        data = fnt_bytes(base, changed, {code: str(drawings[code].path) for code in changed})
    else:
        if CAPITAL_I not in {*font.glyphs, *changed}:
            problem = f"the game places every glyph by the I; draw one as {file_name(CAPITAL_I)}"
            raise UnsupportedError.at(font.name, problem)
        if base.entry_count > 1 or base.entry.frame_count > FONT_FRAMES:
            read = f"the first {FONT_FRAMES} frames of its first entry"
            notes.append(f"{font.name}: only {read} are kept, as the game draws no others")
        data = gaf_bytes(base, changed)
        _require_readable(data)
    had = font.glyphs.keys() - font.placeholders
    return Built(data, sorted(changed.keys() - had), sorted(changed.keys() & had), notes)


def _require_readable(data: bytes) -> None:
    """Raise if the new GAF could not be opened again."""
    place = "the new font"
    limits.check_size(len(data), limits.FNT_BYTES, place)
    _ = Gaf(data, place).font
