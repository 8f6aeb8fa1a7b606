"""Textual's containers and footer, tuned so that a change of layout is painted once."""

from typing import Any

from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import ContentSwitcher, Footer


def unscrolled() -> Reactive[Size]:
    """A new virtual size asks for another layout, of which what never scrolls has no need."""
    return Reactive(Size(0, 0), layout=False, repaint=False)


class Panes(Widget):
    """Holds panes, one above the other unless the style sheet says otherwise."""

    DEFAULT_CSS = "Panes { width: 1fr; height: 1fr; layout: vertical; overflow: hidden hidden; }"
    virtual_size = unscrolled()


class Switcher(ContentSwitcher):
    virtual_size = unscrolled()


class SteadyFooter(Footer):
    """Most changes of focus leave its keys as they are."""

    _keys: object = None

    def bindings_changed(self, screen: Screen[Any]) -> None:
        keys = [each.binding for each in screen.active_bindings.values() if each.binding.show]
        if keys != self._keys:
            self._keys = keys
            super().bindings_changed(screen)
