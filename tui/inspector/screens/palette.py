"""Textual's command palette, quiet while idle, and in step with keys that are typed ahead."""

from asyncio import gather
from inspect import isawaitable
from typing import ClassVar

from textual.binding import BindingType
from textual.command import Command, CommandList, CommandPalette
from textual.widgets import Input, LoadingIndicator

from tui.inspector.keys import Key


class ActionPalette(CommandPalette):
    BINDINGS: ClassVar[list[BindingType]] = [Key("enter", "run", priority=True)]

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.query_one(LoadingIndicator).auto_refresh = None

    async def action_run(self) -> None:
        """Textual would queue the command behind the keys that follow."""
        searches = (worker.wait() for worker in self.workers if worker.node is self)
        await gather(*searches, return_exceptions=True)
        commands = self.query_one(CommandList)
        if commands.option_count:
            chosen = commands.get_option_at_index(commands.highlighted or 0)
            if isinstance(chosen, Command):
                self.dismiss()
                if isawaitable(running := chosen.hit.command()):
                    await running
