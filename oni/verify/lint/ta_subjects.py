"""The subjects that lint makes for its checks of Total Annihilation's files."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from oni.base.address import segment
from oni.encoding.code_pages import Encoding
from oni.encoding.detection import is_likely_utf8
from oni.ta.captions import Mounting
from oni.ta.file import TaFile
from oni.ta.formats.briefing import END
from oni.ta.formats.tdf import TdfField, TdfSection
from oni.ta.game import TextKind
from oni.ta.glyph_check import GlyphCheck, check_glyphs
from oni.ta.install import TaSource
from oni.ta.packs import LanguagePack
from oni.ta.phrasebook import KEYS_THAT_BEAR_ON_TEXT, Rendering, Wording
from oni.ta.tdf_mistakes import Mistake, meant_value, mistakes_in
from oni.ta.text_fonts import TextFonts
from oni.ta.texts import TaText, keyed_texts
from oni.verify.lint.context import Context
from oni.verify.lint.findings import Location
from oni.verify.lint.report import Report

REPLACEMENT_CHARACTER = "\ufffd".encode()  # what an editor saves for a byte that it cannot read
_HIGH_BYTES = bytes(range(0x80, 0x100))


class TaContext(Context):
    """The context of a check on Total Annihilation's files."""

    def __init__(self, source: TaSource, report: Report) -> None:
        super().__init__(report)
        self.source = source
        self.counted_stages: set[tuple[Wording, int]] = set()  # so that each is reported once
        self.garbled_packs: set[LanguagePack] = set()  # likewise
        self._own = set(source.copies([]))

    def is_own(self, file: TaFile | None) -> bool:
        return file in self._own

    def place_of(self, caption: "TranslatedCaption", stage: int = 0) -> Location:
        """Return where a caption is, with the user's own line that words one of its stages."""
        wording, language = caption.rendering.wording_of(stage), caption.text.shown_in
        own = self.place_of_wording(wording, language)
        if own and not caption.is_own_screen:
            return own
        where = location_of(caption.text)
        return where._replace(file=own.owner, line=own.line) if own else where

    def place_of_wording(self, wording: Wording, language: str) -> Location | None:
        """Return where a translation is in `Translate.tdf`, unless that file is the game's."""
        file = self.source.phrasebook.translations_file(language)
        part = f"{segment(wording.english)}/{segment(language)}"
        return Location(file.address, part, wording.line) if file and self.is_own(file) else None


def location_of(text: TaText) -> Location:
    """Return where a text is, with its line."""
    owner = text.copy.address
    return Location(owner, text.address[len(owner) + 1 :], text.line)


def is_resaved(data: bytes) -> bool:
    """Return whether an editor has saved a text as UTF-8, which the game does not read."""
    return REPLACEMENT_CHARACTER in data or is_likely_utf8(data)


class TextFile:
    """A TDF file or a briefing, with the texts that the game takes from it in one language."""

    def __init__(self, file: TaFile, texts: list[TaText], only_language: str | None) -> None:
        self.file, self.texts = file, texts
        self.only_language = only_language  # if problems that spare it are to be left out
        self.kind = file.game_path.text_kind
        self.is_briefing = self.kind is TextKind.BRIEFING
        self.is_looked_up = file.game_path.is_looked_up

    @cached_property
    def mistakes(self) -> list[Mistake]:
        sections = [] if self.is_briefing else self.file.tdf.sections
        # The game's own screens lack a `;` here and there, where that harms no text.
        keys = KEYS_THAT_BEAR_ON_TEXT if self.is_looked_up else None
        found = (mistake for section in sections for mistake in mistakes_in(section))
        return [x for x in found if keys is None or not x.keys or not keys.isdisjoint(x.keys)]

    @cached_property
    def misfiled(self) -> set[TaText]:
        """The texts that are sound, but that a mistake above them puts in another section."""
        joined = {id(x.section): x.line for x in reversed(self.mistakes) if x.joins_sections}
        return {
            text
            for text in self.texts
            if id(text.section) in joined and (text.line or 0) > joined[id(text.section)]
        }

    @cached_property
    def text_fields(self) -> list[tuple[TdfSection, TdfField, str]]:
        """Each field whose key names a language, with that language."""
        return list(keyed_texts(self.file))

    @cached_property
    def utf8_texts(self) -> list[TaText]:
        return [] if self.file.pack else [text for text in self.texts if is_resaved(text.data)]


class TextInFonts:
    """A text with the fonts that may draw it."""

    def __init__(
        self, text: TaText, fonts: TextFonts, mod_fonts: Collection[TaFile] | None = None
    ) -> None:
        self.text, self.fonts = text, fonts
        self.mod_fonts = mod_fonts  # given for a text of the game's, which is judged only in them
        # What a forgotten `;` adds to a text has a rule of its own.
        self.words = meant_value(text.data) if text.section else text.data

    @cached_property
    def checks(self) -> dict[TaFile, GlyphCheck]:
        """How each font that is at hand draws it."""
        text = self.text
        drawn = text.drawn.replace(bytes([END]), b"") if text.colours else text.drawn
        drawn = drawn[: len(self.words)].translate(None, b"\t\r\n")
        if is_resaved(text.data):  # every high byte is wrong, and `utf8-text` says why
            drawn = drawn.translate(None, _HIGH_BYTES)
        files = (each.copy for each in self.fonts.all if each.copy)
        return {file: check_glyphs(file.font, drawn, text.page) for file in files}

    @property
    def reported_checks(self) -> dict[TaFile, GlyphCheck]:
        return {
            x: own
            for x, own in self.checks.items()
            if self.mod_fonts is None or x in self.mod_fonts
        }

    def span_of(self, code: int) -> range:
        """Return the place of the first byte with this value."""
        return range(at := self.text.data.index(code), at + 1)


class OwnTextInFonts(TextInFonts):
    """A text of the user's own, of which the words are judged too."""

    def __init__(self, text: TaText, fonts: TextFonts, *, is_misfiled: bool) -> None:
        super().__init__(text, fonts)
        self.is_misfiled = is_misfiled  # see `TextFile.misfiled`


class TranslatedCaption(NamedTuple):
    """A screen's caption as `Translate.tdf` words it."""

    text: TaText
    mounting: Mounting
    rendering: Rendering
    is_own_screen: bool  # or else it is the game's, and only the translation is the user's


class DoubtedLetters(NamedTuple):
    """The letters of all the texts for which a font's pixels do not tell if they are right."""

    font: TaFile
    page: Encoding
    letters: set[str]
