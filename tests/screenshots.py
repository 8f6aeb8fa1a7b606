"""`make screenshots`: the real command in a real xterm, with sixel, on a virtual screen.

The report is shown in Chromium.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import ImageGrab

from oni import DEMO
from tests.support import ROOT

TRANSLATING = ["de.po", "--game", DEMO, "--release", "europe"]
PO = """msgctxt "level1/TxtCwelcome/1/main/2"
msgid "Welcome, apprentice. You are now in charge of one [y.lamp,] one [c.foghorn] and one "
"hundred and twelve stairs."
msgstr "Willkommen, Lehrling. Du hütest jetzt eine [y.Lampe,] ein [c.Nebelhorn] und "
"einhundertzwölf Stufen."
"""
TOO_TALL = """
msgctxt "level0/SUBTmessages/xcat"
msgid "That step is asleep."
msgstr "Auf dieser Stufe schläft die Katze des Leuchtturmwärters. Bitte steig mit einem großen "
"Schritt über sie hinweg, und zwar ganz leise, denn wenn sie aufwacht, will sie gefüttert werden, "
"und die Sardinen sind seit Dienstag alle."
"""
# For each picture: the terminal's size, the arguments, and the keys as xdotool names them.
SHOTS = {
    "inspector": ("120x40", ["--at", "level1/TxtCwelcome"], []),
    "font": ("120x40", [], ["Return", "Return", "Down", "Down"]),
    "typeset": ("120x40", [*TRANSLATING, "--at", "level1/TxtCwelcome/1/main/2"], ["t"]),
    "fault": ("100x24", ["--at", "SUBTmessages/xfault_curly_quote"], []),
    "problems": ("120x40", [], ["p", "Down", "Down", "Down", "Down"]),
}
XTERM = ["xterm", "-ti", "vt340", "-tn", "xterm-256color", "-b", "0", "-fa", "DejaVu Sans Mono"]
XTERM += ["-fs", "11", "-xrm", "XTerm*numColorRegisters: 256"]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True)


def shoot(name, size, arguments, keys):
    command = [*XTERM, "-geometry", f"{size}+0+0", "-e", sys.executable, "-m", "tui", *arguments]
    with TemporaryDirectory() as folder:
        Path(folder, "de.po").write_text(PO, "utf-8")
        _shoot(name, command, keys, folder)


def _shoot(name, command, keys, folder):
    with running(command, cwd=folder) as xterm:
        time.sleep(3)
        window = xdotool("search", "--pid", xterm.pid).split()[-1]
        shape = dict(x.split("=") for x in xdotool("getwindowgeometry", "--shell", window).split())
        xdotool("mousemove", 300, 5)
        for key in keys:
            xdotool("key", key)
            time.sleep(0.4)
        time.sleep(1)
        corners = 1, 1, int(shape["WIDTH"]) + 1, int(shape["HEIGHT"]) + 1
        picture = ImageGrab.grab(corners, xdisplay=os.environ["DISPLAY"])
        picture.save(ROOT / f"screenshots/{name}.png", optimize=True)


def shoot_report():
    """The demo's report in Chromium, which is kept from looking for its own updates."""
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --hide-scrollbars"
    )
    flags += " --disable-background-networking --disable-component-update --window-size=1400,1000"
    flags += " --no-sandbox" * (os.geteuid() == 0)  # it does not start as root otherwise
    with TemporaryDirectory() as folder:
        Path(folder, "de.po").write_text(PO + TOO_TALL, "utf-8")
        command = [sys.executable, "-m", "tui", "report", *TRANSLATING, "-o", "report.html"]
        subprocess.run(command, cwd=folder)
        places = f"--user-data-dir={folder}/profile", f"--screenshot={ROOT}/screenshots/report.png"
        page = Path(folder, "report.html").as_uri()
        subprocess.run(["chromium", *flags.split(), *places, page], check=True)


def main():
    shoot_report()
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x1000x24"]
    with running(screen, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        os.environ.update(DISPLAY=display, LANG="C.UTF-8", COLORTERM="truecolor")
        for name, shot in SHOTS.items():
            shoot(name, *shot)


main()
