"""Textual's command palette, for actions and addresses, and in step with keys typed ahead."""

from asyncio import gather
from functools import partial
from inspect import isawaitable
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.command import (
    Command,
    CommandList,
    CommandPalette,
    DiscoveryHit,
    Hit,
    Hits,
    Provider,
)
from textual.types import IgnoreReturnCallbackType
from textual.widgets import Input, LoadingIndicator

from oni.encoding.code_pages import printable
from tui.inspector.keys import Key, bindings_of, shown
from tui.inspector.model.completion import addresses
from tui.inspector.screens.main import MainScreen

_MOST_ADDRESSES = 20


class _FromMainScreen(Provider):
    @property
    def main(self) -> MainScreen:
        main = self.app.screen_stack[0]
        assert isinstance(main, MainScreen)
        return main


class _Actions(_FromMainScreen):
    """Finds the keys that have a line in the help."""

    def _actions(self) -> dict[str, tuple[IgnoreReturnCallbackType, str]]:
        keys = [*self.main.workbench.keys_here(), *bindings_of([self.main])]
        return {
            each.tooltip: (
                partial(self.app.run_action, each.action, node),
                f"key: {shown(each.key)}",
            )
            for node, each in reversed(keys)
            if each.tooltip
        }

    async def discover(self) -> Hits:
        for title, (run, key) in sorted(self._actions().items()):
            yield DiscoveryHit(title, run, help=key)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, (run, key) in self._actions().items():
            if score := matcher.match(title):
                yield Hit(score, matcher.highlight(title), run, help=key)


class _Addresses(_FromMainScreen):
    """Finds the addresses that hold what was typed, or that go on from it."""

    async def search(self, query: str) -> Hits:
        session, typed = self.main.session, query.strip()
        named = session.outlines[session.side].named
        found = [each for each in named if typed.lower() in each.lower()]
        found = found or [each.rstrip("/") for each in addresses(session, typed)]
        for address in found[:_MOST_ADDRESSES]:
            go = partial(session.navigator.go_to, address)
            yield Hit(len(typed) / len(address), Text(printable(address)), go, address, "go there")


class ActionPalette(CommandPalette):
    """The palette, which writes nothing while it is idle."""

    BINDINGS: ClassVar[list[BindingType]] = [Key("enter", "run", priority=True)]

    def __init__(self) -> None:
        super().__init__([_Actions, _Addresses], placeholder="an action or an address")

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.query_one(LoadingIndicator).auto_refresh = None

    async def action_run(self) -> None:
        """Run the chosen command now. Textual would queue it behind the keys that follow."""
        searches = (worker.wait() for worker in self.workers if worker.node is self)
        await gather(*searches, return_exceptions=True)
        commands = self.query_one(CommandList)
        if commands.option_count:
            chosen = commands.get_option_at_index(commands.highlighted or 0)
            if isinstance(chosen, Command):
                self.dismiss()
                if isawaitable(running := chosen.hit.command()):
                    await running
