"""A source's drawn texts as a PO file: a new one, or one that is brought up to date."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from polib import POEntry, POFile

from oni.base import limits
from oni.base.trees import Entry, Folder
from oni.drafts.po import CODEPAGE_KEY, RELEASE_KEY, read_with_comments
from oni.encoding.releases import RELEASES, Release
from oni.errors import UnsupportedError
from oni.export.po_comments import comment_on
from oni.export.po_merging import merged
from oni.export.po_pairing import TextPair, pairs_in
from oni.query.askers import askers
from oni.source.layers import LoadOrder, Role
from oni.source.oni import OniSource
from oni.texts import OniText
from oni.translation.applying import Po, Translation
from oni.translation.drafting import translation_of, why_unapplied
from oni.translation.originals import Originals

_CONTENT_TYPE = "text/plain; charset=UTF-8"


class PoExport:
    """The entries that a source gives, from which a PO is written or updated.

    The game's texts are the originals, and the mod's versions of them their translations. With
    `template`, the originals are the texts that the player gets. `target` is a PO to be updated.
    If it is one of the source's own, the originals are the texts under it.
    """

    def __init__(
        self,
        source: OniSource,
        release: Release,
        levels: Iterable[int] = (),
        *,
        template: bool = False,
        target: Path | None = None,
    ) -> None:
        self._source, self._release, self._target = source, release, target
        self._levels = set(levels)
        source.in_levels(self._levels, with_game=True)  # raises for a level that is not there
        self._is_own = target is not None and _is_part_of(source, target)
        translation = translation_of(source) if self._is_own or not template else None
        self._pos = translation.pos if translation else []
        played = translation.originals if translation else Originals(_as_base_game(source))
        self._elsewhere = translation.elsewhere if translation else None
        self._lookups, pairs = [played], list(map(TextPair, played.texts.values()))
        if not self._is_own:
            _require_applied(source)
        game = played.source.without_mod if source.game_files else None
        if game and not (template or self._is_own):
            self._lookups.insert(0, originals := Originals(game))
            pairs = pairs_in(played, originals, release)
            if translation:  # its entries were made for the texts under it, and not for the game's
                pairs = [_as_translated(pair, translation) for pair in pairs]
        self._pairs = {pair.original.address: pair for pair in pairs}
        self._index = askers(played.source)
        self.errors = [*source.plan.errors, *(x for each in self._lookups for x in each.errors)]
        self.pairs = [pair for pair in pairs if self._is_wanted(pair.original)]

    def content(self) -> bytes:
        """Return a PO with these entries. It carries on any PO files of the source."""
        if not self._pos:
            file = POFile(wrapwidth=0)
            file.extend(self._entry(pair, None) for pair in self.pairs)
            return self._encoded(file, self._release)
        file, *others = map(_whole_file, self._pos)
        entries = [entry for each in (file, *others) for entry in each if self._is_kept(entry)]
        return self._merged_into(file, entries, self._pos[0], ())

    def updated(self, before: bytes) -> bytes:
        """Return the target's content, merged with these entries."""
        if self.errors:  # a text that could not be read would pass for one that is gone
            raise self.errors[0]
        path = self._target or Path()
        po = Po.of(Entry(Folder(path.parent), path.name, path.name), before, self._release)
        file = read_with_comments(before, path)
        after = self._merged_into(file, list(file), po, self._taken_by_others(po.language))
        return after.replace(b"\n", b"\r\n") if b"\r\n" in before else after

    def first_content(self) -> bytes:
        """Return what the target gets if it is not there yet."""
        if not self._is_own:
            return self.content()
        file, language = POFile(wrapwidth=0), self._pos[0].language if self._pos else ""
        file.metadata["Language"] = self._pos[0].catalogue.language if self._pos else ""
        taken = self._taken_by_others(language)
        file.extend(self._entry(x, None) for x in self.pairs if x.original.address not in taken)
        return self._encoded(file, self._release)

    def _is_wanted(self, text: OniText) -> bool:
        return not self._levels or text.owner.file.level in (*self._levels, None)

    def _is_kept(self, entry: POEntry) -> bool:
        address = self._address_of(entry.msgctxt)
        return address is None or self._is_wanted(self._pairs[address].original)

    def _address_of(self, msgctxt: str | None) -> str | None:
        found = (lookup.at((msgctxt or "").strip()) for lookup in self._lookups)
        return next((x.address for x in found if x and x.address in self._pairs), None)

    def _taken_by_others(self, language: str) -> set[str | None]:
        """Return the addresses that the source's other POs of a language have entries for."""
        files = _po_files(self._source) if self._is_own else []
        others = [Po.read(x, self._release) for x in files if not _is_at(x, self._target)]
        # Whether or not it names its country, it is meant to be applied with the others.
        alike = (
            po for po in others if not (po.language and language) or po.language[:2] == language[:2]
        )
        messages = (message for po in alike for message in po.catalogue.messages)
        return {self._address_of(message.address) for message in messages}

    def _entry(self, pair: TextPair, po: Po | None) -> POEntry:
        text = pair.original
        return POEntry(
            msgctxt=text.address,
            msgid=po.msgid_of(text) if po else self._release.encoding.show(text.data),
            msgstr=pair.translation,
            comment=comment_on(text, self._index, self._release),
            flags=["fuzzy"] * pair.is_unsure,
        )

    def _merged_into(
        self, file: POFile, old: Sequence[POEntry], po: Po, taken: Iterable[str | None]
    ) -> bytes:
        def is_current(entry: POEntry, address: str) -> bool:
            twin = self._elsewhere.at(address) if self._elsewhere else None
            texts = filter(None, (self._pairs[address].original, twin))
            return any(po.is_current(normalize("NFC", entry.msgid), text) for text in texts)

        fresh = {address: self._entry(pair, po) for address, pair in self._pairs.items()}
        addable = {pair.original.address for pair in self.pairs}.difference(taken)
        file[:] = merged(old, fresh, addable, lambda x: self._address_of(x.msgctxt), is_current)
        return self._encoded(file, po.reading_release, po.catalogue.charset)

    def _encoded(self, file: POFile, release: Release, charset: str = "UTF-8") -> bytes:
        """Return a file's bytes, with a header that names its charset and its release."""
        present = {key.lower() for key in file.metadata}
        if RELEASE_KEY.lower() not in present:
            usual = _header(release).items()
            file.metadata |= {key: value for key, value in usual if key.lower() not in present}
        if charset.lower() in file.metadata.get("Content-Type", "").lower():
            with suppress(UnicodeEncodeError):  # UTF-8 serves where a new text does not fit
                return str(file).encode(charset)
        file.metadata = {x: y for x, y in file.metadata.items() if x.lower() != "content-type"}
        file.metadata["Content-Type"] = _CONTENT_TYPE
        return str(file).encode()


def _header(release: Release) -> dict[str, str]:
    is_usual = release.encoding == RELEASES[release.name].encoding
    return {
        "Project-Id-Version": "Oni",
        "Language": "",
        "MIME-Version": "1.0",
        "Content-Type": _CONTENT_TYPE,
        "Content-Transfer-Encoding": "8bit",
        RELEASE_KEY: release.name,
    } | ({} if is_usual else {CODEPAGE_KEY: release.encoding.codec})


def _whole_file(po: Po) -> POFile:
    return read_with_comments(po.entry.open().whole(limits.PO_BYTES), po.entry.location)


def _as_translated(pair: TextPair, translation: Translation) -> TextPair:
    """Return the text under a PO in place of a pair, if the PO has an entry for it."""
    text = translation.originals.at(pair.original.address)
    return TextPair(text) if text and translation.edit_of(text) else pair


def _as_base_game(source: OniSource) -> OniSource:
    """Return a game's folder as a translation will be laid over it: without its loose files."""
    layers = [each for each in source.plan.layers if each.load_order is not LoadOrder.LOOSE]
    is_game = not source.game_files and source.plan.has_final(0)
    return source.derive(source.plan._replace(layers=layers)) if is_game else source


def _require_applied(source: OniSource) -> None:
    """Raise if the source has PO files of several languages, whose work would be left out."""
    for file in source.plan.unapplied_translations:
        if file.package is None or file.package.is_source:
            raise UnsupportedError.at(source.path, "; ".join(why_unapplied(file, source.plan)))


def _po_files(source: OniSource) -> list[Entry]:
    return [
        x.entry for x in source.other_files.listed if x.role in (Role.APPLIED, Role.TRANSLATION)
    ]


def _is_at(entry: Entry, path: Path | None) -> bool:
    return os.path.realpath(entry.on_disk) == os.path.realpath(path or "")


def _is_part_of(source: OniSource, target: Path) -> bool:
    """Return whether a PO is one of a source's own, or will be once it is written."""
    if any(_is_at(entry, target) for entry in _po_files(source)):
        return True
    is_inside = Path(os.path.realpath(source.path)) in Path(os.path.realpath(target)).parents
    return is_inside and bool(source.game_files)
