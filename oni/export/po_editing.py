"""Translating one text at a time: its entry in the open PO, saving that, and what to do next."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.address import address_of
from oni.base.files import read_whole
from oni.base.trees import Folder
from oni.drafts.characters import tidied
from oni.drafts.po import Catalogue, Message, read_catalogue
from oni.drafts.problems import EncodeProblem
from oni.encoding.code_pages import printable
from oni.errors import OniError, UnsupportedError
from oni.export.po_lines import with_new_entry, with_translation
from oni.export.save import rewrite
from oni.source.oni import OniSource
from oni.texts import OniText, texts_of
from oni.translation.applying import Edit, Po, Translation
from oni.translation.breaks import pages_of
from oni.translation.drafting import translation_of
from oni.translation.splitting import fitted
from oni.translation.translated import Translated


class ChangedEntryError(OniError):
    """Another program has changed the entry that was to be saved."""


class OpenEntry(NamedTuple):
    """A text, with the PO's entry for it as that was when the PO was read."""

    translation: Translation
    po: Po  # which has the entry, or is to get it
    original: OniText
    message: Message | None  # None if the PO lacks it

    @property
    def msgid(self) -> str:
        """The game's present text."""
        return self.po.msgid_of(self.original)

    @property
    def written(self) -> str:
        """The translation exactly as the file has it, even if it is fuzzy or is not applied."""
        return self.message.written if self.message else ""

    @property
    def is_outdated(self) -> bool:
        """Whether the entry was made for another text than the game's present one."""
        return bool(self.message and not self.po.is_current(self.message.original, self.original))

    def preview(self, text: str, source: OniSource) -> list[OniText] | EncodeProblem:
        """Return the strings that a translation would be stored as, if it is for a page."""
        original, release = self.original, self.translation.release
        pages = pages_of(tidied(text), original, release, 0)
        if not isinstance(pages, EncodeProblem):
            pages = fitted(pages, original, source, release, 0)
        if isinstance(pages, EncodeProblem):
            return pages
        if original.position is None:
            return []
        edit = Edit(self.po, Message(original.address, "", text, 0, False, text), original, pages)
        edits = self.translation.edits.get(original.owner, {}) | {original.part: edit}
        file = Translated(self.po.entry, original.owner.file.level, source.stack, release, edits)
        parts = file.moves.places_of(original.part)
        return [each for each in texts_of(file.main) if each.part in parts]

    def save(self, text: str) -> None:
        """Write a translation into the PO as it now is on disk, and change nothing else in it."""
        entry = self.po.entry
        if not isinstance(entry.tree, Folder):
            raise UnsupportedError.at(entry.location, "is in an archive; unpack it to change it")
        before = read_whole(path := entry.location, limits.PO_BYTES)
        catalogue = read_catalogue(before, path)
        message = self._message_in(catalogue, path)
        try:
            if message:
                msgid = self.msgid if self.is_outdated else None
                after = with_translation(before, catalogue, message, text, msgid)
            else:
                after = with_new_entry(before, catalogue, self.original.address, self.msgid, text)
        except UnicodeEncodeError as error:
            lacking = printable(error.object[error.start])
            problem = f"its charset {catalogue.charset} has no '{lacking}'; convert it to UTF-8"
            raise UnsupportedError.at(path, problem) from None
        self._require_readable(after, text, path)
        if after != before:
            rewrite(path, before, after)

    def _own_messages(self, catalogue: Catalogue) -> list[Message]:
        originals = self.translation.originals
        return [each for each in catalogue.messages if originals.at(each.address) is self.original]

    def _message_in(self, catalogue: Catalogue, path: Path) -> Message | None:
        """Return its entry in a later reading of the PO. Raise if it has changed since."""
        then, now = map(self._own_messages, (self.po.catalogue, catalogue))
        if [each._replace(line=0) for each in then] != [each._replace(line=0) for each in now]:
            raise ChangedEntryError.at(
                path, "this entry has been changed on disk since it was loaded"
            )
        return now[then.index(self.message)] if self.message else None

    def _require_readable(self, data: bytes, text: str, path: Path) -> None:
        """Raise unless the changed PO gives the translation back, as the user has no other."""
        try:
            saved = [each.written for each in self._own_messages(read_catalogue(data, path))]
        except OniError:
            saved = []
        if text not in saved:
            odd = next((printable(each) for each in text if not each.isprintable()), "this text")
            raise UnsupportedError.at(path, f"cannot hold {odd}")


def entry_for(source: OniSource, text: OniText) -> OpenEntry | None:
    """Return a text's entry, unless the source has no PO or no PO can translate the text."""
    translation, file = translation_of(source), text.owner.file
    part = file.moves.origin_of(text.part) if isinstance(file, Translated) else text.part
    address = address_of(text.owner.address, part)
    if not (translation and (original := translation.originals.at(address))):
        return None
    if edit := translation.edit_of(original):
        return OpenEntry(translation, edit.po, original, edit.message)
    neighbour = next(iter(translation.edits.get(original.owner, {}).values()), None)
    return OpenEntry(translation, neighbour.po if neighbour else translation.pos[0], original, None)


def next_to_do(
    translation: Translation, after: str | None, has_problem: Callable[[OniText], object]
) -> OniText | None:
    """Return the next text that is untranslated, is fuzzy or has a problem.

    It starts behind the address `after`, and goes round to end just before it. A string of only
    spaces, which makes a blank line, needs no translation.
    """
    texts = list(translation.originals.texts.values())
    at = next((index for index, text in enumerate(texts) if text.address == after), None)
    for text in texts if at is None else texts[at + 1 :] + texts[:at]:
        edit = translation.edit_of(text)
        is_done = edit and edit.pages
        is_spacer = not (text.data.strip() or (edit and edit.message.written))
        if not is_spacer and (not is_done or has_problem(text)):
            return text
    return None
