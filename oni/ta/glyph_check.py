"""Whether a Total Annihilation font draws each character of a text as the text means it."""

import re
from typing import NamedTuple

from oni.encoding.code_pages import CP1252, Encoding
from oni.fonts.model import Font, code_label
from oni.ta.line import TaLine, complaints, lay_out_line
from oni.ta.slots import Drawn, mismatched_slots

NO_CODE_PAGE = "a font does not record its code page"
_BAR_IN_WORD = re.compile(rb"(?<=[A-Z])\xa6|\xa6(?=[A-Za-z])")


class GlyphCheck(NamedTuple):
    """The characters of a line that are missing, boxes, other letters, or in doubt."""

    line: TaLine
    page: Encoding
    wrong: dict[int, Drawn]  # the codes that draw as another character
    doubted: list[int]  # the codes whose pixels prove neither right nor wrong

    @property
    def missing(self) -> list[int]:
        return self.line.missing

    @property
    def boxes(self) -> list[int]:
        return self.line.placeholders

    def named(self, code: int) -> str:
        """Return a code as messages name it, such as `'é' (0xE9)`."""
        is_space = self.page.decode(bytes([code])) == "\xa0"
        name = "a no-break space" if is_space else f"'{self.page.show(bytes([code]))}'"
        return f"{name} ({code_label(code)})"

    def mistaken(self, code: int) -> str:
        """Return a message that says what a wrong code draws as."""
        letter, is_sure = self.wrong[code]
        shown = f"'{letter}'" if letter else "something else"
        return f"{self.named(code)} {'draws' if is_sure else 'probably draws'} as {shown}"

    @property
    def complaints(self) -> list[str]:
        """A message for each way in which the line will not, or may not, look as it was typed."""
        found = complaints(self.line, self.page)
        if self.wrong:
            found.append(f"wrong letters: {', '.join(map(self.mistaken, self.wrong))}")
        if self.doubted:
            found.append(
                f"{NO_CODE_PAGE}, so {', '.join(map(self.named, self.doubted))} may be wrong"
            )
        return found


def check_glyphs(font: Font, data: bytes, page: Encoding = CP1252) -> GlyphCheck:
    """Check a line of text in the code page `page` against a font."""
    line = lay_out_line(font, data)
    lost = {*line.missing, *line.placeholders}
    codes = [code for code in dict.fromkeys(line.data) if code > 0x7F and code not in lost]
    if not codes or page.codec == "ascii":  # raw bytes mean whatever they draw
        return GlyphCheck(line, page, {}, [])
    mismatched = mismatched_slots(tuple(font.glyphs.values()), page.codec)
    wrong = {code: drawn for code in codes if (drawn := mismatched.get(code))}
    return GlyphCheck(
        line, page, wrong, [code for code in codes if mismatched.get(code, True) is None]
    )


def without_borrowed_slots(data: bytes, page: Encoding) -> bytes:
    """Return a text without any ¦ that is part of a word.

    No word has a ¦, so it was typed on purpose, for the Á that the game's fonts keep in its slot.
    """
    return _BAR_IN_WORD.sub(b"", data) if page.decode(b"\xa6") == "¦" else data
