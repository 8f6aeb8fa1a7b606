"""Bindings, and how they are shown. A description is a word for a border; a tooltip, the help."""

from collections.abc import Iterable
from functools import partial

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character

from tui.drawing.rows import Row, muted

Key = partial(Binding, show=False)  # the footer is for the keys that work everywhere
_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "slash": "/"}
_SHOWN |= {"pageup": "PgUp", "pagedown": "PgDn", "plus": "+", "minus": "-"}

Bound = tuple[DOMNode, Binding]


def shown(key: str) -> str:
    if "+" in key or key in _SHOWN:
        return _SHOWN.get(key, key)
    character = key_to_character(key)
    return character if character and character.strip() and character.isprintable() else key.title()


def bindings_of(nodes: Iterable[DOMNode]) -> list[Bound]:
    """Those that work now, each key once, for the node that gets it."""
    bound = [
        (node, binding)
        for node in nodes
        for kind in type(node).__mro__
        if kind.__module__.startswith("tui.")  # Textual's own go without saying
        for binding in Binding.make_bindings(vars(kind).get("BINDINGS", ()))
        if node.check_action(binding.action.partition("(")[0], ())
    ]
    first: dict[str, Bound] = {}
    for each in sorted(bound, key=lambda each: not each[1].priority):
        first.setdefault(each[1].key, each)
    return list(first.values())


def hints(bindings: Iterable[Bound]) -> Row:
    """Those with one description share it."""
    labels: dict[str, dict[str, str]] = {}
    for _, binding in bindings:
        if binding.description:
            labels.setdefault(binding.description, {}).setdefault(
                binding.action, shown(binding.key)
            )
    line: Row = []
    for label, keys in labels.items():
        joined = ("" if all(key in "←→↑↓" for key in keys.values()) else " ").join(keys.values())
        line += [("  " if line else "", ""), (joined, "key"), muted(f" {label}")]
    return line
