"""What `fnt info` and `fnt describe` print, in kbot's shapes."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from oni.encoding.code_pages import CP1252
from oni.fonts.model import Font, code_label
from oni.ta.formats.fnt import Fnt
from oni.ta.formats.gaf import Gaf

INFO_LINE = "{file}: height={height}  baseline={baseline}  first=0x{first:02X}  glyphs={glyphs}"


def warnings(font: Font) -> list[str]:
    return [f"glyph {code_label(code)} is skipped: {why}" for code, why in font.bad_glyphs.items()]


def summary(path: str, stored: Fnt | Gaf) -> dict[str, object]:
    font = stored.font
    baseline, first = font.ascent, 0
    if isinstance(stored, Fnt):
        baseline, first = stored.baseline, stored.first_code
    header = {"height": font.line_height, "baseline": baseline, "first": first}
    return {"file": path, **header, "glyphs": len(font.glyphs)}


def description(path: str, stored: Fnt | Gaf) -> dict[str, object]:
    font = stored.font
    glyphs = [
        {"code": glyph.code, "width": glyph.width}
        | ({"height": glyph.height, "x": glyph.x, "y": glyph.y} if glyph.has_origin else {})
        | {"offset": glyph.offset, "bytes": glyph.stored_bytes}
        | {"placeholder": glyph.placeholder, "crc32": f"{glyph.crc:08x}"}
        for glyph in font.glyphs.values()
    ]
    return (
        summary(path, stored)
        | {"format": font.kind.value, "size": len(stored.data), "width": _widths(font)}
        | {"ranges": _ranges(font.glyphs), "placeholders": len(font.placeholders)}
        | {"warnings": warnings(font), "list": glyphs}
    )


def described(path: str, stored: Fnt | Gaf) -> Iterator[str]:
    font = stored.font
    yield f"{font.kind.value} File: {path}"
    yield f"File Size: {len(stored.data)} bytes"
    yield ""
    yield f"Height:        {font.line_height} px"
    if isinstance(stored, Fnt):
        yield f"Baseline:      {stored.baseline} (glyph rows start this many rows above the pen)"
    else:
        yield f"Baseline:      {font.ascent} (rows below the pen: the height of the I)"
    yield f"First char:    {code_label(stored.first_code if isinstance(stored, Fnt) else 0)}"
    yield f"Glyphs:        {len(font.glyphs)} / 256 defined"
    yield "Glyph width:   min={min} max={max} mean={mean:.1f}".format_map(_widths(font))
    yield f"Ranges:        {_spelled(font.glyphs)}"
    if boxes := font.placeholders:
        yield f"Placeholders:  {len(boxes)} (only a box: {listed(boxes)})"
    if isinstance(stored, Gaf):
        yield f"Entry:         {CP1252.show(stored.entry.name)}"
    for warning in warnings(font):
        yield f"Warning:       {warning}"


def glyph_list(font: Font) -> Iterator[str]:
    yield ""
    yield "Defined glyphs:"
    for glyph in font.glyphs.values():
        character = f" '{chr(glyph.code)}'" if 0x20 <= glyph.code < 0x7F else ""
        frame = f"  height={glyph.height}  x={glyph.x}  y={glyph.y}" if glyph.has_origin else ""
        stored = f"offset=0x{glyph.offset:04X}  bytes={glyph.stored_bytes}"
        note = "  placeholder" if glyph.placeholder else ""
        yield f"  {code_label(glyph.code)}{character}  width={glyph.width}{frame}  {stored}{note}"


def listed(codes: Iterable[int]) -> str:
    """Return codes as ranges. Unlike kbot, it does not write a single code as a range."""
    ends = (map(code_label, dict.fromkeys(pair)) for pair in _ranges(codes))
    return ", ".join(map("-".join, ends))


def _widths(font: Font) -> dict[str, float]:
    widths = [glyph.width for glyph in font.glyphs.values()]
    return {"min": min(widths), "max": max(widths), "mean": sum(widths) / len(widths)}


def _ranges(codes: Iterable[int]) -> list[tuple[int, int]]:
    stretches = groupby(enumerate(codes), lambda pair: pair[1] - pair[0])
    return [(pairs[0][1], pairs[-1][1]) for _, each in stretches if (pairs := list(each))]


def _spelled(codes: Iterable[int]) -> str:
    return ", ".join(f"{code_label(first)}-{code_label(last)}" for first, last in _ranges(codes))
