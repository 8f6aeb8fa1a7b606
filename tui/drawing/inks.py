"""What each ink looks like in each kind of terminal. The colours are all among the 256."""

from enum import Enum
from functools import lru_cache

from rich.color import Color
from rich.style import Style

from tui.drawing.rows import Ink, Paint


class Depth(Enum):
    """How many colours a terminal has."""

    NONE = "no colour"
    FEW = "16 colours"
    MANY = "256 colours"
    TRUE = "true colour"

    @classmethod
    def of(cls, colour_system: str | None, *, no_colour: bool) -> "Depth":
        if no_colour or colour_system is None:
            return cls.NONE
        return {"truecolor": cls.TRUE, "256": cls.MANY}.get(colour_system, cls.FEW)

    @property
    def has_greys(self) -> bool:
        return self in (Depth.MANY, Depth.TRUE)


# Role: (on dark, on light, in 16 colours, in 16 on light, in none).
# In 16 colours the background is the terminal's own, which may be white though nobody said so.
# Yellow, cyan and green cannot be read on white, nor blue on black.
_ROLES = {
    "": ("", "", "", "", ""),
    "picture": ("", "", "", "", ""),
    "muted": ("#949494", "#626262", "", "", ""),
    "rule": ("#585858", "#a8a8a8", "dim", "dim", ""),
    "frame": ("#d7af5f", "#875f00", "", "blue", ""),
    "title": ("bold #eeeeee", "bold #000000", "bold", "bold", "bold"),
    "accent": ("#87afd7", "#005faf", "", "blue", ""),
    "key": ("bold #ffd787", "bold #875f00", "bold", "bold blue", "bold"),
    "good": ("#87d787", "#005f00", "", "", ""),
    "warning": ("#ffaf5f", "#af5f00", "magenta", "magenta", "bold"),
    "error": ("#ff5f5f", "#d70000", "bold red", "bold red", "bold"),
    "cursor": ("reverse #d7af5f", "reverse #875f00", "reverse", "reverse", "reverse"),
    "resting": ("#eeeeee on #3a3a3a", "#000000 on #d0d0d0", *["bold underline"] * 3),
    "mark": ("reverse #ff5f5f", "reverse #d70000", "reverse red", "reverse red", "reverse"),
    "badge": ("bold reverse #87afd7", "bold reverse #005faf", "reverse", "reverse", "reverse"),
    "unreachable": ("strike #6c6c6c", "strike #8a8a8a", "strike dim", "strike dim", "strike"),
}
_DARKEST_READABLE = 0x60


@lru_cache(maxsize=16_384)
def style_of(ink: Ink, depth: Depth, light: bool = False) -> Style:
    """Return the style of an ink in a terminal of some depth."""
    if not isinstance(ink, Paint):
        column = {Depth.NONE: 4, Depth.FEW: 2 + light}.get(depth, int(light))
        return Style.parse(_ROLES[ink][column] or "none")
    if depth is Depth.NONE:
        return Style(underline=ink.coded or None)
    background = ink.background
    if background is None and max(ink.foreground.to_bytes(3, "big")) < _DARKEST_READABLE:
        background = 0xBCBCBC
    elif background is None and (light or depth is Depth.FEW):
        background = 0x000000
    return Style(
        color=_colour(ink.foreground), bgcolor=None if background is None else _colour(background)
    )


def _colour(rgb: int) -> Color:
    return Color.from_rgb(*rgb.to_bytes(3, "big"))
