"""One table of keys gives the dispatch, the footer, the help and the palette."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from tui.drawing.rows import Row, muted, width_of

_SHOWN = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "backspace": "Backspace",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "home": "Home",
    "end": "End",
    "f1": "F1",
    "f2": "F2",
    "f3": "F3",
}


class Key(NamedTuple):
    names: str  # separated by spaces: a character, or Textual's name for the key
    action: Callable[[], object]
    help: str = ""  # none for a key that goes without saying
    label: str = ""  # in the footer or on the frame

    def matches(self, name: str) -> bool:
        return name in self.names.split()

    @property
    def shown(self) -> list[str]:
        return [_SHOWN.get(name, name) for name in self.names.split()]


def arrows(move: Callable[[int, int], object], label: str = "") -> list[Key]:
    steps = {"left h": (-1, 0), "right l": (1, 0), "up k": (0, -1), "down j": (0, 1)}
    return [Key(names, partial(move, *step), label=label) for names, step in steps.items()]


def unshadowed(keys: Iterable[Key]) -> list[Key]:
    """Each key with only the names that no earlier key takes."""
    taken: set[str] = set()
    kept = []
    for key in keys:
        names = [name for name in key.names.split() if name not in taken]
        if names or not key.names:
            kept.append(key._replace(names=" ".join(names)))
        taken.update(names)
    return kept


def hints(keys: Iterable[Key], width: int) -> Row:
    """As many as fit. Neighbours with one label share it."""
    by_label: dict[str, list[str]] = {}
    for key in keys:
        if key.label:
            by_label.setdefault(key.label, []).append(key.shown[0])
    line: Row = []
    for label, names in by_label.items():
        joined = ("" if all(name in "←→↑↓" for name in names) else " ").join(names)
        hint = [("  " if line else "", ""), (joined, "key"), muted(f" {label}")]
        if width_of(line + hint) <= width:
            line += hint
    return line
