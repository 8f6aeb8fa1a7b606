"""Bindings, and how they are shown. A description is a word for a border; a tooltip, the help."""

from collections.abc import Iterable
from functools import cache, partial

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character

from tui.drawing.rows import Row, muted

Key = partial(Binding, show=False)  # the footer is for the keys that work everywhere
_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "slash": "/"}
_SHOWN |= {"pageup": "PgUp", "pagedown": "PgDn", "plus": "+", "minus": "-"}

Bound = tuple[DOMNode, Binding]


def shown(key: str) -> str:
    """Return a key's name as people know it."""
    if "+" in key or key in _SHOWN:
        return _SHOWN.get(key, key)
    character = key_to_character(key)
    return character if character and character.strip() and character.isprintable() else key.title()


def bindings_of(nodes: Iterable[DOMNode]) -> list[Bound]:
    """Return the bindings that work now. Each key comes once, with the node that gets it."""
    bound = [
        (node, binding)
        for node in nodes
        for binding in _own_bindings(type(node))
        if node.check_action(binding.action.partition("(")[0], ())
    ]
    first: dict[str, Bound] = {}
    for each in sorted(bound, key=lambda each: not each[1].priority):
        first.setdefault(each[1].key, each)
    return list(first.values())


@cache
def _own_bindings(kind: type) -> list[Binding]:
    """Return the bindings of a class and its bases, less Textual's, which go without saying."""
    own = (each for each in kind.__mro__ if each.__module__.startswith("tui."))
    return [x for each in own for x in Binding.make_bindings(vars(each).get("BINDINGS", ()))]


def hints(bindings: Iterable[Bound]) -> Row:
    """Return keys with their descriptions, for a border. Those with one description share it."""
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
