"""Read the fonts and text of Oni and the fonts of Total Annihilation. See docs/library.md."""

from oni.encoding.releases import RELEASES, Release
from oni.errors import DamagedError, NotFoundError, OniError, UnsupportedError
from oni.fonts.model import BOLD, ITALIC, PLAIN, Font, Glyph
from oni.opening import DEMO, open_oni, open_source, open_ta
from oni.source.packages import Platform
from oni.typeset.layout import Align, Layout, lay_out, measure

__version__ = "0.3.0.dev0"
__all__ = [
    "BOLD",
    "DEMO",
    "ITALIC",
    "PLAIN",
    "RELEASES",
    "Align",
    "DamagedError",
    "Font",
    "Glyph",
    "Layout",
    "NotFoundError",
    "OniError",
    "Platform",
    "Release",
    "UnsupportedError",
    "lay_out",
    "measure",
    "open_oni",
    "open_source",
    "open_ta",
]
