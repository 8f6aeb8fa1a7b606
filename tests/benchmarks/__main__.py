"""`make bench`: speed and size against their yardsticks. These are figures, not tests."""

import argparse
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.keys import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, PAGE_DOWN, RIGHT, UP
from tests.benchmarks.measuring import (
    FIRST_FRAME,
    ONISCOPE,
    alternating,
    earlier_oniscope,
    first_frame,
    report,
    whole_process,
    write_apart,
)
from tests.benchmarks.terminal import KITTY, SIXEL, Terminal

RELEASED = "0dc3988"  # version 0.2.0
HERE = Path(__file__).parent
EMPTY_APP = [sys.executable, str(HERE / "empty_app.py")]

# For each part of the tour: the keys that lead there, and the keys that are timed.
TOUR = {
    "tree": ([ENTER], [*[DOWN] * 15, *[UP] * 14] * 2),
    "glyph grid": ([":TSFFTahoma/10.1\r"], [*[RIGHT] * 14, DOWN, DOWN, *[LEFT] * 14, UP, UP] * 2),
    "live box": (["t"], SENTENCE := [*"Press [c.the green lever] to open the vents, then report."]),
    "search": ([ESCAPE, "/"], [*"north gate", *[BACKSPACE] * 10, *"bulk_3", DOWN, DOWN, PAGE_DOWN]),
    "subtitles": ([ESCAPE, ":SUBTsubtitles\r"], [DOWN] * 24),
}
OPENING = ["p", "p", "c", "c", "x", "x", "u", "u", "?", "q", "n", "n", "v", "v", "y"]


def report_keys(name, presses):
    painted = [seconds for seconds, size in presses if size]
    sizes = [size for _, size in presses]
    slow = 1000 * quantiles(painted, n=20, method="inclusive")[-1]
    print(f"key: {name:23}{slow:7.0f} ms at p95  {median(sizes) / 1000:5.1f} KB at the median")


def tour(game):
    with Terminal([*EMPTY_APP, "tree"]) as terminal:
        terminal.wait_for(FIRST_FRAME)
        terminal.drain(0.5)
        report_keys("empty app's Tree", [terminal.press(key) for key in [DOWN] * 20 + [UP] * 20])
    with Terminal([*ONISCOPE, game]) as terminal:
        terminal.wait_for(FIRST_FRAME)
        terminal.drain(2)
        everything = []
        for name, (approach, keys) in TOUR.items():
            for key in approach:
                terminal.press(key, quiet=0.4)
            terminal.drain(1)
            everything += (presses := [terminal.press(key) for key in keys])
            report_keys(name, presses)
        report_keys("whole tour", everything)
        report_keys("opening a view", [terminal.press(key, quiet=0.4) for key in OPENING])
        terminal.press(ESCAPE + ":SUBTsubtitles\r", quiet=0.5)
        seconds, _ = terminal.press(DOWN * 300, quiet=0.5)
        print(f"300 keys at once: {1000 * seconds:.0f} ms to the last paint")
        print(f"idle for 3 s: {terminal.drain(3)[1]} bytes; peak {terminal.memory():.0f} MiB")


def pixels(game, name, kind):
    from oni import open_oni

    console = next(open_oni(game).levels[1].instances("TxtC")).address
    with Terminal([*ONISCOPE, game, "--at", console], **kind) as terminal:
        terminal.wait_for(FIRST_FRAME)
        terminal.drain(2)
        terminal.press(ESCAPE, quiet=0.4)
        pages = [terminal.press(key, quiet=0.3) for key in [DOWN, DOWN, UP, UP] * 5]
        report_keys(f"a page, {name}", pages)
        terminal.press("t\x15", quiet=0.5)
        report_keys(f"live box, {name}", [terminal.press(key) for key in SENTENCE])


def many_files(folder, runs):
    starts = {"empty app": EMPTY_APP, "start, 20,000 .oni": [*ONISCOPE, folder]}
    report(alternating(first_frame, starts, runs), "empty app")
    with Terminal([*ONISCOPE, folder]) as terminal:
        terminal.wait_for(FIRST_FRAME)
        keys = [DOWN, DOWN, ENTER, *[DOWN] * 30]
        report_keys("while they are read", [terminal.press(key, quiet=0.1) for key in keys])
        _drafts().until_idle(terminal)
        before = terminal.cpu_seconds()
        terminal.drain(15)
        share = (terminal.cpu_seconds() - before) / 15
        print(f"watching them: {100 * share:.1f}% of one core")


def _drafts():
    """Loaded late, since a child's peak memory starts from its parent's."""
    return import_module("tests.benchmarks.drafts")


def beside_earlier(name, arguments, scratch, options, runs):
    programs = {options.earlier: earlier_oniscope(options.earlier, scratch), name: ONISCOPE}
    timed = {title: [*program, *arguments] for title, program in programs.items()}
    report(alternating(whole_process, timed, runs), options.earlier)


def commands(game, scratch, options):
    for name in "check", "lint":
        beside_earlier(name, [name, game], scratch, options, options.runs)


def inspector(game, scratch, options):
    starts = {"empty app": EMPTY_APP, "first frame": [*ONISCOPE, game]}
    report(alternating(first_frame, starts, options.runs), "empty app")
    tour(game)
    for name, kind in ("sixel", SIXEL), ("kitty", KITTY), ("blocks", {}):
        pixels(game, name, kind)


def files(game, scratch, options):
    write_apart("write_mod_folder", mod := f"{scratch}/mod", 20_000)
    many_files(mod, options.runs)
    _drafts().changing_one_of_many(Path(mod), game, options.runs)


def consoles(game, scratch, options):
    write_apart("write_consoles", mod := f"{scratch}/consoles", 10_000)
    arguments = ["lint", mod, "--game", game]
    beside_earlier("10,000 consoles", arguments, scratch, options, min(3, options.runs))


def translating(game, scratch, options):
    _drafts().whole_translation(game, Path(scratch), options.runs)


def scaling(game, scratch, options):
    _drafts().ten_times(Path(scratch), min(3, options.runs))


def main():
    parts = {x.__name__: x for x in (commands, inspector, files, consoles, translating, scaling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--game", help="measure this game folder, in place of the writer's")
    parser.add_argument("--scale", type=int, default=1, help="of the writer's game")
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--earlier", default=RELEASED, help="the commit to compare with")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        game = options.game or f"{scratch}/game"
        if not options.game:
            write_apart("write_full_game", game, options.scale)
        for name in options.only or parts:
            parts[name](game, scratch, options)


main()
