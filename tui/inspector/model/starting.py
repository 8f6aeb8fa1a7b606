"""Where the inspector starts, and where it goes on after its files have been read again."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from oni.errors import OniError
from oni.fonts.model import BOLD
from oni.opening import Source
from oni.query.locate import nearest
from oni.source.layers import Role
from oni.ta.texts import texts_of_file
from oni.templates.fonts import Family
from tui.inspector.model.nodes import Node
from tui.inspector.model.outline import Trail
from tui.inspector.model.state import Selection
from tui.inspector.model.store import Store


def require_readable(sources: list[Source]) -> None:
    """Raise if a source is a single file that is unreadable. In a folder, that is one red row."""
    for source in sources:
        if source.oni:
            if len(source.oni.files) == 1 and not source.oni.plan.packages:
                source.oni.files[0].tag_counts()
            elif source.path.suffix.lower() == ".bsl" and source.path.is_file():
                _ = next(iter(source.oni.scripts.by_file.values())).code
        elif source.ta and source.ta.is_one_font:
            _ = source.ta.the_font([]).font
        elif source.ta and source.ta.is_one_file:
            texts_of_file(source.ta, next(source.ta.copies([])))
        elif source.ta and source.path.is_file():
            list(source.ta.copies())


def first_selection(store: Store) -> Selection:
    """Return where to start: at a font if there is one, so that the screen shows something."""
    for other_file in store.source.oni.other_files.listed if store.source.oni else ():
        if other_file.role is Role.APPLIED:
            return store.selection_at(other_file.address)
    with suppress(OniError):
        if address := store.source.sole_address:
            first = store.selection_at(address)
            return _in_family(store, first)
    if store.source.oni and store.source.oni.plan.packages:
        return Selection((next(iter(store.root.children)),))
    for trail in _first_leaves(store.root, ()):
        return _in_family(store, store.selection_of(trail))
    return Selection(tuple(store.root.children)[:1])


def _first_leaves(node: Node, trail: Trail) -> Iterator[Trail]:
    for key, child in node.children.items():
        if child.address:
            yield *trail, key
        elif not child.error:
            yield from _first_leaves(child, (*trail, key))


def _in_family(store: Store, selection: Selection) -> Selection:
    """Return a font in place of its family. The tree stays on the family, which takes one row."""
    with suppress(OniError):
        instance, parts = store.oni.locate(selection.address)
        if (
            instance.tag == Family.TAG
            and not parts
            and (font := instance.read(Family).best(10, BOLD))
        ):
            return selection._replace(address=f"{selection.address}/{font.size}.{font.style}")
    return selection


def surviving(store: Store, selection: Selection) -> Selection:
    """Return the same selection in the files as they now are, or the nearest that is left."""
    side = min(selection.side, len(store.sources) - 1)
    if not selection.address:
        trail = selection.trail
        while trail and store.node(trail) is None:
            trail = trail[:-1]
        found = store.selection_of(trail) if trail else first_selection(store)
    else:
        found = store.selection_at(nearest(store.sources[side], selection.address), side)
    return found._replace(row=selection.row, finding=selection.finding)
