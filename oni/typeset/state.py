"""The text state: a family, a style, a colour and a size, and where each came from."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from oni.encoding.releases import Release
from oni.errors import NotFoundError
from oni.fonts.model import Font, size_and_style
from oni.templates.fonts import Family
from oni.templates.strings import FontHeader
from oni.typeset.layout import Align, Layout, lay_out

WHITE = 0xFFFFFFFF
FIELDS = ("family", "style", "colour", "size")
_MOST_LAYOUTS = 256


class NoFontError(NotFoundError):
    """The font that the game would use is not at hand, and no other stands in."""


class FamilyLink(Protocol):
    """Anything that leads to a font family as a link does, and can say why it leads nowhere."""

    @property
    def name(self) -> str | None: ...
    def follow(self) -> Family | None: ...

    def why_absent(self) -> str: ...


class Chosen(NamedTuple):
    """A `FamilyLink` to a family that has already been found."""

    family: Family

    @property
    def name(self) -> str | None:
        return self.family.origin.name

    def follow(self) -> Family:
        return self.family

    def why_absent(self) -> str:
        return ""


class TextState(NamedTuple):
    """The family, style, colour and size that text is drawn in, and what set each of them."""

    family: FamilyLink
    style: int
    colour: int
    size: int
    origins: Mapping[str, str] = dict.fromkeys(FIELDS, "game")

    def under(self, header: FontHeader | None, origin: str) -> "TextState":
        """Return this state with the fields that a header sets, noting `origin` for each."""
        if header is None or not (named := header.sets):
            return self
        return TextState(
            header.family if "family" in named else self.family,
            header.style if "style" in named else self.style,
            header.colour if "colour" in named else self.colour,
            header.size if "size" in named else self.size,
            {**self.origins, **dict.fromkeys(named, origin)},
        )

    @property
    def family_name(self) -> str:
        return (self.family.name or "no family").removeprefix(Family.TAG)

    @property
    def label(self) -> str:
        return f"{self.family_name} {size_and_style(self.size, self.style)}"

    def resolve(self) -> tuple[Family, Font]:
        """Return the family and the font that the game would use, or raise `NoFontError`."""
        family = self.family.follow()
        if family is None:
            raise NoFontError(self.family.why_absent())
        font = family.best(self.size, self.style)
        if font is None:
            raise NoFontError(f"{family.origin.address} has no font to stand for {self.label}")
        return family, font

    @property
    def doubt(self) -> str | None:
        """Why it is unknown where this state's lines break, or None if that is known."""
        family = self.family.follow()
        return family.doubt if family else self.family.why_absent()

    def lay_out(
        self,
        data: bytes,
        width: int,
        release: Release,
        align: Align = Align.LEFT,
        *,
        single_line: bool = False,
    ) -> Layout:
        """Return a string's layout in this state's font. Recent layouts are cached."""
        family, font = self.resolve()
        breaking, known = family.breaking, family.layouts
        # A page's strings are laid out alone, and then again together.
        key = data, self.size, self.style, width, release, align, single_line
        if (layout := known.get(key)) is None:
            if len(known) >= _MOST_LAYOUTS:
                known.clear()
            layout = known[key] = lay_out(
                data,
                font,
                width,
                breaking=breaking,
                align=align,
                single_line=single_line,
                release=release,
            )
        return layout
