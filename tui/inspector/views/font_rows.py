"""What the font view says of a slot: its cell in the grid, a remark, and its figures."""

from rich.cells import cell_len

from oni.fonts.model import FontKind, code_label
from oni.query.slots import Remark, Slots
from tui.drawing.rows import Row, Span, muted

_REMARKS: dict[Remark, Span] = {
    Remark.EMPTY: muted("an empty slot: it draws nothing, and takes no room"),
    Remark.PLACEHOLDER: ("▯ only a copy of the placeholder box", "warning"),
    Remark.ONLY_AN_ADVANCE: muted("an advance, never drawn"),
    Remark.ASTRAY: ("! drawn far from the pen", "warning"),
    Remark.NO_PALETTE: muted("no palette: not the game's colours"),
}


def visible_character(slots: Slots, code: int) -> str:
    """Return a slot's character, or nothing if a terminal would give it no cell."""
    character = slots.character(code) or ""
    return character if cell_len(character) else ""


def grid_cell(slots: Slots, code: int) -> Span:
    """Return what stands for a slot in the grid."""
    if code in slots.font.bad_glyphs:
        return "✗", "error"
    if code not in slots.font.glyphs:
        return "·", "rule"
    if slots.is_placeholder(code):
        return "▯", "warning"
    shown = (visible_character(slots, code) or "◦").replace(" ", "␣")
    return shown, "" if slots.reaches(code) else "unreachable"


def remark_row(slots: Slots, code: int) -> Row:
    """Return the remark on a slot in words, or an empty row if there is none."""
    remark = slots.remark(code)
    if remark is Remark.UNREADABLE:
        return [(f"✗ {slots.font.bad_glyphs[code]}", "error")]
    if remark is Remark.UNREACHED:
        reader = f"release {slots.release.name}" if slots.is_oni else "the game"
        return [(f"× {reader} never draws it", "warning")]
    if remark is Remark.WRONG_LETTER and slots.is_oni:
        return [(f"✗ not {slots.encoding.title}'s '{slots.character(code)}'", "error")]
    if remark is Remark.WRONG_LETTER:
        from oni.ta.glyph_check import check_glyphs

        checked = check_glyphs(slots.font, bytes([code]), slots.encoding)
        return [(f"! {checked.mistaken(code)}", "warning")]
    return [_REMARKS[remark]] if remark else []


def slot_metrics(slots: Slots, code: int) -> dict[str, str]:
    """Return the figures of a slot and of its font."""
    font, glyph, character = slots.font, slots.glyph(code), visible_character(slots, code)
    facts = {"code": code_label(code) + (f" '{character}'" if character else "")}
    if glyph:
        facts |= {"advance": str(glyph.advance), "box": f"{glyph.width}x{glyph.height}"}
        facts["origin"] = f"{glyph.x},{glyph.y}" if glyph.has_origin else ""
    if slots.is_oni:
        facts |= {name: str(getattr(font, name)) for name in ("ascent", "descent", "leading")}
    else:
        is_gaf = font.kind is FontKind.GAF
        facts["height"] = str(font.line_height)
        facts |= {"baseline": str(font.ascent)} if is_gaf else {"shift": str(font.shift)}
        facts["labels"] = f"{slots.encoding.title}?"
    facts["glyphs"] = str(len(font.glyphs))
    if glyph:
        facts |= {"stored": f"{glyph.stored_bytes:,} B", "offset": f"{glyph.offset:#x}"}
    return facts
