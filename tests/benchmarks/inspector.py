"""The inspector's start and keys, beside an earlier commit's. Both get each key in turn."""

from contextlib import ExitStack
from statistics import mean, median, quantiles

from tests.benchmarks.keys import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, PAGE_DOWN, RIGHT, UP
from tests.benchmarks.measuring import FIRST_FRAME, alternating, first_frame, report
from tests.benchmarks.terminal import KITTY, SIXEL, Terminal

SENTENCE = [*"Press [c.the green lever] to open the vents, then report."]
# For each part of the tour: the keys that lead there, and the keys that are timed.
TOUR = {
    "tree": ([ENTER], [*[DOWN] * 15, *[UP] * 14] * 2),
    "glyph grid": ([":TSFFTahoma/10.1\r"], [*[RIGHT] * 14, DOWN, DOWN, *[LEFT] * 14, UP, UP] * 2),
    "live box": (["t"], SENTENCE),
    "search": ([ESCAPE, "/"], [*"north gate", *[BACKSPACE] * 10, *"bulk_3", DOWN, DOWN, PAGE_DOWN]),
    "subtitles": ([ESCAPE, ":SUBTsubtitles\r"], [DOWN] * 24),
}
MOVING = "tree", "glyph grid", "subtitles"
OPENING = ["p", "p", "c", "c", "x", "x", "u", "u", "?", "q", "n", "n", "v", "v", "y", ESCAPE]


class Both:
    """The earlier program and this one, each in a terminal of its own."""

    def __init__(self, programs, arguments, stack, **kind):
        self.terminals = [stack.enter_context(Terminal([*x, *arguments], **kind)) for x in programs]
        for terminal in self.terminals:
            terminal.wait_for(FIRST_FRAME)

    def rest(self, seconds):
        for terminal in self.terminals:
            terminal.drain(seconds)

    def press(self, keys, quiet=0.12):
        """For each key, what each program took."""
        return [[terminal.press(key, quiet) for terminal in self.terminals] for key in keys]


def at_p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def report_keys(name, presses, of_times=at_p95, of_sizes=median):
    (was, was_sent), (now, sent) = (
        (1000 * of_times([x for x, _ in own]), of_sizes([size for _, size in own]) / 1000)
        for own in zip(*presses, strict=True)
    )
    times = f"{was:4.0f} -> {now:3.0f} ms {of_times.__name__} ({now / was:.2f} x)"
    print(f"{name:22}{times}  {was_sent:5.1f} -> {sent:4.1f} KB {of_sizes.__name__}", flush=True)


def start(programs, game, runs):
    commands = {"earlier": [*programs[0], game], "first frame": [*programs[1], game]}
    report(alternating(first_frame, commands, runs), "earlier")


def tour(programs, game):
    with ExitStack() as stack:
        both, moving = Both(programs, [game], stack), []
        both.rest(2)
        for name, (approach, keys) in TOUR.items():
            both.press(approach, quiet=0.5)
            report_keys(name, presses := both.press(keys))
            moving += presses * (name in MOVING)
        report_keys("moving keys", moving)
        report_keys("opening a view", both.press(OPENING * 2, quiet=0.35), mean, mean)
        both.press([":SUBTsubtitles\r"], quiet=0.5)
        report_keys("300 keys at once", both.press([DOWN * 300], quiet=1.5), mean, mean)
        own = both.terminals[1]
        print(f"idle for 3 s: {own.drain(3)[1]} bytes; peak {own.memory():.0f} MiB")


def while_linting(programs, folder):
    with ExitStack() as stack:
        both = Both(programs, [folder], stack)
        both.press([DOWN, DOWN])
        report_keys("moving during lint", both.press([DOWN] * 30, quiet=0.06))


def pictures(programs, game):
    from oni import open_oni

    console = next(open_oni(game).levels[1].instances("TxtC")).address
    for name, kind in ("sixel", SIXEL), ("kitty", KITTY), ("blocks", {}):
        with ExitStack() as stack:
            both = Both(programs, [game, "--at", console], stack, **kind)
            both.rest(2)
            both.press([ESCAPE], quiet=0.4)
            report_keys(f"a page, {name}", both.press([DOWN, DOWN, UP, UP] * 5, quiet=0.3))
            both.press(["t\x15"], quiet=0.5)
            report_keys(f"live box, {name}", both.press(SENTENCE))
