"""The English of screens, maps and features, and how the game looks it up in `Translate.tdf`."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from oni.errors import OniError
from oni.ta.captions import COMMON_PICTURES, STAGE_MARK, Mounting, Pictures, captions_in
from oni.ta.formats.tdf import TdfSection
from oni.ta.game import ENGLISH, LANGUAGE, MENU_FONTS, TRANSLATIONS, GamePath, TaOptions, TextKind

if TYPE_CHECKING:
    from oni.ta.file import TaFile
    from oni.ta.load_order import TaLoadOrder

_TEXT_SIZE, _FEATURE_SIZE = 128, 20  # of the game's buffers, with the NUL
KEYS_THAT_BEAR_ON_TEXT = frozenset(
    b"text id name width height attribs fontnumber stages gaffile filename"
    b" missiondescription description nodisplayinfo".split()
)


class Phrase(NamedTuple):
    """One English text that the game translates."""

    file: TaFile
    name: bytes  # in its address
    data: bytes
    line: int | None = None
    section: TdfSection | None = None
    capacity: int | None = None
    mounting: Mounting | None = None

    @property
    def kept(self) -> bytes:
        return self.data[: self.capacity and self.capacity - 1]

    @property
    def key(self) -> bytes:
        """The name of the section that translates it."""
        return self.kept.lower() if self.file.game_path.text_kind is TextKind.MAP else self.kept


class Use(NamedTuple):
    """A phrase that a section translates, with the mounting of that much of it."""

    phrase: Phrase
    mounting: Mounting | None


def tightest(uses: Sequence[Use]) -> Mounting | None:
    """Return the mounting in which a section's translation has the least room, if it has any."""
    mountings = (
        x.mounting for x in uses if x.mounting and x.mounting.rooms and not x.mounting.is_icon
    )
    return min(mountings, key=lambda mounting: mounting.rooms[0], default=None)


class Wording(NamedTuple):
    """What one section of `Translate.tdf` says in one language."""

    english: bytes  # the section's name
    value: bytes
    line: int


class Rendering(NamedTuple):
    """A phrase in one language, with the wordings that it comes from."""

    data: bytes
    whole: Wording | None
    by_stage: list[Wording | None]  # the one that has the last word on each stage

    def wording_of(self, stage: int) -> Wording:
        """Return the wording of a stage, or of another if that one is not translated."""
        return next(filter(None, [*self.by_stage[stage:], *self.by_stage]))


class Phrasebook:
    """Reads the phrases and the translations of a load order, each once."""

    def __init__(self, order: TaLoadOrder, options: TaOptions) -> None:
        self._order, self._options = order, options
        self._phrases: dict[TaFile, list[Phrase]] = {}
        self._translations: dict[str, dict[bytes, Wording]] = {}

    def translations_file(self, language: str) -> TaFile | None:
        return self._order.used(GamePath.of(TRANSLATIONS), language)

    @cached_property
    def languages(self) -> set[str]:
        """The languages that `Translate.tdf` has."""
        keys = {
            x.key.lower()
            for section in self._sections(self._options.language or ENGLISH)
            for x in section.fields
        }
        return set(filter(LANGUAGE.fullmatch, (key.decode("latin-1") for key in keys)))

    def _sections(self, language: str) -> list[TdfSection]:
        with suppress(OniError):  # it is named where it is read for its own texts
            return file.tdf.sections if (file := self.translations_file(language)) else []
        return []

    def translations(self, language: str) -> dict[bytes, Wording]:
        """Return the wording of each name. Of two sections, the last with one wins."""
        if language not in self._translations:
            fields = (
                (each.name, each.field(language.encode())) for each in self._sections(language)
            )
            self._translations[language] = {
                name: Wording(name, x.value, x.line) for name, x in fields if x and x.value
            }
        return self._translations[language]

    def rendering(self, phrase: Phrase, language: str) -> Rendering | None:
        """Return a phrase as a language has it, or None if it stays English."""
        known = self.translations(language)
        whole = known.get(phrase.key)
        if not (phrase.mounting and phrase.mounting.stages):
            return Rendering(whole.value, whole, [whole]) if whole else None
        parts = (whole.value if whole else phrase.kept).split(STAGE_MARK)
        again = [known.get(part) for part in parts]
        data = STAGE_MARK.join(x.value if x else part for part, x in zip(parts, again, strict=True))
        return Rendering(data, whole, [x or whole for x in again]) if whole or any(again) else None

    def phrases(self, file: TaFile) -> list[Phrase]:
        """Return the phrases of a screen, a map or a file of features."""
        if file not in self._phrases:
            self._phrases[file] = [] if file.why_unreadable_screen else list(self._read(file))
        return self._phrases[file]

    def _read(self, file: TaFile) -> Iterator[Phrase]:
        kind, sections = file.game_path.text_kind, file.tdf.sections
        if kind is TextKind.SCREEN:
            own = self._pictures(f"anims/{file.game_path.name.removesuffix('.gui')}.gaf") or {}
            for gadget, field, mounting in captions_in(sections, own, self._common_pictures):
                yield Phrase(
                    file, gadget.name, field.value, field.line, gadget, _TEXT_SIZE, mounting
                )
        elif kind is TextKind.MAP:
            yield Phrase(file, b"name", self._name_of(file))
            for header in [each for each in sections if each.name.lower() == b"globalheader"][:1]:
                if (text := header.field(b"missiondescription")) and text.value:
                    yield Phrase(file, b"description", text.value, text.line, header, _TEXT_SIZE)
        else:
            for feature in (each for each in sections if each.value(b"nodisplayinfo") != b"1"):
                if (text := feature.field(b"description")) and text.value:
                    yield Phrase(file, feature.name, text.value, text.line, feature, _FEATURE_SIZE)

    def _name_of(self, map_file: TaFile) -> bytes:
        """Return a map's name in the bytes that Windows, or its archive, gives the game."""
        stem = map_file.path.rpartition("/")[2].rpartition(".")[0]
        codec = "cp1252" if map_file.archive else self._options.page_of(ENGLISH).codec
        with suppress(UnicodeError):
            return normalize("NFC", stem).encode(codec, "surrogateescape")
        return os.fsencode(stem)

    def _pictures(self, path: str) -> Pictures | None:
        return file.frame_sizes if (file := self._order.pictures(path)) else None

    def _common_pictures(self) -> Pictures | None:
        return self._pictures(COMMON_PICTURES)

    def files(self, language: str) -> list[TaFile]:
        """Return the screens, maps and features that the game may read in a language."""
        return [file for file in self._every_file if self._order.is_read(file, language)]

    @cached_property
    def _every_file(self) -> list[TaFile]:
        loaded = reversed(self._order.loaded.items())
        return [file for path, file in loaded if path.is_looked_up]

    @cached_property
    def uses(self) -> dict[bytes, list[Use]]:
        """What each name of a section is known to translate."""
        uses: dict[bytes, list[Use]] = {}
        for file in self._every_file:
            with suppress(OniError):  # it is named where it is read for its own texts
                is_read = self._order.is_read(file, file.game_path.language or ENGLISH)
                for phrase in self.phrases(file) if is_read else ():
                    uses.setdefault(phrase.key, []).append(Use(phrase, mounting := phrase.mounting))
                    for index, part in enumerate(mounting.parts(phrase.key) if mounting else ()):
                        if mounting and part != phrase.key:
                            uses.setdefault(part, []).append(
                                Use(phrase, mounting.only_stage(index))
                            )
        return uses

    @cached_property
    def map_keys(self) -> dict[bytes, bytes]:
        """The key of each map's texts, by the whole text in lower case."""
        phrases = (use.phrase for uses in self.uses.values() for use in uses)
        return {
            x.data.lower(): x.key for x in phrases if x.file.game_path.text_kind is TextKind.MAP
        }

    def font_paths(self, phrase: Phrase, language: str) -> list[str]:
        """Return the path of each font that draws a phrase."""
        if phrase.mounting:
            return [phrase.mounting.font]
        if phrase.file.game_path.text_kind is TextKind.MAP:
            return [MENU_FONTS[1]]
        return list(self._order.side_fonts(language).values())
