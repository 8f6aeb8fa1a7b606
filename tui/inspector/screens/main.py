"""The keys that work everywhere. Each dock is imported when it is first opened."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from oni.base.progress import Progress
from oni.errors import NotFoundError
from oni.opening import Source
from tui.graphics.abilities import Mode
from tui.inspector.docks.base import Dock
from tui.inspector.keys import Key, bindings_of
from tui.inspector.messages import Go, tell
from tui.inspector.model.opening import surviving
from tui.inspector.model.takeaways import Giver
from tui.inspector.screens.reopening import Reopening
from tui.inspector.views.font import FontView

D = TypeVar("D", bound=Dock)
_FOR_ONI = "checks", "links", "lookup", "next_release"


class Progressed(Message):
    """Work in the background has come further."""


class MainScreen(Reopening):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("/", "search", "search", tooltip="search names, keys and text"),
        Binding(
            "t", "typeset", "typeset", tooltip="typeset in the live box, with the selection in it"
        ),
        Binding("p", "problems", "problems", tooltip="list the problems"),
        Binding("n", "fault(1)", "next", tooltip="go to the next fault"),
        Key("N", "fault(-1)", tooltip="go to the fault before"),
        Key("d", "differences", tooltip="list the differences from another source"),
        Binding("c", "checks", "checks", tooltip="show the check lines"),
        Binding("o", "open", "open", tooltip="open another source, or lend a game"),
        Key("colon", "address", tooltip="go to an address"),
        Key("x", "bytes", tooltip="show the fields and the hex dump"),
        Key("u", "links", tooltip="list what uses or asks for this, and what it links to"),
        Key("f", "lookup", tooltip="look up which subtitle or message a name gets"),
        Key("e,f2", "export", tooltip="export to a file"),
        Key("y,f3", "copy", tooltip="copy the address, the text or a hash"),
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
        Key("backspace", "back", tooltip="go back to where a jump started"),
        Key("ctrl+p", "app.command_palette", tooltip="find any action by name"),
        Binding("question_mark,f1", "help", "help", tooltip="show the help"),
        Binding("q,ctrl+c", "app.quit", "quit", tooltip="quit"),
    ]

    _marked: object = None  # the faults whose marks the tree shows

    async def start(self) -> None:
        """Begin the background work, once the first frame is out."""
        self.session.jobs.wake = lambda: self.post_message(Progressed())
        self.session.jobs.allow()
        self.session.job("imports", _import_ahead)
        self._watch()
        if self.session.sources[1:]:
            await self.action_differences()

    def on_unmount(self) -> None:
        self.session.jobs.forget()

    def on_progressed(self) -> None:
        faults = [self.session.faults(side).result for side in range(len(self.session.sources))]
        if faults != self._marked:
            self._marked = faults
            self.outline.relabel()
            if faults[0] and (advice := faults[0].advice):
                tell(self.app, advice)
        self.redraw()

    def on_text_area_changed(self) -> None:
        if isinstance(self.view, FontView):  # which says what it lacks of the live box's text
            self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        oni = self.session.source.oni
        if action == "search":
            return not self.is_typing  # Textual does not know that `slash` types
        if action == "checks":
            return oni is not None and bool(oni.levels)
        if action in ("next_release", "next_code_page"):
            is_ta_font = isinstance(self.view, FontView) and not self.view.is_oni
            return (oni is None or is_ta_font) == (action == "next_code_page")
        return oni is not None or action not in _FOR_ONI

    async def on_key(self, key: events.Key) -> None:
        """From the tree, a key that only the view has goes to the view."""
        if self.focused is self.outline:
            for node, binding in self.keys_here():
                if binding.key == key.key and node is not self.outline:
                    key.stop()
                    await self.app.run_action(binding.action, node)

    # Docks

    async def _toggle(self, kind: type[D], make: Callable[[], D]) -> None:
        """Its key closes a dock that has the focus, and goes back to one that has not."""
        if not (self.docks and isinstance(self.docks[0], kind)):
            await self.open_dock(make())
        elif self.is_in_dock:
            while self.docks:
                await self.close_dock()
        else:
            self.focus_on(self.docks[-1].lead)

    async def action_search(self) -> None:
        from tui.inspector.docks.finding import Search

        await self.open_dock(Search(self.session, self.selection.trail))

    async def action_lookup(self) -> None:
        from tui.inspector.docks.finding import Lookup

        await self.open_dock(Lookup(self.session))

    async def action_problems(self) -> None:
        from tui.inspector.docks.problems import Problems

        await self._toggle(Problems, lambda: Problems(self.session))

    async def action_checks(self) -> None:
        from tui.inspector.docks.checks import Checks

        await self._toggle(Checks, lambda: Checks(self.session))

    async def action_differences(self) -> None:
        from tui.inspector.docks.changes import SourceChanges
        from tui.inspector.switching import against_prompt

        if self.session.sources[1:]:
            await self._toggle(SourceChanges, lambda: SourceChanges(self.session))
        else:
            await self.app.push_screen(against_prompt(self.session, self._take))

    async def action_bytes(self) -> None:
        from tui.inspector.docks.bytes import BytesDock

        await self._about_selection(BytesDock, partial(BytesDock, self.session))

    async def action_links(self) -> None:
        from tui.inspector.docks.links import Links

        await self._about_selection(Links, partial(Links, self.session, self.view.address))

    async def _about_selection(self, kind: type[D], make: Callable[[str], D]) -> None:
        if self.is_in_dock and isinstance(self.dock, kind):
            await self.close_dock()
        elif address := self.view.bytes_address():
            await self.open_dock(make(address))
        else:
            raise NotFoundError("select an instance or a font first")

    async def action_typeset(self) -> None:
        from tui.inspector.live.box import LiveBox

        self._live = self._live or LiveBox(self.session)
        self._live.take(self.view.seed())
        await self.open_dock(self._live)

    async def action_mark_font(self) -> None:
        from oni.verify.diff import NamedFont
        from tui.inspector.docks.changes import FontChanges

        if isinstance(view := self.view, FontView):
            marked, font = self.session.marked_font, NamedFont(view.font_address, view.font)
            self.session.marked_font = None if marked else font
            if marked is None:
                tell(
                    self.app,
                    f"marked {font.address}; go to another font, or o to open one, and press M",
                )
            elif marked != font:
                await self.open_dock(FontChanges(self.session, marked, font))

    # Moving about

    async def action_fault(self, step: int) -> None:
        faults, side = await self.session.faults().finished(), self.session.side
        if faults is None or not faults.findings:
            tell(self.app, "no faults" if faults else "still checking")
            return
        last = self._last_fault
        if last is not None and last < len(faults.findings) and self.view.shows_findings:
            last = faults.last_beside(last, step)  # they are all in sight already
        self._last_fault = at = faults.step(last, self.selection.trail[side:], step)
        finding = faults.findings[at]
        if finding.address:
            await self.go(self.session.selection_at(finding.line_address))
        if not self.view.shows_findings or not finding.address:
            tell(self.app, f"{finding.rule}: {finding.message}")

    async def action_address(self) -> None:
        from oni.query.locate import target_at
        from tui.inspector.model.completion import addresses
        from tui.inspector.screens.prompts import Question

        def go(typed: str) -> None:
            address = target_at(self.session.source, typed.strip()).address
            self.post_message(Go(self.session.selection_at(address)))

        hint = "[level/]instance[/part...]" if self.session.source.oni else "[archive:]path[/code]"
        complete = partial(addresses, self.session)
        await self.app.push_screen(Question("Address", go, hint=hint, complete=complete))

    async def action_open(self) -> None:
        from tui.inspector.switching import open_prompt

        await self.app.push_screen(open_prompt(self.session, self._take))

    def action_next_pane(self, step: int) -> None:
        panes = [self.outline, self.view.lead, *([self.dock.lead] if self.dock else [])]
        at = 2 if self.is_in_dock else int(self.is_entered)
        self.focus_on(panes[(at + step) % len(panes)])

    async def action_leave(self) -> None:
        if self.is_entered:
            self.focus_on(self.outline)
        elif self.dock:
            await self.close_dock()

    async def action_back(self) -> None:
        if self.history and not self.is_in_dock:
            visit = self.history.pop()
            await self.return_to(visit._replace(selection=surviving(self.session, visit.selection)))
        else:
            await self.action_leave()

    # The rest

    @property
    def _giver(self) -> Giver:
        return self.dock if self.dock and self.is_in_dock else self.view

    async def action_copy(self) -> None:
        from tui.inspector.sharing import copy_prompt

        await self.app.push_screen(copy_prompt(self.app, self._giver, self.all_hashes()))

    async def action_export(self) -> None:
        from tui.inspector.sharing import export_prompt

        prompt = export_prompt(self.app, self.session, self._giver, self.all_hashes())
        await self.app.push_screen(prompt)

    async def action_help(self) -> None:
        from tui.inspector.screens.help import Help

        here = self.keys_here()
        taken = {binding.key for _, binding in here} - {"escape"}
        working = {key for key, bound in self.active_bindings.items() if bound.node is self}
        everywhere = [x for x in bindings_of([self]) if x[1].key in {*working, "ctrl+c"} - taken]
        sections = {"Here": here, "Everywhere": everywhere}
        await self.app.push_screen(Help(self.session, sections, typing=self.is_typing))

    def action_next_release(self) -> None:
        release, request = self.session.step_release(1), self.session.request
        if any(each.oni and each.oni.plan.drafting for each in self.session.sources):
            request = request._replace(drafting=request.drafting._replace(release=release))
            self._take(request, request.open())  # its bytes depend on the release
        about = f"release {release.name}: {release.encoding.title}"
        tell(self.app, "; ".join(filter(None, [about, release.doubt])))
        self.on_progressed()

    def action_next_code_page(self) -> None:
        self.session.step_code_page(1)
        self.redraw()

    def action_next_mode(self) -> None:
        look = self.session.look
        look.next_mode()
        caveat = (
            ", which are blank in many fonts" if look.mode in (Mode.SEXTANTS, Mode.OCTANTS) else ""
        )
        tell(self.app, f"drawing pictures in {look.mode}{caveat}")
        self.redraw()


def _import_ahead(source: Source, progress: Progress) -> None:
    """What the first key would otherwise wait for."""
    for module in (
        "views.page",
        "views.table",
        "views.family",
        "views.picture",
        "views.message",
        "live.box",
        "docks.finding",
        "screens.prompts",
    ):
        progress(0, 1)
        import_module(f"tui.inspector.{module}")
    for module in (
        "tui.drawing.blocks",
        "tui.drawing.pixels",
        "tui.graphics.sixel",
        "oni.typeset.draw",
    ):
        progress(0, 1)
        import_module(module)
