"""The help and the palette, both made from the keys that work now."""

from collections.abc import Sequence

from tui.drawing.rows import Row, muted, row, spread
from tui.keys import Key
from tui.panels.listing import Listing
from tui.views.base import Host, Prose
from tui.widgets.editor import Editor

_KEY_COLUMN = 16
_MARKS = {
    "✗  !": "an error or unreadable; a warning",
    "▯": "in text: draws nothing. In a TA font: only a copy of the placeholder box",
    "·": "at a line's end: the space that it broke after, which counts in its width",
    "×": "a row of glyphs that this release cannot reach",
    "●  ○": "the copy that the game uses; one that is hidden",
    "→": "a placeholder: a name with no data",
    "\\xNN": "a byte that is not printable text; type it to get that byte",
}


def help_panel(host: Host, sections: dict[str, list[Key]], *, typing: bool) -> Prose:
    moving = "Arrows or h j k l move; so do PgUp, PgDn, Home and End."
    rows = [row(muted("In a text box every letter types." if typing else moving)), []]
    for title, keys in sections.items():
        listed = [_entry(" ".join(key.shown), key.help) for key in keys if key.help and key.names]
        rows += [row((title, "title")), *listed, []] if listed else []
    rows += [row(("Marks", "title")), *(_entry(mark, meaning) for mark, meaning in _MARKS.items())]
    return Prose(host, "Help", lambda: rows, indent=_KEY_COLUMN + 2)


def _entry(keys: str, meaning: str) -> Row:
    return row((f"  {keys}".ljust(_KEY_COLUMN + 2), "key"), meaning)


class Palette(Listing[Key]):
    title = "Palette"
    verb = "do it"
    nothing = "no such action"

    def __init__(self, host: Host, keys: list[Key]) -> None:
        super().__init__(host)
        self._actions = [key for key in keys if key.help]
        self.editor = self._filter = Editor(changed=self.restart)

    def items(self) -> Sequence[Key]:
        wanted = self._filter.text.lower().split()
        return [
            key
            for key in self._actions
            if all(w in f"{key.help} {key.label}".lower() for w in wanted)
        ]

    def heading(self, width: int) -> list[Row]:
        return self._filter.draw("> ", width, hint="any action")

    def item_row(self, item: Key, width: int) -> Row:
        return spread(row(f"  {item.help}"), [muted(" ".join(item.shown))], min(width, 78))

    def choose(self, item: Key) -> None:
        self.host.close()
        item.action()
