"""The captions of a screen's buttons and labels: their fonts, and how much room they have."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from oni.fonts.model import Font
from oni.ta.formats.tdf import TdfField, TdfSection
from oni.ta.game import MENU_FONTS
from oni.ta.line import lay_out_line

Size = tuple[int, int]
Pictures = Mapping[bytes, Sequence[Size]]  # the frames of each entry of a GAF
STAGE_MARK = b"|"
COMMON_PICTURES = "anims/commongui.gaf"

_BUTTON, _LABEL, _FONT = 1, 5, 7
_IS_PLACED, _IS_CHECK_BOX, _KEEPS_SIZE, _HAS_SMALL_FONT = 0x27, 0x80, 0x1800, 0x8000
_NAME_BYTES, _MARGINS, _MOST_STAGE_PICTURES, _ICON_WIDTH = 15, 6, 4, 16
_BUTTONS = (16, 16), (321, 20), (120, 20), (96, 20), (112, 20), (80, 20), (96, 31)
_USUAL_SIZES = {b"checkbox": [(16, 16)], b"buttons0": _BUTTONS}  # and any stage button's is this:
_STAGE_BUTTON = 120, 20
_NUMBER = re.compile(rb"[-+]?\d{1,9}")


class FittedStage(NamedTuple):
    """One wording of a caption, and how it fits."""

    data: bytes
    width: int
    room: int | None  # None if it is never cut
    kept: int  # how many of its bytes are drawn

    @property
    def is_cut(self) -> bool:
        return self.kept < len(self.data)


class Mounting(NamedTuple):
    """How a gadget shows its caption."""

    name: bytes
    font: str  # its path
    rooms: tuple[int, ...] = ()  # of the first stage and of any later one; none if nothing is cut
    stages: int = 0  # 0 if the caption is not split
    label_height: int = 0
    is_icon: bool = False  # so that the program probably replaces its caption
    doubt: str | None = None  # why its size is assumed

    @property
    def summary(self) -> str:
        """Its font, its room and its stages, in a few words."""
        room = f", {self.rooms[0]} px of room" if self.rooms else ""
        return self.font + room + (f", {self.stages} stages" if self.stages else "")

    def parts(self, data: bytes) -> list[bytes]:
        """Return the stages of a caption that the game keeps."""
        return data.split(STAGE_MARK)[: self.stages] if self.stages else [data]

    def only_stage(self, index: int) -> "Mounting":
        """Return how one of its stages is shown by itself."""
        return self._replace(rooms=self.rooms[-1:] if index else self.rooms[:1], stages=0)

    def fitted(self, data: bytes, font: Font) -> list[FittedStage]:
        """Return each stage of a caption, of which last letters are dropped until it fits."""
        stages, wraps = [], self.label_height > 2 * font.line_height + 1
        for index, part in enumerate(self.parts(data)):
            line = lay_out_line(font, part)
            room = self.rooms[-1 if index else 0] if self.rooms and not wraps else None
            kept, width = len(line.data), line.width
            while kept and room is not None and width > room:
                kept -= 1
                width -= font.width(line.data[kept : kept + 1])
            stages.append(FittedStage(line.data, line.width, room, kept))
        return stages


def captions_in(
    gadgets: Sequence[TdfSection], own: Pictures, common: Callable[[], Pictures | None]
) -> Iterator[tuple[TdfSection, TdfField, Mounting]]:
    """Yield each caption of a screen, given the screen's own pictures and the common ones."""
    described = [(gadget, _values(gadget)) for gadget in gadgets]
    fonts = [x.get(b"filename", b"") for _, x in described if _number(x, b"id") == _FONT]
    for gadget, values in described:
        kind, field = _number(values, b"id"), gadget.field(b"text")
        if field and field.value and kind == _BUTTON:
            yield gadget, field, _button(values, field.value, own, common())
        elif field and field.value and kind == _LABEL:
            yield gadget, field, _label(values, fonts)


def _values(gadget: TdfSection) -> dict[bytes, bytes]:
    common = (x for part in gadget.sections if part.name.lower() == b"common" for x in part.fields)
    return {field.key.lower(): field.value for field in (*gadget.fields, *common)}


def _number(values: Mapping[bytes, bytes], key: bytes) -> int:
    return int(found[0]) if (found := _NUMBER.match(values.get(key, b""))) else 0


def _label(values: Mapping[bytes, bytes], fonts: Sequence[bytes]) -> Mounting:
    name, number = values.get(b"name", b""), _number(values, b"fontnumber")
    if 0 <= number < len(fonts):
        stem = fonts[number].lower().decode("cp1252", "replace").removesuffix(".fnt")
        return Mounting(name, f"fonts/{stem}.fnt")
    rooms = (_number(values, b"width"),)
    return Mounting(name, MENU_FONTS[1], rooms, label_height=_number(values, b"height"))


def _button(
    values: Mapping[bytes, bytes], text: bytes, own: Pictures, common: Pictures | None
) -> Mounting:
    name, attributes = values.get(b"name", b""), _number(values, b"attribs")
    size, stages = (
        (_number(values, b"width"), _number(values, b"height")),
        _number(values, b"stages"),
    )
    entry, doubt = name[:_NAME_BYTES].lower(), None
    if attributes & _KEEPS_SIZE or _number(values, b"gaffile") == 1:
        stages = 0
    elif frames := own.get(entry) or (common or {}).get(entry):
        size = frames[0]
    else:
        stages = 2 if stages == 1 or text == b"Off|On" else stages
        size = _stock_size(size, attributes, stages, common or {})
        doubt = None if common else "commongui.gaf is not at hand, so its usual sizes are taken"
    stages, width = max(0, stages), size[0]
    font = MENU_FONTS[bool(attributes & _HAS_SMALL_FONT and not stages)]
    rooms = (width - _MARGINS, width) if stages or attributes & _IS_PLACED else ()
    return Mounting(name, font, rooms, stages, is_icon=width == _ICON_WIDTH, doubt=doubt)


def _stock_size(written: Size, attributes: int, stages: int, common: Pictures) -> Size:
    """Return the size of the common picture that is nearest to a button's written size."""
    entry = b"stagebuttn%d" % min(stages, _MOST_STAGE_PICTURES) if stages > 0 else b"buttons0"
    entry = b"checkbox" if attributes & _IS_CHECK_BOX else entry
    # Each size has a frame for each of four states.
    sizes = common.get(entry, ())[::4] or _USUAL_SIZES.get(entry, [_STAGE_BUTTON])
    return min(sizes, key=lambda size: abs(size[0] - written[0]) + abs(size[1] - written[1]))
