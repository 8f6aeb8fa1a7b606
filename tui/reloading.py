"""Reading the source again when one of its files changes. This runs on a thread of its own."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from oni.errors import OniError

if TYPE_CHECKING:
    from tui.workspace import Workspace

POLL_SECONDS = 0.3
_SETTLE_SECONDS = 0.05  # for the rest of a save to arrive


def watch(space: Workspace, post: Callable[[Callable[[], object]], object], stopped: Event) -> None:
    """`post` runs something on the UI thread."""
    from oni.source.watch import Watcher

    sources = space.session.sources
    watcher = Watcher(sources)
    while not stopped.wait(POLL_SECONDS):
        if watcher.changed(space.files_in_view) and not stopped.wait(_SETTLE_SECONDS):
            try:
                sources = space.session.request.open()
                outcome = partial(space.reload, sources)
            except OniError as error:
                outcome = partial(space.reload_failed, error)
            # Before anything is read, so that no later save can be missed.
            watcher = Watcher(sources)
            post(outcome)
