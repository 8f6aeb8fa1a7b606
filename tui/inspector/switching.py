"""Opening another source, lending a game, or naming one to compare with, without starting again."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from oni.errors import NotFoundError
from oni.opening import Source
from oni.source.planning import is_whole_game
from tui.inspector.docks.changes import SourceChanges
from tui.inspector.model import completion
from tui.inspector.model.session import Session
from tui.inspector.model.starting import require_readable
from tui.inspector.screens.prompts import Choose, Question
from tui.request import Request


def _path(typed: str) -> str:
    if not (path := os.path.expanduser(typed.strip())) or "\0" in path:
        raise NotFoundError("type a path; Tab completes it")
    return path


def _opened(request: Request) -> list[Source]:
    sources = request.open()
    require_readable(sources)
    return sources


def _is_game(source: Source) -> bool:
    return source.oni is not None and is_whole_game(source.oni.plan, source.path)


def _can_lend(game: Source, mod: Source) -> bool:
    if mod.oni:
        return _is_game(game) and not _is_game(mod)
    has_fonts = game.ta is not None and any(copy.is_font for copy in game.ta.copies([]))
    return has_fonts and mod.ta is not None and mod.ta.has_texts


def open_prompt(session: Session) -> Question:
    """Return the question that opens another source, or lends a game to the open one."""
    take = session.navigator.open

    def answer(typed: str) -> Choose | None:
        path, now = _path(typed), session.state.request
        alone = now._replace(paths=[path]).with_options(gp3=None)
        lending = now.with_options(game=(Path(path),))
        is_in_game = _is_game(session.sources[0]) and not session.is_demo
        over_game = alone.with_options(game=now.options.game or (Path(now.paths[0]),))
        try:
            sources = _opened(alone)
        except NotFoundError:  # as for a PO, which cannot be opened without a game
            if not is_in_game:
                raise
            sources = _opened(over_game)
        if _can_lend(sources[0], session.sources[0]):
            choices: dict[str, Callable[[], object]] = {
                "lend it to this mod": lambda: take(lending, _opened(lending)),
                "open it instead": partial(take, alone, sources),
            }
            return Choose("That is a game" if sources[0].oni else "That has fonts", choices)
        if is_in_game and not _is_game(sources[0]):
            alone, sources = over_game, _opened(over_game)
        take(alone, sources)
        return None

    hint = "a game, a mod, a font or an archive"
    has_texts = session.source.oni or (session.source.ta and session.source.ta.has_texts)
    question = "Open, or lend a game" if has_texts else "Open"
    return Question(question, answer, hint=hint, complete=completion.paths)


def against_prompt(session: Session) -> Question:
    """Return the question that opens a second source, and lists the differences from it."""

    def answer(typed: str) -> None:
        now = session.state.request
        request = now._replace(paths=[now.paths[0], _path(typed)])
        session.navigator.open(request, _opened(request))
        session.navigator.open_dock(SourceChanges(session))

    hint = "nothing was named with --against; name a second source"
    return Question("Compare with", answer, hint=hint, complete=completion.paths)
