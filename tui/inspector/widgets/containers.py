"""A container for panes."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget


def unscrolled() -> Reactive[Size]:
    """Return a `virtual_size` for what Textual does not scroll, which asks for no second layout."""
    return Reactive(Size(0, 0), layout=False, repaint=False)


class Panes(Widget):
    """Holds panes, one above the other unless the style sheet says otherwise."""

    virtual_size = unscrolled()
