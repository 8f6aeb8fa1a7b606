"""The thirteen check lines by which ports of the engine compare their readers."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.files import read_whole
from oni.base.progress import Progress, stepping
from oni.errors import UnsupportedError
from oni.fonts.model import best_match
from oni.source.oni import OniSource
from oni.templates.fonts import Family, StoredFont
from oni.templates.subtitles import MESSAGES, SUBTITLES, Subtitles
from oni.typeset.layout import signed_16
from oni.verify.fnv import FNV_START, fnv1a
from oni.verify.streams import KINDS, Stream, StreamLine, StreamSection, stream

_SAMPLE = b"The quick brown fox, Konoko!"
_PARTLY_PUBLISHED = " ..."
_RETAIL_SIZES = [7] * 9 + [9] + [10] * 2 + [12] * 2 + [14] * 7

# The US Windows CD v1.0, as OpenOni publishes it.
RETAIL = (
    "TSFF: families=1 fonts=15 glyphs=2730 hash=716a7765",
    "SUBT: arrays=2 entries=756 hash=3023d11c",
    "IGSt: strings=1213 hash=b0768056",
    "IGSA: arrays=309 strings=1213 hash=fd26ca2a",
    "IGPG: pages=212 hash=37f644de",
    "IGPA: arrays=70 pages=159 hash=0c9bee35",
    "IGHH: overlays=1 labels=13 hash=3dadba0e",
    "StNA: arrays=3 strings=327 hash=a993ace8",
    "widths: 7/1=147 7/0=123 7/2=123 14/1=289 14/0=256" + _PARTLY_PUBLISHED,
    "best: " + " ".join(f"{size}/{style}" for style in range(3) for size in _RETAIL_SIZES),
    "subtitles c01_01_01: Griffin:  Give me another reading.",
    "messages XWELCOME: [o.Basic movement training initiated.]",
    "all: hash=85c7502f",
)
RETAIL_CAVEAT = (
    "Retail is the US Windows CD v1.0: a mod, another release or missing levels are expected"
    " to differ from it."
)


_LOOKUPS = (
    (SUBTITLES, "c01_01_01", Subtitles.for_sound),
    (MESSAGES, "XWELCOME", Subtitles.for_message),
)


class CheckLine(NamedTuple):
    """One check line, with the values that it states."""

    text: str
    kind: str | None = None  # of the stream that it hashes, if it hashes one
    hash: int | None = None


def check_lines(source: OniSource, progress: Progress | None = None) -> list[str]:
    """Return a source's check lines as they are printed."""
    return [line.text for line in checks(source, progress)]


def checks(source: OniSource, progress: Progress | None = None) -> list[CheckLine]:
    """Return a source's check lines with their values.

    Bytes are decoded as Latin-1 whatever the release, as OpenOni does.
    """
    lines, source = [], source.reference_view
    for kind in stepping(list(KINDS), progress):
        hashed = stream(source, kind)
        counts = " ".join(f"{name}={count}" for name, count in hashed.counts.items())
        value = fnv1a(hashed.data)
        lines.append(CheckLine(f"{kind}: {counts} hash={value:08x}", kind, value))
    lines += map(CheckLine, _font_lines(source))
    for table_name, name, look_up in _LOOKUPS:
        entry = look_up(table, name) if (table := source.subtitles(table_name)) else None
        words = entry.text.decode("latin-1") if entry else "-"
        lines.append(CheckLine(f"{table_name[4:]} {name}: {words}"))
    value = fnv1a("".join(f"{line.text}\n" for line in lines).encode("latin-1"))
    return [*lines, CheckLine(f"all: hash={value:08x}", hash=value)]


def _font_lines(source: OniSource) -> list[str]:
    instance = source.default_family()
    if instance is None:
        return ["widths: -", "best: -"]
    fonts = [font for link in instance.read(Family).fonts if (font := link.follow())]
    widths = (f"{each.size}/{each.style}={_sample_width(each)}" for each in fonts)
    available = [(font.size, font.style) for font in fonts]
    matches = (best_match(available, size, style) for style in range(3) for size in range(21))
    best = (f"{match[0]}/{match[1]}" if match else "-" for match in matches)
    return [f"widths: {' '.join(widths)}", f"best: {' '.join(best)}"]


def _sample_width(font: StoredFont) -> int:
    """Return the width of the sample string in a font.

    Only the slots are read, since building every glyph would take a tenth of check's time.
    """
    array = font.glyph_arrays().get(0)
    advances = {low: advance for low, (_, advance, *_) in array.filled()} if array else {}
    return signed_16(sum(advances.get(byte, 0) for byte in _SAMPLE))


class Agreement(Enum):
    """How a check line compares with the expected one."""

    EQUAL = "equal"
    DIFFERENT = "differs"
    NOT_GIVEN = "not given"


class Comparison(NamedTuple):
    """One check line, with the line that was expected and whether they agree."""

    line: str
    expected: str | None
    verdict: Agreement


def compare(lines: list[str], expected: Sequence[str] = RETAIL) -> list[Comparison]:
    """Compare each check line with the expected lines that have its label.

    The label is what precedes the colon, so order does not matter. Where a label is repeated, every
    one of its lines must agree.
    """
    comparisons = []
    for line in lines:
        label = line.partition(":")[0]
        given = [other for other in expected if other.partition(":")[0] == label]
        if wrong := [other for other in given if not _agrees(line, other)]:
            comparisons.append(Comparison(line, wrong[0], Agreement.DIFFERENT))
        elif given:
            comparisons.append(Comparison(line, given[0], Agreement.EQUAL))
        else:
            comparisons.append(Comparison(line, None, Agreement.NOT_GIVEN))
    return comparisons


def _agrees(line: str, expected: str) -> bool:
    if expected.startswith("widths:") and expected.endswith(_PARTLY_PUBLISHED):
        return f"{line} ".startswith(expected.removesuffix("..."))
    return line.rstrip(" ") == expected.rstrip(" ")


def read_expected(path: Path) -> list[str]:
    """Return the check lines in a file, ignoring any other lines. Raise if there are none."""
    data = read_whole(path, limits.MIB)
    try:
        is_wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))  # as PowerShell's > writes it
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise UnsupportedError.at(path, "not UTF-8; save the check lines as UTF-8") from None
    labels = tuple(line.partition(":")[0] + ":" for line in RETAIL)
    lines = [line.lstrip() for line in re.split(r"\r\n|\r|\n", text)]
    lines = [line for line in lines if line.startswith(labels)]
    if not lines:
        raise UnsupportedError.at(path, "holds no check line, such as 'all: hash=85c7502f'")
    return lines


def running_hashes(hashed: Stream) -> Iterator[tuple[StreamSection, int]]:
    """Yield each instance's section of a stream, with the stream's hash just after it."""
    value = FNV_START
    for section in hashed.sections:
        value = fnv1a(section.data, value)
        yield section, value


class Departure(NamedTuple):
    """The first place at which another program's dump of a stream differs from ours."""

    offset: int
    address: str | None  # None if the dump goes on past the stream's end
    field: str
    ours: bytes  # the line, or the bitmap from that byte on
    theirs: bytes

    @property
    def lines(self) -> list[str]:
        """The lines that report the difference to the user."""
        where = f"{self.address}, field {self.field}" if self.address else None
        lines = [f"departs at byte {self.offset:,}: {where or 'past the end of the stream'}"]
        for label, data in ("ours", self.ours), ("theirs", self.theirs):
            lines.append(f"  {label:7}{repr(data)[1:] if data else '(ends)'}")
        if self.theirs.endswith(b"\r\n") and not self.ours.endswith(b"\r\n"):
            lines.append("  the dump ends this line with CR LF; write it in binary mode")
        return lines


def first_departure(hashed: Stream, dump: bytes) -> Departure | None:
    """Return where a dump first differs from a stream, or None if they are the same."""
    start = 0
    for section in hashed.sections:
        if dump.startswith(section.data, start):
            start += len(section.data)
            continue
        for line in section.lines:
            if not dump.startswith(line.data, start):
                return _departure(section, line, dump, start)
            start += len(line.data)
    return Departure(start, None, "", b"", _first_line(dump, start)) if dump[start:] else None


def _departure(section: StreamSection, line: StreamLine, dump: bytes, start: int) -> Departure:
    ours = line.data
    at = next(i for i in range(len(ours)) if dump[start + i : start + i + 1] != ours[i : i + 1])
    address = line.address_in(section.instance.address)
    if at >= len(ours) - len(line.bitmap):
        shown = ours[at : at + 8], dump[start + at : start + at + 8]
    else:
        shown = _first_line(ours, 0), _first_line(dump, start)
    return Departure(start + at, address, line.field_at(at), *shown)


def _first_line(data: bytes, start: int) -> bytes:
    return b"".join(data[start : start + 1024].partition(b"\n")[:2])
