"""The keys that work everywhere. Each dock is imported when it is first opened."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget

from oni.errors import NotFoundError
from tui.graphics.abilities import Mode
from tui.inspector.docks.base import Dock
from tui.inspector.internals import PacedScreen
from tui.inspector.keys import Bound, Key, bindings_of, shown
from tui.inspector.model.exports import Exportable
from tui.inspector.model.session import Session
from tui.inspector.model.state import Focus
from tui.inspector.screens.workbench import NARROW, SHORT, Workbench
from tui.inspector.views.font import FontView
from tui.inspector.widgets.containers import unscrolled
from tui.inspector.widgets.footer import KeyFooter
from tui.inspector.widgets.line_input import TextBox
from tui.inspector.widgets.title import TitleBar

D = TypeVar("D", bound=Dock)
_FOR_ONI = "checks", "links", "lookup", "next_release"


class MainScreen(PacedScreen):
    """The title, the workbench and the footer. Its actions change only the session's state."""

    # The footer shows those that are a `Binding`, and drops the last ones where it lacks room.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "help", tooltip="show the help"),
        Binding("q,ctrl+c", "app.quit", "quit", tooltip="quit"),
        Binding("slash", "search", "search", tooltip="search names, keys and text"),
        Binding("t", "live_box", "live box", tooltip="open the live box, with the selection in it"),
        Binding("p", "problems", "problems", tooltip="list the problems"),
        Binding("n", "problem(1)", "next problem", tooltip="go to the next problem"),
        Key("N", "problem(-1)", tooltip="go to the problem before"),
        Binding("o", "open", "open", tooltip="open another source, or lend a game"),
        Binding("y,f3", "copy", "copy", tooltip="copy the address, the text or a hash"),
        Binding("x", "bytes", "bytes", tooltip="show the fields and the hex dump"),
        Binding("colon", "address", "go to", tooltip="go to an address"),
        Binding("c", "checks", "checks", tooltip="show the check lines"),
        Binding("E", "edit", "edit", tooltip="open the selection's file in your editor"),
        Binding("e,f2", "export", "export", tooltip="export to a file"),
        Binding(
            "u", "links", "links", tooltip="list what uses or asks for this, and what it links to"
        ),
        Binding("d", "differences", "diff", tooltip="list the differences from another source"),
        Key("f", "lookup", tooltip="look up which subtitle or message a name gets"),
        Key("r", "next_release", tooltip="change the release"),
        Key("r", "next_code_page", tooltip="change the code page"),
        Key("m", "next_mode", tooltip="change how pictures are drawn"),
        Key("T", "app.toggle_dark", tooltip="switch between the dark and the light theme"),
        Key("tab", "next_pane(1)", tooltip="go to the next pane"),
        Key("shift+tab", "next_pane(-1)"),
        Key(
            "escape",
            "leave",
            "close",
            tooltip="close a list or the live box, or go back to the tree",
        ),
        Key("backspace", "back", tooltip="go back to where a jump started, or to the last source"),
        Key("ctrl+p", "app.command_palette", tooltip="find any action or address by name"),
        Key("ctrl+z", "suspend", tooltip="suspend to the shell"),
    ]
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (NARROW, "-usual")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (SHORT, "-tall")]  # noqa: RUF012
    virtual_size = unscrolled()
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # the panes repaint themselves

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._navigator = session, session.navigator
        self.workbench = Workbench(session)
        self.title_bar = TitleBar(session, self._title)
        self._footer = KeyFooter(session, self._footer_keys)

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.workbench, self._footer)

    def on_mount(self) -> None:
        self.place_panes()

    def on_resize(self) -> None:
        self.session.on_change()

    def place_panes(self) -> None:
        """Size and focus the panes, and write their keys on them."""
        width, height = self.app.size
        self._footer.styles.height = rows = max(1, len(self._footer.news_rows(width)))
        self.workbench.share_out(Size(width, height - 1 - rows))
        self.set_focus(self.workbench.pane_with_focus, scroll_visible=False)
        self.workbench.show_keys([each for each in bindings_of([self]) if each[1].key == "escape"])

    def _title(self) -> str:
        session = self.session
        node = session.node(session.state.shown.trail)
        return self.workbench.view.address or (node.name(session.encoding.show) if node else "")

    @property
    def is_typing(self) -> bool:
        return isinstance(self.workbench.pane_with_focus, TextBox)

    def keys_everywhere(self) -> list[Bound]:
        """Return those of its own keys that neither a pane nor a text box takes."""
        taken = {binding.key for _, binding in self.workbench.keys_here()} - {"escape"}
        keys = (each for each in bindings_of([self]) if each[1].key not in taken)
        return [each for each in keys if not (self.is_typing and len(shown(each[1].key)) == 1)]

    def _footer_keys(self) -> list[Bound]:
        first_keys: dict[str, Bound] = {}
        for bound in (each for each in self.keys_everywhere() if each[1].show):
            first_keys.setdefault(bound[1].action, bound)
        return list(first_keys.values())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        oni, view = self.session.source.oni, self.workbench.view
        if action in ("suspend", "back"):  # a text box has a use for their keys
            return not self.is_typing
        if action == "checks":
            return oni is not None and bool(oni.levels)
        if action in ("next_release", "next_code_page"):
            is_ta_font = isinstance(view, FontView) and not view.is_oni
            return (oni is None or is_ta_font) == (action == "next_code_page")
        return oni is not None or action not in _FOR_ONI

    async def on_key(self, key: events.Key) -> None:
        """Pass a key from the tree to the view, if only the view has it."""
        if self.session.state.focus is Focus.TREE:
            for node, binding in self.workbench.keys_here():
                if binding.key == key.key and node is not self.workbench.outline:
                    await self.app.run_action(binding.action, node)

    # Docks

    def _toggle(self, kind: type[D], make: Callable[[], D]) -> None:
        """Open a dock, or close it if it has the focus, or go back to it if it has not."""
        state = self.session.state
        if not (state.docks and isinstance(state.docks[0], kind)):
            self._navigator.open_dock(make())
        elif state.focus is Focus.DOCK:
            self._navigator.close_dock(with_the_rest=True)
        else:
            self._navigator.focus_on(Focus.DOCK)

    def action_search(self) -> None:
        from tui.inspector.docks.search import Search

        self._navigator.open_dock(Search(self.session, self.session.state.shown.trail))

    def action_lookup(self) -> None:
        from tui.inspector.docks.search import Lookup

        self._navigator.open_dock(Lookup(self.session))

    def action_problems(self) -> None:
        from tui.inspector.docks.problems import Problems

        self._toggle(Problems, partial(Problems, self.session))

    def action_checks(self) -> None:
        from tui.inspector.docks.checks import Checks

        self._toggle(Checks, partial(Checks, self.session))

    async def action_differences(self) -> None:
        from tui.inspector.docks.changes import SourceChanges
        from tui.inspector.switching import against_prompt

        if self.session.sources[1:]:
            self._toggle(SourceChanges, partial(SourceChanges, self.session))
        else:
            await self.app.push_screen(against_prompt(self.session))

    def action_bytes(self) -> None:
        from tui.inspector.docks.bytes import BytesDock

        self._about_selection(BytesDock, partial(BytesDock, self.session))

    def action_links(self) -> None:
        from tui.inspector.docks.links import Links

        self._about_selection(Links, partial(Links, self.session, self.workbench.view.address))

    def _about_selection(self, kind: type[D], make: Callable[[str], D]) -> None:
        if self.session.state.focus is Focus.DOCK and isinstance(self.workbench.dock, kind):
            self._navigator.close_dock()
        elif address := self.workbench.view.bytes_address():
            self._navigator.open_dock(make(address))
        else:
            raise NotFoundError("select an instance or a font first")

    def action_live_box(self) -> None:
        from tui.inspector.live.box import LiveBox

        kept, initial = self.session.state.live_box, self.workbench.view.initial_text()
        box = kept if isinstance(kept, LiveBox) else LiveBox(self.session)

        def open_it() -> None:
            box.take(initial)
            self.session.update(live_box=box)
            self._navigator.open_dock(box)

        if box.is_on(initial):
            open_it()
        else:
            self.unless_unsaved(open_it)

    def unless_unsaved(self, leave: Callable[[], object]) -> None:
        """Do something that would lose an unsaved translation, after asking if there is one."""
        box = self.session.state.live_box
        if box is None or not box.is_unsaved:
            leave()
        else:
            while self.app.screen is not self:  # ctrl+c works over any question, this one too
                self.app.pop_screen()
            self.app.push_screen(box.before_leaving(leave))

    # Moving about

    async def action_problem(self, step: int) -> None:
        session, view = self.session, self.workbench.view
        problems = await session.jobs.wait_for(session.results.problems())
        if problems is None or not problems.findings:
            session.notify("no problems" if problems else "still checking")
            return
        here = session.state.shown
        trail = here.trail[here.side :]
        finding = problems.next_from(trail, here.finding, step, skips_address=view.shows_findings)
        there = session.selection_at(finding.line_address) if finding.address else here
        self._navigator.go(there._replace(finding=finding))
        await self.workbench.follow_state(holds_preview=False)
        if not (finding.address and self.workbench.view.shows_findings):
            session.notify(f"{finding.rule}: {finding.message}")

    async def action_address(self) -> None:
        from oni.query.locate import target_at
        from tui.inspector.model.completion import addresses
        from tui.inspector.screens.prompts import Question

        def go(typed: str) -> None:
            self._navigator.go_to(target_at(self.session.source, typed.strip()).address)

        hint = "[level/]instance[/part...]" if self.session.source.oni else "[archive:]path[/code]"
        complete = partial(addresses, self.session)
        await self.app.push_screen(Question("Address", go, hint=hint, complete=complete))

    def action_open(self) -> None:
        from tui.inspector.switching import open_prompt

        self.unless_unsaved(lambda: self.app.push_screen(open_prompt(self.session)))

    def action_next_pane(self, step: int) -> None:
        state = self.session.state
        parts = list(Focus)[: 3 if state.docks else 2]
        self._navigator.focus_on(parts[(parts.index(state.focus) + step) % len(parts)])

    def action_leave(self) -> None:
        if self.session.state.focus is Focus.VIEW:
            self._navigator.focus_on(Focus.TREE)
        elif self.workbench.dock and self.workbench.dock.replaces_view:
            self.unless_unsaved(self._navigator.close_dock)
        elif self.session.state.docks:
            self._navigator.close_dock()

    def action_back(self) -> None:
        state = self.session.state
        if not state.history or state.focus is Focus.DOCK:
            self.action_leave()
        elif state.history[-1].request.opens_the_same(state.request):
            self._navigator.back()
        else:
            self.unless_unsaved(self._navigator.back)

    # Taking things out

    @property
    def _exportable(self) -> Exportable:
        dock, is_in_dock = self.workbench.dock, self.session.state.focus is Focus.DOCK
        return dock if dock and is_in_dock else self.workbench.view

    async def action_copy(self) -> None:
        from tui.inspector.sharing import copy_prompt

        prompt = copy_prompt(self.app, self.session, self._exportable, self.workbench.hashes())
        await self.app.push_screen(prompt)

    async def action_export(self) -> None:
        from tui.inspector.sharing import export_prompt

        await self.app.push_screen(
            export_prompt(self.app, self.session, self._exportable, self.workbench.hashes())
        )

    def action_edit(self) -> None:
        from tui.inspector.editing import edit_selection

        edit_selection(self.app, self.session, self.workbench.view.address)

    def action_suspend(self) -> None:
        self.app.action_suspend_process()

    # The rest

    async def action_help(self) -> None:
        from tui.inspector.screens.help import Help

        sections = {"Here": self.workbench.keys_here(), "Everywhere": self.keys_everywhere()}
        await self.app.push_screen(Help(self.session, sections, typing=self.is_typing))

    def action_next_release(self) -> None:
        self.session.step_release(1)
        release = self.session.release
        about = f"release {release.name}: {release.encoding.title}"
        self.session.notify("; ".join(filter(None, [about, release.doubt])))

    def action_next_code_page(self) -> None:
        self.session.step_code_page(1)

    def action_next_mode(self) -> None:
        look = self.session.look
        look.next_mode()
        is_rare = look.mode in (Mode.SEXTANTS, Mode.OCTANTS)
        caveat = ", which are blank in many fonts" if is_rare else ""
        self.session.notify(f"drawing pictures in {look.mode}{caveat}")
