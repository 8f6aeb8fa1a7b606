"""One difference, before and after."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Size

from oni.fonts.model import Glyph
from oni.opening import Source
from oni.verify.diff import Change, shown
from tui.drawing.glyph import side_by_side
from tui.drawing.rows import Row, labelled, row
from tui.inspector.model.session import Session
from tui.inspector.model.viewport import Scene
from tui.inspector.views.base import View
from tui.inspector.widgets.picture import Picture
from tui.inspector.widgets.rows import Rows

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels

_ROOM_FOR_PIXELS = 18
SIDES = {"-": "before", "+": "after", "=": "both"}


def on_platform_of(change: Change, source: Source) -> Source:
    """Return a source as it is loaded by the platform that has a change."""
    if change.platform and source.oni:
        return source._replace(oni=source.oni.on(change.platform))
    return source


class ChangeView(View):
    """Both values of a change, with pictures of them where there are any."""

    _change: Change

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pane = Rows(session.look, self._rows, "Before and after")
        self._pane.can_focus = True
        self._picture = Picture(
            session.look, self._scene, "Before, and under it after", checkered=True
        )

    def compose(self) -> ComposeResult:
        yield from (self._pane, self._picture)

    def show(self, subject: Change) -> None:
        self._change, self.address = subject, subject.address

    def fit_panes(self, room: Size, *, is_entered: bool) -> None:
        """Show pictures of all but glyphs, which are drawn in shades beside the values."""
        change = self._change
        # Of a text, block characters would show a few words of the first side and no more.
        texts = ("text", "state") if self.session.look.mode.is_graphic else ()
        has_pictures = change.old_address and change.what in (*texts, "pixels", "image")
        has_room = room.height >= _ROOM_FOR_PIXELS
        self._picture.display = bool(has_pictures and has_room and self.session.sources[1:])

    def _scene(self) -> Scene:
        session, change = self.session, self._change

        def pixels() -> "Pixels":
            from oni.export.pictures import picture_at
            from oni.typeset.draw import stacked

            sources = (on_platform_of(change, source) for source in session.sources)
            sides = zip(sources, (change.old_address or "", change.address), strict=True)
            return stacked([_trimmed(picture_at(*x, session.release, None, None)) for x in sides])

        return Scene((change, session.release), pixels)

    def _rows(self, width: int, height: int) -> list[Row]:
        change, rows = self._change, []
        for sign, value in change.sides:
            rows += labelled(SIDES[sign], row(shown(value, self.session.encoding) or ""), width)
        if isinstance(change.before, Glyph) and isinstance(change.after, Glyph):
            rows = (
                side_by_side(change.before, change.after, width, max(8, height - len(rows))) + rows
            )
        return rows or [row(f"{change.subject} {change.kind}")]

    def metrics(self) -> dict[str, str]:
        return {"change": self._change.kind, "of": self._change.subject}

    def hashes(self) -> dict[str, str]:
        glyphs = ((sign, value) for sign, value in self._change.sides if isinstance(value, Glyph))
        return {SIDES[sign]: f"{glyph.crc:08x}" for sign, glyph in glyphs}


def _trimmed(picture: "Pixels") -> "Pixels":
    """Return a picture without the empty rows at the bottom of its box, so that both fit."""
    (used,) = (picture != picture[-1, -1]).any(axis=(1, 2)).nonzero()
    return picture[: used[-1] + 4] if used.size else picture
