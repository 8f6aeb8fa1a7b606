"""`make bench`: speed and size against their yardsticks. These are figures, not tests."""

import argparse
import os
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.benchmarks import inspector
from tests.benchmarks.measuring import (
    ONISCOPE,
    alternating,
    earlier_oniscope,
    report,
    whole_process,
    write_apart,
)

RELEASED = "0dc3988"  # version 0.2.0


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


def reporting(game, scratch, options):
    page = Path(scratch, "report.html")
    timed = {"lint": ["lint", game], "report": ["report", game, "-o", page, "--force"]}
    commands = {name: [*ONISCOPE, *arguments] for name, arguments in timed.items()}
    report(alternating(whole_process, commands, options.runs), "lint")
    print(f"the report has {page.stat().st_size / 1e6:.1f} MB")


def drawing(game, scratch, options):
    def draw(root):
        command = [sys.executable, Path(__file__).with_name("drawing.py"), game]
        figures = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(root)})
        return list(map(float, figures.split()))

    roots = {"before": _programs(scratch, options)[0][1].parent, "now": Path.cwd()}
    (_, before, old), (count, now, new) = alternating(draw, roots, options.runs).values()
    print(f"{count:.0f} pictures: {now:.2f} s, {now / before:.2f} x; same pixels: {old == new}")


def _programs(scratch, options):
    return earlier_oniscope(options.earlier, scratch), ONISCOPE


def start(game, scratch, options):
    inspector.start(_programs(scratch, options), game, options.runs)


def keys(game, scratch, options):
    inspector.tour(_programs(scratch, options), game)


def pictures(game, scratch, options):
    inspector.pictures(_programs(scratch, options), game)


def files(game, scratch, options):
    write_apart("write_mod_folder", mod := f"{scratch}/mod", 20_000)
    inspector.while_linting(_programs(scratch, options), mod)
    _drafts().changing_one_of_many(Path(mod), game, options.runs)


def consoles(game, scratch, options):
    write_apart("write_consoles", mod := f"{scratch}/consoles", 10_000)
    arguments = ["lint", mod, "--game", game]
    beside_earlier("10,000 consoles", arguments, scratch, options, min(3, options.runs))


def screens(game, scratch, options):
    write_apart("write_ta_folder", folder := f"{scratch}/screens", 200)
    beside_earlier("200 screens, 500 units", ["lint", folder], scratch, options, options.runs)


def translating(game, scratch, options):
    _drafts().whole_translation(game, Path(scratch), options.runs, _programs(scratch, options)[0])


def scaling(game, scratch, options):
    _drafts().ten_times(Path(scratch), min(3, options.runs))


def main():
    every = commands, reporting, drawing, start, keys, pictures, files, consoles
    every += screens, translating, scaling
    parts = {each.__name__: each for each in every}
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
