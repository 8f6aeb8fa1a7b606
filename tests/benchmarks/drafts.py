"""From a save to its verdict, a whole translation, and how the work grows with its input."""

import random
import shutil
import subprocess
import time
from statistics import median

import polib

from oni import open_oni
from tests.benchmarks.keys import BACKSPACE
from tests.benchmarks.measuring import (
    FIRST_FRAME,
    ONISCOPE,
    alternating,
    report,
    whole_process,
    write_apart,
)
from tests.benchmarks.terminal import Terminal
from tests.writer import console, write_oni, write_scripts

NO_PROBLEMS = "no problems"
EUROPE = "--release", "europe"


def until_idle(terminal):
    while True:
        before = terminal.cpu_seconds()
        terminal.drain(0.7)
        if not terminal.cpu_seconds() - before > 0.1:
            return


def put(path, data):
    if data is None:
        path.unlink()
    else:
        path.write_bytes(data)


def time_saves(name, arguments, saves):
    """Each save is a path, faulty bytes and the rule that the list of problems must then show."""
    seconds, undoing = [], []
    with Terminal([*ONISCOPE, *map(str, arguments)]) as terminal:
        terminal.wait_for(FIRST_FRAME)
        terminal.send("p")
        for path, faulty, rule in saves:
            until_idle(terminal)
            sound, terminal.output = path.read_bytes() if path.exists() else None, b""
            terminal.started = time.perf_counter()
            put(path, faulty)
            seconds.append(terminal.wait_for(rule))
            until_idle(terminal)
            terminal.output, terminal.started = b"", time.perf_counter()
            put(path, sound)
            undoing += [terminal.wait_for(NO_PROBLEMS)] if sound is None else []
    for title, times in (name, seconds), ("and removed again", undoing):
        if times:
            print(f"{title:28}{1000 * median(times):7.0f} ms, at worst {1000 * max(times):.0f}")


def changing_one_of_many(mod, game, runs):
    rng, tall = random.Random(0), write_oni(mod.parent, console("tall", ["a"] * 40)).read_bytes()
    consoles, pictures = (sorted(mod.rglob(f"{tag}*.oni")) for tag in ("TxtC", "TXMP"))
    saves = [(path, tall, "overflow") for path in rng.sample(consoles, runs // 2 + 1)]
    saves += [(path, b"spoilt", "unreadable") for path in rng.sample(pictures, runs // 2)]
    time_saves("save, one of 20,000 files", [mod, "--game", game], saves)
    added = [(consoles[0].with_name(f"TxtCadded{n}.oni"), tall, "overflow") for n in range(runs)]
    time_saves("a file added to them", [mod, "--game", game], added)


def translated(game, path):
    """Every text of the game, with accents that take no more room."""
    subprocess.run([*ONISCOPE, "text", game, "-o", path, "--force"], check=True)
    file = polib.pofile(path, wrapwidth=0)
    for entry in file:
        entry.msgstr = entry.msgid.replace("e", "é")
    file.save()
    return len(file)


def translation_steps(game, po, program=ONISCOPE):
    return {
        "text --format po": [*program, "text", game, "--format", "po"],
        "lint of the PO": [*program, "lint", po, "--game", game, *EUROPE],
        "build": [*program, "build", po, "--game", game, *EUROPE, "-o", po.with_suffix("")],
    }


def afresh(command):
    if "build" in command:
        shutil.rmtree(command[-1], ignore_errors=True)
    return whole_process(command)


def whole_translation(game, scratch, runs, earlier):
    print(f"a PO of {translated(game, po := scratch / '70000.po'):,} texts:")
    for name, before in translation_steps(game, po, earlier).items():
        timed = {"earlier": before, name: translation_steps(game, po)[name]}
        report(alternating(afresh, timed, runs), "earlier")
    assert po.with_suffix("").is_dir()
    lines, rng = po.read_text("utf-8").splitlines(), random.Random(0)
    texts = [at for at, line in enumerate(lines) if line.startswith("msgstr") and "é" in line]
    edits = ([*lines[:at], 'msgstr "a\\tb"', *lines[at + 1 :]] for at in rng.sample(texts, runs))
    saves = [(po, "\n".join(each).encode(), "missing-glyph") for each in edits]
    time_saves("save of the PO", [po, "--game", game, *EUROPE], saves)
    saving_in_the_live_box(game, po, runs)


def ten_times(scratch, runs):
    timed = {}
    for scale in 1, 10:
        folder, game = scratch / f"x{scale}", scratch / f"x{scale}/game"
        write_apart("write_full_game", str(game), scale)
        write_apart("write_consoles", str(folder / "45000/oni/common/level1_Final"), 300 * scale)
        packed = shutil.make_archive(folder / "45000", "zip", folder / "45000")
        key = open_oni(game).subtitles("SUBTmessages").entries[0].key.decode()
        script = "func void main(void) {\n" + f"    message {key}\n    sleep 60\n" * 100 + "}\n"
        write_scripts(folder / "IGMD", {f"global/{n}.bsl": script for n in range(70 * scale)})
        translated(game, po := folder / "45001.po")
        lent = "--game", scratch / "x1/game"
        steps = {
            "a zipped package": [*ONISCOPE, "lint", packed, *lent],
            "scripts": [*ONISCOPE, "lint", folder / "IGMD", *lent],
            **translation_steps(game, po),
        }
        for name, command in steps.items():
            timed.setdefault(name, {})[f"{name}, x{scale}"] = command
    for pair in timed.values():
        report(alternating(afresh, pair, runs), next(iter(pair)))


def saving_in_the_live_box(game, po, runs):
    """From ctrl+s until the title counts the error that the translation brings."""
    seconds, address = [], polib.pofile(po)[0].msgctxt
    with Terminal([*ONISCOPE, str(po), "--game", game, *EUROPE, "--at", address]) as terminal:
        terminal.wait_for(FIRST_FRAME)
        terminal.send("t")
        for _ in range(runs):
            for keys, sign in (r"\x09", "✗ 1"), (BACKSPACE * 4, NO_PROBLEMS):
                terminal.send(keys)
                until_idle(terminal)
                terminal.output, terminal.started = b"", time.perf_counter()
                terminal.send("\x13")
                seconds.append(terminal.wait_for(sign))
    print(f"{'ctrl+s':28}{1000 * median(seconds):7.0f} ms, at worst {1000 * max(seconds):.0f}")
