"""The keys that work everywhere. Each panel is imported when it is first opened."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from oni.errors import NotFoundError
from oni.release import RELEASES
from tui.keys import Key, unshadowed
from tui.views.base import View, keys_of

if TYPE_CHECKING:
    from tui.workspace import Workspace

_MODES = (None, "shades", "half blocks")


def keys(space: Workspace, *, typing: bool) -> list[Key]:
    """While a text box has the cursor every letter types, so only named keys are left."""
    session = space.session
    is_inside = bool(space.panels) or typing
    table = [
        Key(
            "escape",
            space.close,
            "leave the panel, the live box or the selection",
            "leave" * is_inside,
        ),
        Key("/", partial(_search, space), "search names, keys and text", "search"),
        Key("t", space.typeset, "typeset in the live box, with the selection in it", "typeset"),
        Key("p", partial(_problems, space), "list the problems", "problems"),
    ]
    if len(session.sources) > 1:
        table.append(Key("d", partial(show_changes, space), "list the differences", "diff"))
    if session.is_oni:
        label = "checks" if session.oni.levels else ""  # for loose files, it says why not
        table.append(Key("c", partial(_checks, space), "show the check lines", label))
    table += [
        Key("x", partial(_bytes, space), "show the fields and the hex dump", "bytes"),
        Key("e f2", partial(_export, space), "export to a file", "export"),
        Key("y f3", partial(_copy, space), "copy the address, text or hash", "copy"),
    ]
    if session.is_oni:
        table += [
            Key("u", partial(_links, space), "list what uses this and what it links to", "links"),
            Key(
                "f",
                partial(_lookup, space),
                "look up which subtitle or message a name gets",
                "lookup",
            ),
            Key("r", partial(_next_release, space), "change the release", "release"),
        ]
    else:
        table.append(Key("r", partial(_next_code_page, space), "change the code page", "code page"))
    table += [
        Key(":", partial(_go_to_address, space), "go to an address"),
        Key(
            "m",
            partial(_next_mode, space),
            "change the drawing mode: shades or half blocks",
            "mode",
        ),
        Key("T", partial(_toggle_theme, space), "switch between the dark and the light theme"),
        Key("tab shift+tab", space.switch_pane, "switch between the tree and the selection"),
        Key("backspace", space.back, "go back"),
        Key("ctrl+p", partial(_palette, space), "open the palette", "palette"),
        Key("? f1", partial(_help, space), "show the help", "help"),
        Key("q ctrl+c", partial(_quit, space), "quit", "quit"),
    ]
    if not typing:
        return table
    named = ((key, [name for name in key.names.split() if len(name) > 1]) for key in table)
    return [
        key._replace(names=" ".join(names), label=key.label if names else "")
        for key, names in named
    ]


def _replace_panels(space: Workspace, panel: View) -> None:
    """The same key closes its own panel."""
    space.panels = [] if space.panels and type(space.panels[0]) is type(panel) else [panel]


def _search(space: Workspace) -> None:
    from tui.panels.finding import SearchPanel

    space.panels = [SearchPanel(space)]


def _lookup(space: Workspace) -> None:
    from tui.panels.finding import LookupPanel

    space.panels = [LookupPanel(space)]


def _problems(space: Workspace) -> None:
    from tui.panels.problems import ProblemsPanel

    _replace_panels(space, ProblemsPanel(space))


def _checks(space: Workspace) -> None:
    from tui.panels.checks import ChecksPanel

    _replace_panels(space, ChecksPanel(space))


def show_changes(space: Workspace) -> None:
    from tui.panels.changes import ChangesPanel

    _replace_panels(space, ChangesPanel(space))


def _subject_address(space: Workspace) -> str:
    subject = space.current.subject() or space.detail.subject()
    if subject is None:
        raise NotFoundError("select an instance or a font first")
    return subject.address


def _bytes(space: Workspace) -> None:
    from tui.views.fields import FieldsView

    address = space.current.bytes_address() or _subject_address(space)
    _replace_panels(space, FieldsView(space, address))


def _links(space: Workspace) -> None:
    from tui.panels.finding import LinksPanel

    _replace_panels(space, LinksPanel(space, _subject_address(space)))


def _export(space: Workspace) -> None:
    from tui.sharing import export

    export(space, space.current)


def _copy(space: Workspace) -> None:
    from tui.sharing import copy

    copy(space, space.current, space.clipboard)


def _go_to_address(space: Workspace) -> None:
    from oni.query.locate import target_at
    from tui.prompts import Ask

    def go(address: str) -> None:
        space.go(target_at(space.session.source, address.strip()).address)

    space.prompt = Ask(space, "Address", go, hint="[level/]instance[/part...]")


def _next_release(space: Workspace) -> None:
    from tui.live.typesetter import stepped

    release = space.session.release = RELEASES[
        stepped(list(RELEASES), space.session.release.name, 1)
    ]
    space.say(
        "; ".join(
            filter(None, [f"release {release.name}: {release.encoding.title}", release.doubt])
        )
    )


def _next_code_page(space: Workspace) -> None:
    from tui.live.ta import step_code_page

    step_code_page(space.session, 1)


def _next_mode(space: Workspace) -> None:
    look = space.session.look
    look.forced = _MODES[(_MODES.index(look.forced) + 1) % len(_MODES)]
    space.say(f"drawing in {look.forced or 'shades for a glyph, and half blocks for pictures'}")


def _toggle_theme(space: Workspace) -> None:
    space.session.look.light ^= True


def _help(space: Workspace) -> None:
    from tui.panels.guide import help_panel

    if space.panels and space.panels[-1].title == "Help":
        space.close()
        return
    typing, working = space.focused.editor is not None, unshadowed(space.keys())
    shared = {key.help for key in keys(space, typing=typing)}
    sections = {
        "Here": [key for key in working if key.help not in shared],
        "Everywhere": [key for key in working if key.help in shared],
    }
    space.open(help_panel(space, sections, typing=typing))


def _palette(space: Workspace) -> None:
    from tui.panels.guide import Palette

    if not (space.panels and isinstance(space.panels[-1], Palette)):
        space.open(Palette(space, [*keys(space, typing=False), *keys_of(space.current)]))


def _quit(space: Workspace) -> None:
    space.is_done = True
