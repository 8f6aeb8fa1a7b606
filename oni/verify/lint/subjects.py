"""The subjects that lint makes for its checks, besides the source's own templates and files."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from oni.container.instance import Container, Instance
from oni.drafts.subtitles import SubtitleSource
from oni.encoding.detection import is_unread_utf8, is_utf8, stray_utf8
from oni.encoding.releases import Character, Release
from oni.errors import OniError
from oni.fonts.model import Font
from oni.templates.places import Place
from oni.texts import OniText
from oni.typeset.boxes import Box, Control
from oni.typeset.layout import stretches
from oni.typeset.panels import Panel, set_alone
from oni.verify.lint.context import CannotCheckError

# Where nothing says which font draws a text, the one in its preview proves nothing.
_PREVIEWED_IN_ANY_FONT = Place.UNKNOWN, Control.POPUP, Control.LEVEL_NAME


class Replacement(NamedTuple):
    """A named instance of a mod, with the game's instance of that name if there is one."""

    instance: Instance
    original: Instance | None


class SourceLines(NamedTuple):
    """The lines of a subtitle source whose texts reach the player, even by way of a PO."""

    file: SubtitleSource


class TextsOfFile(NamedTuple):
    """All the texts that are judged in one file, for what only many texts together can tell."""

    file: Container
    texts: list[OniText]


class TextCensus(NamedTuple):
    """How many texts were judged, and how many of them are legacy: neither ASCII nor UTF-8."""

    total: int
    legacy: int


class BoxedText:
    """A text in the box and release in which the game draws it.

    Whatever needs a font raises if there is none, so that the check which asked is skipped.
    """

    def __init__(
        self,
        data: bytes,
        box: Callable[[], Box],
        release: Release,
        stored: OniText | None = None,
        *,
        single_line: bool = False,
    ) -> None:
        self.data = data
        self.release = release
        self.stored = stored  # None for a text that was only typed
        self.single_line = single_line
        self.is_visible = bool(stretches(data, release))  # it has more than colour codes
        self._box = box

    @cached_property
    def box(self) -> Box:
        return self._box()

    @cached_property
    def font(self) -> Font:
        if doubt := self.release.doubt or (
            self.box.place in _PREVIEWED_IN_ANY_FONT and self.box.doubt
        ):
            raise CannotCheckError(doubt)
        return self.box.state.resolve()[1]

    @property
    def font_name(self) -> str:
        return f"{self.box.state.family_name} {self.font.name}"

    @cached_property
    def panels(self) -> list[Panel]:
        """The text laid out. A long subtitle is cut into entries, each with a panel of its own."""
        panels = set_alone(self.data, self.box, self.release, single_line=self.single_line)
        if panels[0].doubt and not (self.box.mount and self.box.mount.may_grow):
            raise CannotCheckError(panels[0].doubt)
        return panels

    @cached_property
    def drawn(self) -> list[Character]:
        """Its characters without the colour codes."""
        found = stretches(self.data, self.release)
        return list(chain.from_iterable(stretch.characters for stretch in found))

    @property
    def first_high_characters(self) -> Iterator[Character]:
        """In each stretch, the first character of each code that is past ASCII."""
        for characters, _ in stretches(self.data, self.release):
            codes = characters.codes
            yield from (characters[codes.index(x)] for x in dict.fromkeys(codes) if x >= 0x80)

    @cached_property
    def undrawn_pairs(self) -> list[Character]:
        """The two-byte characters that no known font draws."""
        pairs = [each for each in self.drawn if each.code > 0xFF]
        if not self.release.has_glyphs:
            return [each for each in pairs if each.length == 1]  # a lead byte at the very end
        if pairs:
            with suppress(OniError):
                glyphs = self.box.state.resolve()[1].glyphs
                return [each for each in pairs if each.code not in glyphs]
        return pairs

    @cached_property
    def is_misread_utf8(self) -> bool:
        """Whether it is UTF-8 that the game misreads, which then explains all its odd bytes."""
        if self.release.reads_utf8:
            return stray_utf8(self.data, self.release) is not None
        if self.release.name == "us":  # a font can be made whose pairs are UTF-8
            return is_utf8(self.data) and bool(self.undrawn_pairs)
        return is_unread_utf8(self.data, self.release)

    def meant_by(self, drawn: Character) -> str | None:
        """Return the character that the release's encoding stores in these bytes, if just one."""
        meant = self.release.encoding.decode(self.data[drawn.offset : drawn.end])
        return meant if len(meant) == 1 and (drawn.length == 2 or drawn.code <= 0xFF) else None

    def show(self, start: int, end: int) -> str:
        """Return some of its bytes as people read them."""
        return self.release.encoding.show(self.data[start:end])


class StoredText(NamedTuple):
    """Any text of a file, even one that is never drawn, with the box that it would be drawn in."""

    text: OniText
    boxed: BoxedText
