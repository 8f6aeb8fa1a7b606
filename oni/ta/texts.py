"""Total Annihilation's texts: translations, units, missions and briefings, by language."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from oni.base import limits
from oni.base.address import bytes_in, is_under, segment
from oni.encoding.code_pages import Encoding
from oni.encoding.releases import Release
from oni.errors import OniError, collecting
from oni.ta.captions import Mounting
from oni.ta.file import TaFile
from oni.ta.formats.briefing import CODES, colours_of
from oni.ta.formats.tdf import TdfField, TdfSection
from oni.ta.game import ENGLISH, LANGUAGE, TextKind
from oni.ta.install import TaSource
from oni.ta.packs import BY_ENGLISH, UNITS
from oni.ta.phrasebook import Phrase, Rendering, tightest
from oni.texts.text import Text

# The keys that can have a language in front, as in GermanName, and the size of the game's buffer.
_UNIT_KEYS = {"name": 32, "description": 64}
_MISSION_KEY = "missionname"
_NOT_LANGUAGES = "unit", "object"  # UnitName and ObjectName only look like GermanName
_LANGUAGE_KEYS = {
    TextKind.TRANSLATIONS: re.compile(f"({LANGUAGE.pattern})".encode()),
    TextKind.UNIT: re.compile(f"({LANGUAGE.pattern})(?:{'|'.join(_UNIT_KEYS)})".encode()),
    TextKind.CAMPAIGN: re.compile(f"({LANGUAGE.pattern}){_MISSION_KEY}".encode()),
}

# A text's parts of its address, its bytes, the language that it is in, and its other attributes.
_Found = tuple[list[str | bytes], bytes, str, dict[str, Any]]


@dataclass(slots=True, eq=False, kw_only=True)
class TaText(Text):
    """One text, as the game reads it when it runs in one language."""

    copy: TaFile  # the file that holds it
    language: str  # the language that it is written in
    shown_in: str  # the language in which the game runs, which chooses the fonts
    page: Encoding
    section: TdfSection | None = None
    colours: bytes = b""  # only for a briefing; see `Paragraph.colours`
    font_paths: tuple[str, ...] = ()  # if a screen, a map or a feature tells which fonts draw it
    mounting: Mounting | None = None  # if it is a caption, or translates one
    phrase: Phrase | None = None  # if it is a screen's, a map's or a feature's
    rendering: Rendering | None = None  # if so, and its words come from `Translate.tdf`
    english: bytes | None = None  # which it translates, where its own file says so

    @property
    def drawn(self) -> bytes:
        """The bytes that the game draws: cut to the field's size, or without colour codes."""
        if self.colours:
            return bytes(
                code for code, colour in zip(self.data, self.colours, strict=True) if colour
            )
        return self.data[: self.capacity and self.capacity - 1]

    def reworded(self, data: bytes) -> "TaText":
        """Return the text as it would be with other bytes in its place."""
        if self.place is not TextKind.BRIEFING:
            return replace(self, data=data)
        # A run that an earlier paragraph has left open goes on in this one.
        openings = (b"", *(b"&" + bytes([code]) for code in CODES))
        fitting = (x for x in openings if colours_of(x + self.data)[len(x) :] == self.colours)
        opening = next(fitting, b"")
        return replace(self, data=data, colours=colours_of(opening + data)[len(opening) :])

    def encoding(self, release: Release) -> Encoding:
        return self.page

    def plain(self, release: Release) -> str:
        return self.page.show(self.drawn if self.colours else self.data)


def text_files(source: TaSource, language: str, errors: list[OniError] | None) -> list[TaFile]:
    """Return the text files that the game reads in a language.

    A file or an archive that the user names alone is read even if the game would skip it.
    """
    files = [file for file in source.copies(errors) if file.game_path.text_kind]
    files = [x for x in files if x.pack is None or x.pack.language == language]
    if source.is_one_file:
        is_wanted = source.options.language or language != ENGLISH
        return [x for x in files if is_wanted or x.game_path.language in (None, language)]
    if source.path.is_file() and all(map(source.why_skipped, source.archives) if files else ()):
        return [file for file in files if file.game_path.language in (None, language)]
    return [file for file in files if source.order.is_read(file, language)]


def languages(source: TaSource) -> list[str]:
    """Return English, and then every other language that has a folder or a key in the source."""
    found: set[str] = set()
    for file in source.copies([]):
        path = file.game_path
        if path.language and (path.text_kind or path.folder == "fonts"):
            found.add(path.language)
        if path.text_kind and (source.path.is_file() or source.is_used(file) or path.language):
            with collecting([]):
                found |= _languages_in(file)
    # The game's Translate.tdf may translate a mod's screens, maps and features.
    if any(file.game_path.is_looked_up for file in source.copies([])):
        found |= source.phrasebook.languages
    limits.LANGUAGES.check(len(found), source.path)
    return [ENGLISH, *sorted(found - {ENGLISH})]


def chosen_languages(source: TaSource) -> list[str]:
    """Return the language that the user named, or else all of the source's."""
    return [source.options.language] if source.options.language else languages(source)


def keyed_texts(file: TaFile) -> Iterator[tuple[TdfSection, TdfField, str]]:
    """Yield the section, field and language of each key that names a language, used or not."""
    if (kind := file.game_path.text_kind) is TextKind.PACK and file.pack:
        keys, language = file.pack.manifest.keys_in(file.game_path.name), file.pack.language
        for section in file.tdf.sections:
            yield from ((section, x, language) for x in section.fields if x.key.lower() in keys)
    if kind not in _LANGUAGE_KEYS:
        return
    for section in _sections(file):
        for field in section.fields:
            named = _LANGUAGE_KEYS[kind].fullmatch(field.key.lower())
            if named and (language := named[1].decode()) not in _NOT_LANGUAGES:
                yield section, field, language


def _languages_in(file: TaFile) -> set[str]:
    return {language for _, _, language in keyed_texts(file)}


def shown_texts(source: TaSource, errors: list[OniError] | None) -> Iterator[TaText]:
    """Yield the texts that each chosen language shows.

    An English text comes again for each language that falls back on it.
    """
    with collecting(errors):
        for language in chosen_languages(source):
            for file in text_files(source, language, errors):
                with collecting(errors):
                    yield from texts_in(source, file, language)


def ta_texts(source: TaSource, errors: list[OniError] | None = None) -> list[TaText]:
    """Return the texts of `shown_texts`, once each."""
    found: dict[str, TaText] = {}
    for text in shown_texts(source, errors):
        found.setdefault(text.address, text)
    return list(found.values())


def texts_of_file(source: TaSource, file: TaFile, language: str | None = None) -> list[TaText]:
    """Return a file's texts in the order of their lines, in one language or in all that it has."""
    own = file.game_path.language
    others = source.phrasebook.languages if file.game_path.is_looked_up else _languages_in(file)
    wanted = [language] if language else [own or ENGLISH, *sorted(others)]
    limits.LANGUAGES.check(len(wanted) - 1, file.place)
    found = (text for each in reversed(wanted) for text in texts_in(source, file, own or each))
    return sorted({text.address: text for text in found}.values(), key=lambda text: text.line or 0)


def written_at(source: TaSource, text: TaText) -> tuple[TaFile, int | None]:
    """Return the file and the line that give a text its words."""
    file = source.phrasebook.translations_file(text.shown_in) if text.rendering else None
    return (
        (file, text.rendering.wording_of(0).line)
        if file and text.rendering
        else (text.copy, text.line)
    )


def ta_text_at(source: TaSource, file: TaFile, parts: Sequence[str]) -> TaText | None:
    """Return the first text of a file at or under the address `parts`, in any language."""
    if not file.game_path.text_kind:
        return None
    wanted = "/".join([file.address, *(segment(bytes_in(part)) for part in parts)])
    for language in dict.fromkeys([source.options.language, None]):
        texts = texts_of_file(source, file, language)
        exact = (text for text in texts if is_under(text.address, wanted))
        folded = (text for text in texts if is_under(text.address.lower(), wanted.lower()))
        if found := next(exact, None) or next(folded, None):
            return found
    return None


def _sections(file: TaFile) -> list[TdfSection]:
    if file.game_path.text_kind is TextKind.UNIT:
        return [section for section in file.tdf.sections if section.name.lower() == b"unitinfo"]
    return file.tdf.sections


def texts_in(source: TaSource, file: TaFile, language: str) -> list[TaText]:
    """Return the texts that the game takes from one file when it runs in a language."""
    kind, own = file.game_path.text_kind, file.game_path.language
    page = file.pack.encoding if file.pack else source.options.page_of(own or language)

    def text(parts: list[str | bytes], data: bytes, written_in: str, **rest: Any) -> TaText:
        address = "/".join([file.address, *map(segment, parts)])
        origin: dict[str, Any] = {"copy": file, "language": written_in, "shown_in": language}
        return TaText(address, data, kind, page=page, **origin, **rest)

    if kind is TextKind.BRIEFING:
        return [
            text([str(each.line)], each.data, own or ENGLISH, line=each.line, colours=each.colours)
            for each in file.briefing.paragraphs
        ]
    found: dict[str, TaText] = {}
    for parts, data, written_in, rest in _PROVIDERS[kind](source, file, language):
        each = text([*parts, written_in], data, written_in, **rest)
        found[each.address] = each  # of two sections of one name, the last wins
    return sorted(found.values(), key=lambda each: each.line or 0)


def _in_field(section: TdfSection, field: TdfField, key: bytes, **rest: object) -> dict[str, Any]:
    return {"key": key, "line": field.line, "section": section, **rest}


def _translations(source: TaSource, file: TaFile, language: str) -> Iterator[_Found]:
    for section in file.tdf.sections:
        if not ((field := section.field(language.encode())) and field.value):
            field = TdfField(b"", section.name, section.line) if language == ENGLISH else None
        if field and field.value:
            rest = _in_field(section, field, section.name, english=section.name)
            if uses := source.phrasebook.uses.get(section.name):
                paths = (
                    x for use in uses for x in source.phrasebook.font_paths(use.phrase, language)
                )
                rest |= {"font_paths": tuple(dict.fromkeys(paths)), "mounting": tightest(uses)}
            yield [section.name], field.value, language, rest


def _prefixed(source: TaSource, file: TaFile, language: str) -> Iterator[_Found]:
    """Yield the texts of a unit or a campaign, whose keys have their language in front."""
    is_unit = file.game_path.text_kind is TextKind.UNIT
    for section in _sections(file):
        for key, size in _UNIT_KEYS.items() if is_unit else [(_MISSION_KEY, None)]:
            own = section.field(f"{language}{key}".encode())
            if (field := own or section.field(key.encode())) and field.value:
                name = key.encode() if is_unit else section.name
                rest = _in_field(section, field, name, capacity=size)
                yield [name], field.value, language if own else ENGLISH, rest


def _looked_up(source: TaSource, file: TaFile, language: str) -> Iterator[_Found]:
    book, seen = source.phrasebook, Counter[bytes]()
    for phrase in book.phrases(file):
        seen[name := phrase.name] += 1
        parts: list[str | bytes] = [name, str(seen[name])] if seen[name] > 1 else [name]
        rest: dict[str, Any] = {"key": name, "line": phrase.line, "section": phrase.section}
        rest |= {"phrase": phrase, "mounting": phrase.mounting}
        rest["font_paths"] = tuple(book.font_paths(phrase, language))
        if rendering := book.rendering(phrase, language):
            yield parts, rendering.data, language, rest | {"rendering": rendering}
        else:
            own = file.game_path.language or ENGLISH
            yield parts, phrase.data, own, rest | {"capacity": phrase.capacity}


def _in_pack(source: TaSource, file: TaFile, language: str) -> Iterator[_Found]:
    for section, field, own in keyed_texts(file):
        parts: list[str | bytes] = [section.name]
        english = section.name if file.game_path.name in BY_ENGLISH else None
        if file.game_path.name == UNITS:
            parts.append(field.key.lower())
            english = section.value(field.key + b"-from") or None
        if field.value:
            yield parts, field.value, own, _in_field(section, field, section.name, english=english)


_PROVIDERS: dict[TextKind | None, Callable[[TaSource, TaFile, str], Iterator[_Found]]] = {
    TextKind.TRANSLATIONS: _translations,
    TextKind.UNIT: _prefixed,
    TextKind.CAMPAIGN: _prefixed,
    TextKind.PACK: _in_pack,
    **{kind: _looked_up for kind in TextKind if kind.is_looked_up},
}
