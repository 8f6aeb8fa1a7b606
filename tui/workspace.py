"""The inspector's state and what each key does to it. Textual only feeds it keys and paints it.

Every key is handled at once and in order, so keys typed ahead over ssh land where they should.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from oni.errors import OniError
from oni.source import Source
from oni.source.oni import OniSource
from tui import commands
from tui.keys import Key
from tui.outline import path_to
from tui.session import Session
from tui.views.base import View, keys_of
from tui.views.overview import group_view
from tui.views.tree import Trail, TreeView

if TYPE_CHECKING:
    from tui.live.box import LiveBox


class Focus(Enum):
    TREE = auto()
    DETAIL = auto()
    LIVE = auto()


class Visit(NamedTuple):
    path: Trail
    address: str
    panels: list[View]
    focus: Focus


class Workspace:
    def __init__(self, session: Session, at: str | None = None) -> None:
        self.session = session
        self.tree = TreeView(self, self._follow_tree)
        self.live: LiveBox | None = None
        self.panels: list[View] = []
        self.prompt: View | None = None
        self.focus = self._focus_before_live = Focus.TREE
        self.message: tuple[str, str] | None = None  # with its ink; shown until the next key
        self.trouble: str | None = None  # why the last reload failed
        self.is_done = False
        self.files_in_view: list[Path] = []  # the watcher looks at these on every poll
        self.clipboard: Callable[[str], object] = lambda _: None
        self._is_started = False
        self._detail: View | None = None
        self._history: list[Visit] = []
        self._stands_for: dict[str, str] = {}  # a selection that one save lost, the next may bring
        if at is not None:
            from oni.query.locate import target_at

            self._show(target_at(session.source, at).address)
        else:
            with suppress(OniError):
                if address := session.source.sole_address:
                    self._show(address)
        if len(session.sources) > 1:
            commands.show_changes(self)

    @property
    def detail(self) -> View:
        """Built when it is needed, so that a held key builds only the views that get painted."""
        if self._detail is None:
            node = self.tree.node
            try:
                address = node.address
            except OniError as error:
                node.error, address = error, None
            self._detail = self._view_at(address) if address else group_view(self, node)
        return self._detail

    def _view_at(self, address: str) -> View:
        from tui.views.choose import view_at

        with suppress(OniError):
            if isinstance(source := self.session.source, OniSource):
                self.files_in_view = [source.locate(address)[0].file.path]
        return view_at(self, address)

    def _follow_tree(self) -> None:
        self._detail = None

    @property
    def current(self) -> View:
        """What copy, export and the like act on."""
        if self.panels:
            return self.panels[-1]
        return self.live if self.live and self.focus is Focus.LIVE else self.detail

    @property
    def focused(self) -> View:
        on_tree = self.focus is Focus.TREE and not self.panels
        return self.prompt or (self.tree if on_tree else self.current)

    def keys(self) -> Iterator[Key]:
        """In the order in which they are tried."""
        focused = self.focused
        yield from keys_of(focused)
        if not self.prompt:
            yield from commands.keys(self, typing=focused.editor is not None)
        if focused is self.tree:
            yield from keys_of(self.detail)

    def press(self, name: str) -> None:
        """`name` is a character, or Textual's name for a key."""
        self.message = None
        with self._reporting():
            if (editor := self.focused.editor) and len(name) == 1:
                editor.type(name)
            elif key := next((key for key in self.keys() if key.matches(name)), None):
                key.action()

    def paste(self, text: str) -> None:
        with self._reporting():
            if editor := self.focused.editor:
                editor.type(text)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OniError as error:
            self.message = f"✗ {error}", "error"

    def say(self, message: str) -> None:
        self.message = message, "good"

    def _here(self) -> Visit:
        return Visit(self.tree.path, self.detail.address, self.panels, self.focus)

    def go(self, address: str) -> None:
        here = self._here()
        self.session.look.pixels_only = False  # which would hide the text and its fault
        self._show(address)
        self._history.append(here)

    def _show(self, address: str) -> None:
        with suppress(OniError):  # the view says what is wrong
            self.tree.reveal(path_to(self.session.source, address))
        self._detail, self.panels, self.focus = self._view_at(address), [], Focus.DETAIL

    def back(self) -> None:
        if self.panels:
            self.close()
        elif self._history:
            self._return_to(self._history.pop())
        else:
            self.focus = Focus.TREE

    def _return_to(self, visit: Visit) -> None:
        self.tree.reveal(visit.path)
        self._detail = None
        if visit.address:
            with suppress(OniError):  # a repacked file has its instances at other places
                self.tree.reveal(path_to(self.session.source, visit.address))
            self._detail = self._view_at(visit.address)
        self.panels, self.focus = visit.panels, visit.focus

    def open(self, panel: View) -> None:
        self.panels = [*self.panels, panel]

    def close(self) -> None:
        """Leave the panel, else the live box, else the selection."""
        if self.panels:
            self.panels = self.panels[:-1]
        else:
            self.focus = self._focus_before_live if self.focus is Focus.LIVE else Focus.TREE

    def focus_detail(self) -> None:
        self.focus = Focus.DETAIL

    def switch_pane(self) -> None:
        self.panels = []
        self.focus = Focus.DETAIL if self.focus is Focus.TREE else Focus.TREE

    def typeset(self) -> None:
        from tui.live.box import LiveBox

        self.live = self.live or LiveBox(self)
        self.live.take(self.detail)
        if self.focus is not Focus.LIVE:
            self._focus_before_live = self.focus
        self.panels, self.focus = [], Focus.LIVE

    def reload(self, sources: list[Source]) -> None:
        """Take the files as they now are, and keep the selection."""
        here, before = self._here(), self.detail
        self.session.replace(sources)
        self.tree.reload()
        self._select_again(here, before)
        self.trouble = None
        self.say("read again, as a file changed")

    def _select_again(self, here: Visit, before: View) -> None:
        from oni.query.locate import nearest

        source, wanted = self.session.source, self._stands_for.get(here.address, here.address)
        is_there = nearest(source, wanted) == wanted
        address = wanted if is_there else nearest(source, here.address)
        self._return_to(here._replace(address=address))
        if address not in (wanted, here.address):
            self.detail.take_place_of(before)
        self._stands_for = {self.detail.address: wanted}

    def reload_failed(self, error: OniError) -> None:
        self.trouble = f"{error}; waiting for the next save"

    def start(self) -> None:
        """Begin the background work, once the first frame is out."""
        self._is_started = True
        self.session.advice()

    @property
    def advice(self) -> str | None:
        """Stays in sight until a release is chosen, or the text is mended."""
        return self.session.advice().result if self._is_started else None
