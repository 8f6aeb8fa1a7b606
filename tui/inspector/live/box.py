"""The box itself: settings, the typed text, and the result as lines and as pixels."""

from typing import ClassVar
from zlib import crc32

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from oni.errors import NotFoundError
from oni.ta.texts import TaText
from tui.drawing.rows import Row, muted, row, wrap_all
from tui.inspector.docks.base import Dock
from tui.inspector.keys import Key
from tui.inspector.live.editor import Editor
from tui.inspector.live.oni import OniTypesetter
from tui.inspector.live.settings import SettingsBar
from tui.inspector.live.ta import TaTypesetter
from tui.inspector.live.typesetter import Proof, Setting, Typesetter
from tui.inspector.model.caching import keep_last
from tui.inspector.model.exports import Export, InitialText, png_export
from tui.inspector.model.session import Session, stepped
from tui.inspector.model.viewport import Scene, Zoom
from tui.inspector.widgets.containers import Panes
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Rows

_SHOWS = "both", "lines", "pixels"
_ZOOMS: dict[str, Zoom] = {"1:1": 1, "2:1": 2, "3:1": 3, "whole": "whole"}


class _LiveLines(Rows):
    caret_row = 0

    def before_showing(self) -> None:
        self.turn_to(range(self.caret_row, self.caret_row + 1))


class LiveBox(Dock):
    """A text box whose text is laid out as the game would, at every key."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key("up", "choose(-1)", "setting", tooltip="pick the setting before", priority=True),
        Key("down", "choose(1)", "setting", tooltip="pick the next setting", priority=True),
        Key("pageup", "change(1)", "change it", tooltip="raise the setting", priority=True),
        Key("pagedown", "change(-1)", "change it", tooltip="lower the setting", priority=True),
    ]
    fills_small_screens = True
    usual_rows = 18

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typesetter: Typesetter = (OniTypesetter if session.source.oni else TaTypesetter)(
            session
        )
        self._editor = Editor(lambda: self._typesetter.encoding, session.notify)
        self._bar = SettingsBar(session.look, self._settings)
        self._lines = _LiveLines(session.look, self._line_rows, framed=False)
        self._picture = Picture(
            session.look, self._scene, zoom=1, framed=False, follows_typing=True
        )
        self._origin: object = None
        self._given = ""
        self._show, self._zoom = "both", "1:1"
        self.set_title("Live box")

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._editor)
        yield Panes(self._lines, self._picture, id="proof")

    @property
    def default_focus(self) -> Widget:
        return self._editor

    @property
    def typed(self) -> str:
        return self._editor.text

    def take(self, initial: InitialText) -> None:
        """Take the selected text or font. For the same one as last time, the edits are kept."""
        origin = initial.text and (initial.text.address, initial.text.data), initial.font
        if origin == self._origin:
            return
        is_ta = self.session.is_ta(initial.text.address if initial.text else initial.font or "")
        if not isinstance(self._typesetter, kind := TaTypesetter if is_ta else OniTypesetter):
            self._typesetter = kind(self.session)
        self._typesetter.take(initial)
        self._origin = origin
        if initial.text:
            if self._given and self._editor.text == self._given:
                self._editor.undo()  # so that one ctrl+z still reaches what was typed before it
            if self._editor.text not in ("", self._given):
                self.session.notify("ctrl+z brings back what you had typed")
            data = initial.text.drawn if isinstance(initial.text, TaText) else initial.text.data
            self._given = self._typesetter.encoding.show(data)
            self._editor.put(self._given)

    def reread(self) -> None:
        self._typesetter.reread()

    def action_choose(self, step: int) -> None:
        self._bar.choose(step)

    def action_change(self, step: int) -> None:
        self._bar.action_change(step)

    def _settings(self) -> list[Setting]:
        own = (
            Setting("show", self._show, self._step_show),
            Setting("zoom", self._zoom, self._step_zoom),
        )
        return [*self._typesetter.settings(), *own]

    def _step_show(self, step: int) -> None:
        self._show = stepped(_SHOWS, self._show, step)
        self._lines.display, self._picture.display = self._show != "pixels", self._show != "lines"

    def _step_zoom(self, step: int) -> None:
        self._zoom = stepped(list(_ZOOMS), self._zoom, step)
        self._picture.action_zoom_to(_ZOOMS[self._zoom])

    def _proof(self) -> Proof:
        editor, values = self._editor, [each.value for each in self._typesetter.settings()]
        width = self._lines.size.width - 1 if self._lines.display else self.size.width
        given = self._typesetter, self._origin, values, self.session.sources
        return self._proof_of(editor.text, editor.before_cursor, width, given)

    @keep_last
    def _proof_of(self, typed: str, before_cursor: str, width: int, given: object) -> Proof:
        encoding = self._typesetter.encoding
        data, rejected = encoding.type(typed or self._typesetter.sample)
        proof = self._typesetter.proof(data, len(encoding.type(before_cursor).data), width)
        lacking = dict.fromkeys(encoding.lacks(typed[position]) for position in rejected)
        remarks = [row((f"✗ {each}, so it is left out", "error")) for each in lacking]
        return proof._replace(verdict=wrap_all(remarks, width, 2) + proof.verdict)

    def _line_rows(self, width: int, height: int) -> list[Row]:
        proof = self._proof()
        verdict, most = proof.verdict, max(2, height - min(len(proof.lines), height // 2))
        if len(verdict) > most:
            verdict = [*verdict[: most - 1], row(muted(f"  ⋮ {len(verdict) - most + 1} more rows"))]
        self._lines.pinned, self._lines.caret_row = len(verdict), len(verdict) + proof.caret_row
        return [*verdict, *proof.lines]

    def _scene(self) -> Scene:
        proof = self._proof()
        if proof.picture is None:
            raise NotFoundError("it cannot be measured")
        return Scene(proof.subject, proof.picture, proof.caret)

    def hashes(self) -> dict[str, str]:
        """Return the hash of what is typed. Once that is edited, the instance's no longer holds."""
        if not self.typed or self.typed == self._given:
            return {}
        data = self._typesetter.encoding.type(self.typed).data
        return {"text": f"{crc32(data):08x}", "instance": ""}

    def copies(self) -> dict[str, str]:
        typed = self._editor.text
        return {"text": typed, "bytes": self._typesetter.encoding.type(typed).data.hex(" ")}

    def exports(self) -> list[Export]:
        picture = self._proof().picture
        return [png_export("layout", picture)] if picture else []
