"""Adding to a font family the letters that new texts need. Its own glyphs never change."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from oni.container.links import Link
from oni.container.write import Part, exported
from oni.drafts.draft import Faces
from oni.encoding.releases import RELEASES, Release
from oni.errors import DamagedError
from oni.fonts import shapes
from oni.fonts.model import BOLD, ITALIC, PLAIN, Font, Glyph, code_label
from oni.fonts.recognition import Lettering
from oni.templates.fonts import Family, GlyphArray, Slot, StoredFont
from oni.translation.copies import InstanceCopy

if TYPE_CHECKING:
    from oni.fonts.truetype import Face, Pen

_EUROPE = RELEASES["europe"]  # which reaches every slot of a Mac Roman font
_WORD = 4
_SHORT_UTF8 = range(
    0xA0, 0x800
)  # the letters of every one-byte code page of Europe are among these
_SIGNS = "signs"


class Extension(NamedTuple):
    """An extended family, with the characters that were copied, drawn or left missing.

    Each character is listed once: as missing if any font lacks it, or else as drawn if it was drawn
    for any.
    """

    data: bytes | None = None  # the family's .oni, or None if nothing was added
    copied: str = ""
    drawn: str = ""
    missing: str = ""  # with those that the release has no byte for
    added: str = ""  # to any font, even if another still lacks it


def with_whole_alphabets(characters: Iterable[str], release: Release) -> str:
    """Return characters along with all others of their alphabets that the release can reach.

    Only one package's family is installed, so it must also serve the texts of another package.
    """
    alphabets = set(map(_alphabet_of, characters := set(characters))) - {None}
    if alphabets:
        alphabets.add(_SIGNS)
    others = (x for x in map(chr, _SHORT_UTF8) if _alphabet_of(x) in alphabets)
    return "".join(sorted(characters.union(x for x in others if release.code_of(x) is not None)))


def _alphabet_of(character: str) -> str | None:
    """Return the first word of a letter's name, such as LATIN. Latin-1's signs are one more."""
    if character.isascii() or unicodedata.normalize("NFC", character) != character:
        return None
    if character <= "\xbf":
        return _SIGNS if character != "\xad" else None
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else None


def _opened(faces: Faces) -> dict[int, Face]:
    """Open the typefaces that were given, and return them by style."""
    if not any(faces):
        return {}
    from oni.fonts.truetype import Face  # Pillow is slow to import

    styled = zip((PLAIN, BOLD, ITALIC), faces, strict=True)
    return {style: Face(path) for style, path in styled if path}


def extend(family: Family, characters: str, release: Release, faces: Faces) -> Extension:
    """Fill the empty slots that these characters need, in each of the family's fonts."""
    opened = _opened(faces)
    if not release.has_glyphs:
        return Extension()
    family.require_whole()
    codes = {each: release.code_of(each) for each in release.encoding.normalised(characters)}
    wanted = {each: code for each, code in sorted(codes.items()) if code is not None}
    copied, drawn, missing = set[str](), set[str](), codes.keys() - wanted.keys()
    copy = None
    for link in family.font_links:
        if (stored := link.follow()) is None:
            continue
        font, added = stored.font, []
        lettering = Lettering(font)
        empty = {each: code for each, code in wanted.items() if code not in font.glyphs}
        pens = _pens(font, opened) if empty else []
        for character, code in empty.items():
            if code > 0xFF and (own := _unreachable_glyph(lettering, character)):
                added.append(own._replace(code=code))
                copied.add(character)
            elif pen := _pen_for(character, pens):
                added.append(pen.draw(character, code))
                drawn.add(character)
            else:
                missing.add(character)
        if added:
            copy = copy or InstanceCopy(family.origin)
            _add(added, stored, link, copy)
    named = copied - drawn - missing, drawn - missing, missing, copied | drawn
    data = exported(copy.main) if copy else None
    return Extension(data, *("".join(sorted(each)) for each in named))


def _unreachable_glyph(lettering: Lettering, character: str) -> Glyph | None:
    """Return the font's glyph for a character from its Mac Roman slot, if it has a good one."""
    code = _EUROPE.code_of(character)
    if code is None or lettering.lack(character, _EUROPE) or lettering.is_unlike(code, character):
        return None
    glyph = lettering.font.glyphs[code]
    return None if shapes.is_blank(glyph) and not character.isspace() else glyph


def _pens(font: Font, faces: dict[int, Face]) -> list[Pen]:
    """Return the pens that can draw for a font: that of its own style first, then the plain one."""
    if not faces:
        return []
    from oni.fonts.truetype import Pen

    styles = dict.fromkeys((font.style, PLAIN))
    return [Pen(faces[style], font) for style in styles if style in faces]


def _pen_for(character: str, pens: Iterable[Pen]) -> Pen | None:
    if unicodedata.category(character) == "Cc":  # some faces have pictures of them
        return None
    return next((pen for pen in pens if pen.face.has(character)), None)


def _add(
    glyphs: list[Glyph], stored: StoredFont, link: Link[StoredFont], copy: InstanceCopy
) -> None:
    """Add glyphs to the copy of a font.

    Their bitmaps go after the font's own. Each glyph array that changes is copied first, since
    other fonts may share it.
    """
    for code, reason in stored.font.bad_glyphs.items():  # it could show the new pixels
        problem = f"glyph {code_label(code)}: {reason}; import the font again"
        raise DamagedError.at(str(stored.origin), problem)
    bitmaps, slots = bytearray(), defaultdict[int, dict[int, bytes]](dict)
    for glyph in glyphs:
        high, low = divmod(glyph.code, 256)
        word = stored.words + len(bitmaps) // _WORD
        slots[high][low] = Slot.packing().pack(glyph.code, *glyph.metrics, word, 0)
        bitmaps += glyph.bitmap + bytes(-len(glyph.bitmap) % _WORD)
    for high, filled in slots.items():
        array = _own_array(link, stored.arrays[high], copy)
        for low, slot in filled.items():
            array.write(low * Slot.SIZE, slot[: Slot.run_time.offset])
    font = copy.part_at([link])
    words = stored.words + len(bitmaps) // _WORD
    font.write(StoredFont.words.offset, words.to_bytes(StoredFont.words.size, "little"))
    font.write(StoredFont.SIZE + _WORD * stored.words, bytes(bitmaps))


def _own_array(font: Link[StoredFont], array: Link[GlyphArray], copy: InstanceCopy) -> Part:
    if array.target():
        return copy.part_at([font, array])
    new = Part(GlyphArray.TAG, fields=bytes(GlyphArray.SIZE))
    copy.part_at([font]).links[array.offset] = new
    return new
