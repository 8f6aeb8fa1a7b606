"""The live box's part in a translation: the entry that it holds, saving that, and moving on."""

from contextlib import suppress

from oni.errors import NotFoundError, OniError
from oni.export.po_editing import OpenEntry, entry_for, next_to_do
from oni.query.locate import target_at
from oni.texts import OniText
from oni.translation.drafting import translation_of
from oni.translation.translated import address_now
from oni.verify.lint import Finding
from tui.inspector.model.reloading import reopened, take_reopened
from tui.inspector.model.session import Session


class Translator:
    """Holds the PO's entry for the text in the live box, as it was when the box took it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.entry: OpenEntry | None = None

    @property
    def has_po(self) -> bool:
        oni = self._session.source.oni
        return oni is not None and translation_of(oni) is not None

    def entry_for(self, text: OniText) -> OpenEntry | None:
        return entry_for(self._session.oni, text)

    def take(self, text: OniText | None) -> None:
        self.entry = self.entry_for(text) if text else None

    def about(self) -> list[str]:
        """Return where the entry is in its file, and what keeps it from being used."""
        if (entry := self.entry) is None:
            return []
        name, message = entry.po.entry.name, entry.message
        if message is None:
            return [f"not yet in {name}"]
        marks = {"fuzzy": message.is_fuzzy, "outdated": entry.is_outdated}
        return [f"{name}, line {message.line}", *filter(marks.get, marks)]

    def _text_of(self, original: OniText) -> OniText | None:
        """Return the text that the player now gets for an original, or its first string."""
        with suppress(OniError):
            address = address_now(self._session.oni, original)
            if isinstance(text := target_at(self._session.source, address).text, OniText):
                return text
        return None

    def reread(self, *, is_edited: bool) -> str | None:
        """Follow a reload, and return the translation if another program has changed that.

        While the text is edited, a changed entry is not taken, so that saving notices the change.
        """
        before = self.entry
        if before and (text := self._text_of(before.original)):
            now = self.entry_for(text) or before
            if now.written == before.written or not is_edited:
                self.entry = now
                return None if now.written == before.written else now.written
        return None

    def save(self, text: str | None) -> None:
        """Save a translation, or with None confirm the one that is there, and show the result."""
        if (entry := self.entry) is None:
            return
        session = self._session
        try:
            entry.save(entry.written if text is None else text)
        except OniError as error:
            name = entry.po.entry.name
            raise type(error)(f"not saved in {name}: {error.problem}; F3 copies yours") from None
        self.entry = self.on_disk() or entry
        session.notify(session.state.failure or f"saved in {entry.po.entry.name}")

    def on_disk(self) -> OpenEntry | None:
        """Open the sources again, and return the entry as it now is."""
        session, request = self._session, self._session.state.request
        take_reopened(session, request, reopened(request, session.sources))
        text = self._text_of(self.entry.original) if self.entry else None
        return self.entry_for(text) if text else None

    async def go_to_next(self) -> OniText | None:
        """Select the next text that is untranslated, is fuzzy or has a problem, and return it."""
        session = self._session
        problems = await session.jobs.wait_for(session.results.problems())

        def own_problem(text: OniText) -> Finding | None:
            if problems is None:
                raise NotFoundError("still checking which texts have problems; try again")
            # A page that overflows has its problem at the address above its strings'.
            above = text.address.rpartition("/")[0] if text.position else text.address
            found = (*problems.cited_at(text.address), *problems.cited_at(above))
            return next((x for x in found if not (x.is_inherited or x.is_unchecked)), None)

        translation, after = (
            translation_of(session.oni),
            self.entry.original.address if self.entry else None,
        )
        original = next_to_do(translation, after, own_problem) if translation else None
        if self.entry and self.entry.written and (left := own_problem(self.entry.original)):
            session.notify(OniError(f"{left.cited_address} still has a problem: {left.problem}"))
        if not original:
            raise NotFoundError("no other text is untranslated, is fuzzy or has a problem")
        session.navigator.select(session.selection_at(address_now(session.oni, original)))
        return self._text_of(original)
