import asyncio

from textual import events

from tests.support import PC
from tests.tui.driving import inspector


async def test_work_that_asks_for_itself_again_does_not_shut_keys_out():
    async with inspector(PC) as screen:
        app, rounds = screen.app, iter(range(2000))

        async def restless():
            await asyncio.sleep(0)
            if app.main.dock is None and next(rounds, None) is not None:
                app.when_idle(restless)

        app.when_idle(restless)
        await screen.send(events.Key("p", "p"))
        assert screen.focus.startswith("Problems")
        assert next(rounds, 2000) < 200
