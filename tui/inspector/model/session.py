"""All of the inspector's model, as its widgets are handed it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from oni.encoding.code_pages import code_page
from oni.encoding.releases import RELEASES
from tui.drawing.look import Look
from tui.graphics.abilities import Mode
from tui.inspector.model.navigation import Navigator
from tui.inspector.model.results import Results
from tui.inspector.model.store import Store
from tui.request import Request

T = TypeVar("T")
_CODE_PAGES = "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp437", "cp850", "cp866"


def stepped(options: Sequence[T], current: T, step: int) -> T:
    """Return the next or the previous option, going round at the ends."""
    if current not in options:
        return options[0] if options else current
    return options[(options.index(current) + step) % len(options)]


class Session(Store):
    """The store, with the ways to move about in it, its background results and its look."""

    def __init__(self, request: Request, mode: Mode | None = None) -> None:
        super().__init__(request)
        self._releases = RELEASES | {self.release.name: self.release._replace(stated=True)}
        self.look = Look(mode)
        self.results = Results(self)
        self.navigator = Navigator(self)

    def step_release(self, step: int) -> None:
        """Change the release. Drafts are compiled again, since their bytes depend on it."""
        release = self._releases[stepped(list(RELEASES), self.release.name, step)]
        request = self.state.request.with_options(release=release)
        self.navigator.reload(request, request.open())

    def step_code_page(self, step: int) -> None:
        self.update(code_page=code_page(stepped(_CODE_PAGES, self.code_page.codec, step)))
