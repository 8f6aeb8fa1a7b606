"""The box itself: settings, the typed text, and the result as lines and as pixels."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar
from zlib import crc32

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget

from oni.errors import NotFoundError, OniError
from oni.export.po_editing import ChangedEntryError, OpenEntry
from oni.texts import OniText
from tui.drawing.rows import Row, error_rows, labelled, muted, row, width_of, wrap_all
from tui.inspector.docks.base import Dock
from tui.inspector.keys import Key
from tui.inspector.live.editor import Editor, with_marks
from tui.inspector.live.oni import OniTypesetter
from tui.inspector.live.settings import SettingsBar
from tui.inspector.live.ta import TaTypesetter
from tui.inspector.live.translating import Translator
from tui.inspector.live.typesetter import Proof, Setting, Typesetter
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Export, InitialText, png_export
from tui.inspector.model.session import Session, stepped
from tui.inspector.model.state import Focus
from tui.inspector.model.viewport import Scene, Zoom
from tui.inspector.screens.prompts import Choose, Question
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Rows
from tui.remedies import with_keys

_SHOWS = "both", "lines", "pixels"
_ZOOMS: dict[str, Zoom] = {"1:1": 1, "2:1": 2, "3:1": 3, "whole": "whole"}
_MOST_ORIGINAL_ROWS, _LEAST_PIXEL_ROWS = 4, 3
_ABOUT_THE_SAMPLE = "type over this sample, or press → to edit it"
_FRAME = Size(4, 2)  # the border, the padding and a scrollbar


class _LiveLines(Rows):
    caret_row = 0

    def before_showing(self) -> None:
        self.turn_to(range(self.caret_row, self.caret_row + 1))


class LiveBox(Dock):
    """A text box whose text is laid out as the game would, at every key."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("ctrl+s", "save", "save", tooltip="save the translation into its PO", priority=True),
        Key("ctrl+s", "cannot_save", priority=True),
        Key(
            "ctrl+n",
            "next_to_do",
            "next to do",
            tooltip="save, and go to the next text that is untranslated, fuzzy or has a problem",
            priority=True,
        ),
        Key("up", "choose(-1)", "setting", tooltip="pick the setting before", priority=True),
        Key("down", "choose(1)", "setting", tooltip="pick the next setting", priority=True),
        Key("pageup", "change(1)", "change it", tooltip="raise the setting", priority=True),
        Key("pagedown", "change(-1)", "change it", tooltip="lower the setting", priority=True),
        Key("f4", "exact_width", tooltip="set the width to the pixel"),
    ]
    fills_small_screens = replaces_view = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        look, kind = session.look, OniTypesetter if session.source.oni else TaTypesetter
        self._typesetter: Typesetter = kind(session)
        self._translator = Translator(session)
        self._bar = SettingsBar(look, self._settings)
        self._original = Rows(look, lambda width, _: self._original_rows(width), framed=False)
        self._editor = Editor(session, lambda: self._typesetter, lambda: self._translator.entry)
        self._legend = Rows(look, lambda width, _: self._legend_rows(width), framed=False)
        self._lines = _LiveLines(look, self._line_rows, id="lines", framed=False)
        self._problems = Rows(look, lambda width, _: self._proof(width).problems, framed=False)
        self._picture = Picture(look, self._scene, zoom=1, framed=False, follows_typing=True)
        self._origin: object = None  # the text and the font that were last taken
        self._given = ""  # what the editor held before the user typed
        self._has_game_text = False
        self._show, self._zoom = "both", "1:1"

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._original, self._editor, self._legend)
        yield from (self._lines, self._problems, self._picture)

    @property
    def default_focus(self) -> Widget:
        return self._editor

    # Its text

    @property
    def _is_edited(self) -> bool:
        return self._editor.text != self._given

    @property
    def typed(self) -> str:
        return self._editor.text if self._has_game_text or self._is_edited else ""

    def is_on(self, initial: InitialText) -> bool:
        """Return whether it last took the same text and font."""
        return self._origin == self._origin_of(initial)

    def _origin_of(self, initial: InitialText) -> object:
        text = initial.text
        # A translation's bytes change with each save, and the box follows that by itself.
        is_translated = isinstance(text, OniText) and self._translator.entry_for(text)
        return text and (text.address, None if is_translated else text.data), initial.font

    def take(self, initial: InitialText) -> None:
        """Take the selected text or font. For the same one as last time, the edits are kept."""
        if self.is_on(initial):
            return
        text = initial.text
        is_ta = self.session.is_ta(text.address if text else initial.font or "")
        if not isinstance(self._typesetter, kind := TaTypesetter if is_ta else OniTypesetter):
            self._typesetter = kind(self.session)
        self._typesetter.take(initial)
        self._origin, had_entry = self._origin_of(initial), self._translator.entry is not None
        self._translator.take(text if isinstance(text, OniText) else None)
        if entry := self._translator.entry:
            self._give(entry.written, is_game_text=True, can_undo=not had_entry)
        elif text:
            self._give(self._typesetter.encoding.show(text.data), is_game_text=True)
        elif had_entry or not self.typed:
            self._give(self._typesetter.sample, is_game_text=False)
            self._editor.select_all()  # so that typing replaces it

    def _give(self, text: str, *, is_game_text: bool, can_undo: bool = True) -> None:
        editor = self._editor
        if self._given and not self._is_edited:
            editor.undo()  # so that one ctrl+z still reaches what was typed before it
        if can_undo and editor.text not in ("", self._given, self._typesetter.sample):
            self.session.notify("ctrl+z brings back what you had typed")
        editor.put(with_marks(text))
        if not can_undo:  # or another text's translation could be saved in this one's place
            editor.history.clear()
        self._given, self._has_game_text = editor.text, is_game_text

    def reread(self) -> None:
        self._typesetter.reread()
        written = self._translator.reread(is_edited=self._is_edited)
        if written is not None:
            self._give(written, is_game_text=True, can_undo=False)

    # Translating

    @property
    def is_unsaved(self) -> bool:
        """Whether it holds a translation that its PO does not."""
        return self._translator.entry is not None and self._is_edited

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("save", "cannot_save"):
            return (self._translator.entry is not None) == (action == "save")
        return action != "next_to_do" or self._translator.has_po

    def action_save(self) -> bool:
        """Save the translation, and return False if the user must first be asked."""
        try:
            self._translator.save(self._editor.meant if self._is_edited else None)
        except ChangedEntryError:
            if theirs := self._translator.on_disk():
                self.app.push_screen(self._about_conflict(theirs))
                return False
            raise
        self._given = self._editor.text
        self._editor.history.checkpoint()
        return True

    def _about_conflict(self, theirs: OpenEntry) -> Choose:
        def overwrite() -> None:
            self._translator.entry, self._given = theirs, with_marks(theirs.written)
            self.action_save()

        choices: dict[str, Callable[[], object]] = {
            "keep editing": lambda: None,
            "overwrite it": overwrite,
        }
        title = "Not saved: this entry has been changed on disk"
        return Choose(title, choices, {"overwrite it": theirs.written}, risky="overwrite it")

    def action_cannot_save(self) -> None:
        how = "copy it with F3, or press Esc and then E to edit its file"
        raise NotFoundError(f"only a text of an open PO can be saved here; {how}")

    async def action_next_to_do(self) -> None:
        if not self.is_unsaved or self.action_save():
            self.take(InitialText(await self._translator.go_to_next()))

    def before_leaving(self, leave: Callable[[], object]) -> Choose:
        """Return the question of what is to become of an unsaved translation."""

        def save() -> object:
            return self.action_save() and leave()

        def discard() -> object:
            self._editor.put(self._given)
            self.reread()
            return leave()

        stay = partial(self.session.navigator.open_dock, self)
        choices: dict[str, Callable[[], object]] = {
            "keep editing": stay,
            "save it": save,
            "discard it": discard,
        }
        return Choose("The translation is not saved", choices)

    # Settings

    def action_choose(self, step: int) -> None:
        self._bar.choose(step)

    def action_change(self, step: int) -> None:
        self._bar.action_change(step)

    def action_exact_width(self) -> None:
        def take(typed: str) -> None:
            if not (typed.strip().isascii() and typed.strip().isdigit()):
                raise NotFoundError("type a number of pixels")
            self._typesetter.set_width(int(typed[:9]))

        self.app.push_screen(Question("Width of the box", take, hint="in pixels"))

    def _settings(self) -> list[Setting]:
        show = Setting("show", self._show, self._step_show)
        return [*self._typesetter.settings(), show, Setting("zoom", self._zoom, self._step_zoom)]

    def _step_show(self, step: int) -> None:
        self._show = stepped(_SHOWS, self._show, step)

    def _step_zoom(self, step: int) -> None:
        self._zoom = stepped(list(_ZOOMS), self._zoom, step)
        self._picture.action_zoom_to(_ZOOMS[self._zoom])

    # Drawing

    def fit_panes(self, room: Size) -> None:
        """Give the lines their rows first, the problems a share, and the pixels what is left."""
        about = ["Live box", *self._translator.about(), *["edited"] * self.is_unsaved]
        about += [] if self.typed or self._has_game_text else [_ABOUT_THE_SAMPLE]
        self.set_title(" · ".join(about))
        width = max(1, room.width - _FRAME.width)
        proof = self._proof(width)
        original = len(self._original_rows(width)[:_MOST_ORIGINAL_ROWS])
        legend = len(self._legend_rows(width))
        self._editor.styles.max_height = most = max(2, room.height // 5)
        typed = min(most, sum(1 + cell_len(x) // width for x in self._editor.document.lines))
        left = max(0, room.height - _FRAME.height - 1 - original - typed - legend)
        problems = min(len(proof.problems), left // 3)
        for pane, rows in (
            (self._original, original),
            (self._legend, legend),
            (self._problems, problems),
        ):
            pane.styles.height, pane.display = rows, rows > 0
        needed = 1 + len(proof.summary) + len(proof.lines) * (self._show != "pixels") + problems
        self._picture.display = self._has_room_for_pixels(left - needed)
        # Spare rows keep the pixels from moving, and being sent again, with each line or problem.
        step = max(3, left // 3)
        above = max(needed, min(left - _LEAST_PIXEL_ROWS, -(-needed // step) * step))
        self._lines.styles.height = above - problems if self._picture.display else "1fr"

    def _has_room_for_pixels(self, rows: int) -> bool:
        if self._show == "both":
            return rows >= _LEAST_PIXEL_ROWS and self.session.state.focus is Focus.DOCK
        return self._show == "pixels"

    def _original_rows(self, width: int) -> list[Row]:
        entry = self._translator.entry
        if entry is None:
            return []
        shown = row(entry.msgid if entry.msgid.strip() else muted("only spaces, for a blank line"))
        return labelled("original", shown, width, 10)

    def _legend_rows(self, width: int) -> list[Row]:
        rows: list[Row] = []
        for note in *self._typesetter.legend(), *self._editor.legend():
            if rows and width_of(joined := [*rows[-1], ("    ", ""), *note]) <= width:
                rows[-1] = joined
            else:
                rows.append(note)
        return wrap_all(rows, width, 2)

    def _proof(self, width: int) -> Proof:
        editor, values = self._editor, [each.value for each in self._typesetter.settings()]
        given = self._typesetter, self._origin, values, self.session.sources
        return self._proof_of(editor.meant, editor.before_cursor, width, given)

    @keep_last
    def _proof_of(self, typed: str, before_cursor: str, width: int, given: object) -> Proof:
        encoding, entry = self._typesetter.encoding, self._translator.entry
        data, rejected = encoding.type(typed)
        lacking = dict.fromkeys(encoding.lacks(typed[position]) for position in rejected)
        remarks = [row((f"✗ {each}, so it is left out", "error")) for each in lacking]
        try:
            if entry and isinstance(self._typesetter, OniTypesetter):
                return self._typesetter.proof_of_entry(entry, typed, before_cursor, width)
            proof = self._typesetter.proof(data, len(encoding.type(before_cursor).data), width)
        except OniError as error:
            return Proof(error_rows(with_keys(str(error)), width), [], [])
        return proof._replace(problems=wrap_all(remarks, width, 2) + proof.problems)

    def _line_rows(self, width: int, height: int) -> list[Row]:
        proof = self._proof(width)
        above = proof.summary[: max(1, height - 1)]
        self._lines.pinned, self._lines.caret_row = len(above), len(above) + proof.caret_row
        return above[:1] if self._show == "pixels" else [*above, *proof.lines]

    def _scene(self) -> Scene:
        if (scene := self._proof(self._lines.room.width).scene) is None:
            raise NotFoundError("it cannot be measured")
        return scene

    # Taking things out

    @property
    def _data(self) -> bytes:
        return self._typesetter.encoding.type(self._editor.text).data

    def hashes(self) -> dict[str, str]:
        """Return the hash of what is typed. Once that is edited, the instance's no longer holds."""
        return {"text": f"{crc32(self._data):08x}", "instance": ""} if self._is_edited else {}

    def copies(self) -> dict[str, str]:
        own = {"text": self._editor.meant, "bytes": self._data.hex(" ")}
        return own | self._typesetter.reproductions(self._data)

    def exports(self) -> list[Export]:
        picture = self._proof(self._lines.room.width).picture
        exports = [png_export("layout", picture)] if picture else []
        forms = self._typesetter.reproductions(self._data)
        for label, suffix in ("json", ".json"), ("command", ".txt"):
            if label in forms:
                exports.append(Export(label, suffix, f"{forms[label]}\n".encode, stem="layout"))
        return exports
