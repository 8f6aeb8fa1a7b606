"""What surrounds the views: the title bar, the frames and the footer."""

from oni.errors import OniError
from tui import commands
from tui.drawing.rows import Row, fit, framed, muted, row, spread, width_of, wrap
from tui.keys import hints, unshadowed
from tui.views.base import View, error_rows, keys_of
from tui.workspace import Workspace

_MOST_FOOTER_ROWS = 4
_ROOM_FOR_A_MARGIN = 70


def title_rows(space: Workspace, width: int) -> list[Row]:
    session = space.session
    badge = [(" ", ""), (" DEMO ", "badge")] if session.is_demo else []
    place = row((" oniscope", "key"), *badge, (f"  {space.detail.address}", "title"))
    name, value = (
        ("release", session.release.name)
        if session.is_oni
        else ("code page", session.code_page.title)
    )
    rows = [spread(place, row(muted(f"{name} "), f"{value} "), width)]
    if space.trouble:
        rows += wrap(row((f" ✗ {space.trouble}", "error")), width, 3)
    if space.advice:
        rows += wrap(row((f" ! {space.advice}", "warning")), width, 3)
    return rows


def framed_view(space: Workspace, view: View, width: int, height: int) -> list[Row]:
    margin = 1 if width >= _ROOM_FOR_A_MARGIN else 0
    inside = max(1, width - 2 - 2 * margin), max(1, height - 2)
    try:
        rows = view.draw(*inside)
    except OniError as error:
        rows = error_rows(error, inside[0])
    rows = [[(" " * margin, ""), *fit(line, inside[0])] for line in rows] if margin else rows
    focused = view is space.focused
    keys = keys_of(view) if focused else []
    if view is space.detail and space.focused is space.tree:
        tree_keys = space.tree.keys()
        keys = unshadowed([*tree_keys, *keys_of(view)])[len(tree_keys) :]
    title = row((view.title, "title" if focused else "muted"))
    return framed(rows, title, hints(keys, width - 6), (width, height), focused)


def footer_rows(space: Workspace, width: int) -> list[Row]:
    if space.prompt:
        return space.prompt.draw(width, 1)
    if space.message:
        text, ink = space.message
        return wrap(row((f" {text}", ink)), width, 1)[:_MOST_FOOTER_ROWS]
    *keys, help_key, quit_key = commands.keys(space, typing=space.focused.editor is not None)
    last = hints([help_key, quit_key], width)
    return [[(" ", ""), *hints(keys, width - width_of(last) - 3), ("  ", ""), *last]]
