"""Subtitle sources: one `key=text` a line. OniSplit stores their bytes as they are."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from functools import cached_property
from itertools import accumulate
from struct import pack
from typing import NamedTuple

from oni.base import limits
from oni.base.caching import remembered
from oni.container.instance import FileKind
from oni.container.loose import with_tag
from oni.container.write import Part, created
from oni.drafts.draft import Compiled, Draft, check_marks, encoded
from oni.drafts.problems import EncodeProblem
from oni.errors import UnsupportedError
from oni.templates.subtitles import Subtitles


class SourceLine(NamedTuple):
    """One line of a subtitle source, without its line break."""

    number: int
    text: bytes
    is_ended: bool

    @property
    def is_entry(self) -> bool:
        """Whether the line has a key and an `=`. OniSplit drops any other line."""
        return self.text.find(b"=") > 0


def table_bytes(name: str, entries: list[tuple[bytes, bytes]], original: bytes = b"") -> bytes:
    """Return a `.oni` with a table of keys and texts, keeping `original`'s unknown fields."""
    stored = [b"%s\0%s\0" % entry for entry in entries]
    offsets = list(accumulate(map(len, stored), initial=0))[:-1]
    fields = pack(f"<16s4xI{len(offsets)}I", original, len(offsets), *offsets)
    table = Part(Subtitles.TAG, name, fields)
    table.raw[Subtitles.raw_offset.offset] = b"".join(stored)
    return created([table])


class SubtitleSource(Draft):
    """A `.txt` file that stands for one table of subtitles or messages."""

    KIND = FileKind.SUBTITLES

    @cached_property
    def name(self) -> str:
        return with_tag(Subtitles.TAG, self.stem)

    @property
    def claimed_tag(self) -> str:
        return Subtitles.TAG

    @remembered
    def lines(self) -> list[SourceLine]:
        data = self.opened.whole(limits.SUBTITLE_BYTES)
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data:
            encoding = "UTF-8" if self.release else "the release's encoding"
            problem = f"UTF-16 or binary; save it as plain text in {encoding}"
            raise UnsupportedError.at(self.path, problem)
        texts = data.removeprefix(BOM_UTF8).splitlines()
        limits.SOURCE_LINES.check(len(texts), self.path)
        lines, ends = [], data.endswith((b"\r", b"\n"))
        for number, text in enumerate(texts, 1):
            limits.SOURCE_LINE.check(len(text), self.path, number)
            lines.append(SourceLine(number, text, ends or number < len(texts)))
        return lines

    def _written(self) -> str:
        """Return the text if the file is UTF-8. Any other is already encoded, and gives ""."""
        try:
            return b"\n".join(line.text for line in self.lines).decode()
        except UnicodeDecodeError:
            return ""

    def compile(self) -> Compiled:
        lines = [line for line in self.lines if line.is_entry]
        texts: list[bytes] = [line.text for line in lines]
        encode_problems: list[EncodeProblem] = []
        if self.release and (written := self.written):
            check_marks(written, self.path)
            texts = [
                encoded(x.text.decode(), self.release, x.number, encode_problems) for x in lines
            ]
        entries = [text.partition(b"=")[::2] for text in texts]
        numbers = {(0, position): line.number for position, line in enumerate(lines)}
        return Compiled(table_bytes(self.name, entries), numbers, encode_problems)

    @property
    def skipped(self) -> str | None:
        """A note on the lines that have text but are not entries, or None if there are none."""
        lost = [line for line in self.lines if line.text.strip(b" \t=") and not line.is_entry]
        if not lost:
            return None
        more = f" (and {len(lost) - 1:,} more)" if lost[1:] else ""
        lack = "key" if b"=" in lost[0].text else "="
        return f"line {lost[0].number}{more} has no {lack}, so it is part of no entry; see lint"
