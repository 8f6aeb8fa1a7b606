"""The box itself: settings, the typed text, and the result as lines and as pixels."""

from functools import partial

from oni.errors import NotFoundError, OniError
from tui.drawing.rows import Row, muted, row, rule, width_of, wrap_all
from tui.keys import Key
from tui.live.oni import OniTypesetter
from tui.live.ta import TaTypesetter
from tui.live.typesetter import Proof, Setting, Typesetter, stepped
from tui.views.base import Export, Host, View, error_rows, png_export
from tui.widgets.editor import Editor
from tui.widgets.scroller import Scroller
from tui.widgets.viewport import Viewport, Zoom

_SHOWS = ("both", "lines", "pixels")
_ZOOMS: dict[str, Zoom] = {"1:1": 1, "2:1": 2, "fit": "fit", "1:3": -3, "1:2": -2}
_LEAST_PIXEL_ROWS = 5


class LiveBox(View):
    title = "Typeset"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        session = self.session
        self._typesetter: Typesetter = (
            OniTypesetter(session) if session.is_oni else TaTypesetter(session)
        )
        self.editor = self._editor = Editor()
        self._origin: object = None
        self._lines = Scroller()
        self._viewport = Viewport(session.look, 1)
        self._chosen, self._show, self._zoom = 0, "both", "1:1"

    def take(self, view: View) -> None:
        """Coming back from the same selection keeps what was typed and set."""
        seed = view.seed()
        if (origin := (view.address, seed.text, seed.font)) == self._origin:
            return
        self._typesetter.take(seed)
        self._origin = origin
        if seed.text is not None:
            if self._editor.has_typing:
                self.host.say("ctrl+z brings back what you had typed")
            self._editor.set(self.session.encoding.show(seed.text))

    def _settings(self) -> list[Setting]:
        own = (
            Setting("show", self._show, self._step_show),
            Setting("zoom", self._zoom, self._step_zoom),
        )
        return [*self._typesetter.settings(), *own]

    def _step_show(self, step: int) -> None:
        self._show = stepped(_SHOWS, self._show, step)

    def _step_zoom(self, step: int) -> None:
        self._zoom = stepped(list(_ZOOMS), self._zoom, step)
        self._viewport.zoom = _ZOOMS[self._zoom]

    def _choose(self, step: int) -> None:
        self._chosen = (self._chosen + step) % len(self._settings())

    def _change(self, step: int) -> None:
        self._settings()[self._chosen].change(step)

    def keys(self) -> list[Key]:
        return [
            Key("up", partial(self._choose, -1), "pick the setting before", "setting"),
            Key("down", partial(self._choose, 1), "pick the next setting", "setting"),
            Key("pageup", partial(self._change, 1), "raise the setting", "change"),
            Key("pagedown", partial(self._change, -1), "lower the setting", "change"),
            *self._editor.keys(),
        ]

    def _proof(self, width: int) -> Proof:
        editor, encoding = self._editor, self.session.encoding
        data, rejected = encoding.type(editor.text or self._typesetter.sample)
        caret = len(encoding.type(editor.text[: editor.caret]).data)
        proof = self._typesetter.proof(data, caret, width)
        lacking = dict.fromkeys(encoding.lacks(editor.text[position]) for position in rejected)
        remarks = [row((f"✗ {each}, so it is left out", "error")) for each in lacking]
        return proof._replace(remarks=wrap_all(remarks, width, 2) + proof.remarks)

    def draw(self, width: int, height: int) -> list[Row]:
        rejected = self.session.encoding.type(self._editor.text).rejected
        hint = "type here; \\xNN is a raw byte. Below is a sample."
        rows = self._setting_rows(width) + self._editor.draw(
            "> ", width, max(1, height // 5), set(rejected), hint
        )
        try:
            proof = self._proof(width - 1)  # room for a scroll bar
        except OniError as error:
            return rows + error_rows(error, width)
        rows.append(rule([], width))
        rows += _cut(proof.remarks, max(2, (height - len(rows)) // 2))
        if self._show != "pixels" or proof.picture is None:
            rows += self._line_rows(proof, width, height - len(rows))
        room = height - len(rows) - 1
        if self._show != "lines" and proof.picture and room >= _LEAST_PIXEL_ROWS:
            pixels = self._viewport.draw(proof.subject, proof.picture, width, room, proof.caret)
            rows += [rule([muted(f"pixels, at {self._viewport.scale}")], width), *pixels]
        return rows

    def _line_rows(self, proof: Proof, width: int, height: int) -> list[Row]:
        """If they do not all fit, those round the caret, above the verdict."""
        if len(proof.lines) <= height:
            return proof.lines
        pinned = max(0, min(proof.verdict_rows, height - 1))
        end = len(proof.lines) - pinned
        focus = min(proof.caret_row, end - 1)
        self._lines.reveal(focus, focus, height - pinned)
        return self._lines.show(proof.lines[:end], width, height - pinned) + proof.lines[end:]

    def _setting_rows(self, width: int) -> list[Row]:
        rows: list[Row] = [[]]
        for index, (name, value, _) in enumerate(self._settings()):
            chosen = index == self._chosen
            chip = [
                muted(name),
                (f"[{value}]", "cursor") if chosen else (f" {value} ", ""),
                (" ", ""),
            ]
            if rows[-1] and width_of(rows[-1] + chip) > width:
                rows.append([])
            rows[-1] += chip
        return rows

    def copies(self) -> dict[str, str]:
        return {
            "text": self._editor.text,
            "bytes": self.session.encoding.type(self._editor.text).data.hex(" "),
        }

    def exports(self) -> list[Export]:
        if (picture := self._proof(80).picture) is None:
            raise NotFoundError("there are no pixels to export")
        return [png_export("layout", picture)]


def _cut(rows: list[Row], most: int) -> list[Row]:
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], row(muted(f"  ⋮ {len(rows) - most + 1} more rows"))]
