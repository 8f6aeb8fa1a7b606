"""`make bench`: speed and size against their yardsticks. These are figures, not tests."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from oni import open_oni
from tests.benchmarks.terminal import (
    BACKSPACE,
    DOWN,
    ENTER,
    ESCAPE,
    KITTY,
    LEFT,
    PAGE_DOWN,
    RIGHT,
    SIXEL,
    UP,
    Terminal,
)

HERE = Path(__file__).parent
ONISCOPE = [str(Path(sys.executable).with_name("oniscope"))]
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
FIRST_FRAME = "Metrics"


def write_apart(function, folder, amount):
    """In another process, since a child's peak memory starts from its parent's."""
    imports = f"from pathlib import Path; from tests.writer.full_game import {function}"
    call = f"{function}(Path({folder!r}), {amount})"
    subprocess.run([sys.executable, "-c", f"{imports}; {call}"], check=True)


def whole_process(command):
    """Seconds and peak MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1, 3), command
    return time.perf_counter() - start, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def first_frame(command, marker=FIRST_FRAME):
    with Terminal(command) as terminal:
        return terminal.wait_for(marker), terminal.memory()


def alternating(measure, commands, runs):
    """The median of each figure for each command, after one round to warm the caches."""
    rounds = [
        {name: measure(command) for name, command in commands.items()} for _ in range(runs + 1)
    ]
    return {
        name: [
            median(figures) for figures in zip(*(each[name] for each in rounds[1:]), strict=True)
        ]
        for name in commands
    }


def report(figures, yardstick):
    for name, (seconds, memory) in figures.items():
        ratio = seconds / figures[yardstick][0]
        print(f"{name:28}{1000 * seconds:7.0f} ms  {ratio:5.2f} x {yardstick}  {memory:4.0f} MiB")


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
        while True:
            before = terminal.cpu_seconds()
            terminal.drain(5)
            if not (share := (terminal.cpu_seconds() - before) / 5) > 0.2:
                break
        print(f"watching them: {100 * share:.1f}% of one core")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", help="measure this game folder, in place of the writer's")
    parser.add_argument("--scale", type=int, default=1, help="of the writer's game")
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        game, mod = options.game or f"{scratch}/game", f"{scratch}/mod"
        if not options.game:
            write_apart("write_full_game", game, options.scale)
        commands = {"baseline": [sys.executable, str(HERE / "baseline_scan.py"), game]}
        commands |= {name: [*ONISCOPE, name, game] for name in ("check", "lint")}
        report(alternating(whole_process, commands, options.runs), "baseline")
        starts = {"empty app": EMPTY_APP, "first frame": [*ONISCOPE, game]}
        report(alternating(first_frame, starts, options.runs), "empty app")
        tour(game)
        for name, kind in ("sixel", SIXEL), ("kitty", KITTY), ("blocks", {}):
            pixels(game, name, kind)
        if not options.game and options.scale == 1:
            write_apart("write_mod_folder", mod, 20_000)
            many_files(mod, options.runs)


main()
