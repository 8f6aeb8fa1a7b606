"""`make screenshots`: the real command in a real xterm, with sixel, on a virtual screen."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from PIL import ImageGrab

from tests.support import ROOT

# For each picture: the terminal's size, the arguments, and the keys as xdotool names them.
SHOTS = {
    "inspector": ("120x40", ["--at", "level1/TxtCwelcome"], []),
    "font": ("120x40", [], ["Return", "Return", "Down", "Down"]),
    "typeset": ("120x36", ["--at", "level2/TxtCfault_too_tall/1/main"], ["t"]),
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
    with running(command, cwd=ROOT) as xterm:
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


def main():
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x1000x24"]
    with running(screen, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        os.environ.update(DISPLAY=display, LANG="C.UTF-8", COLORTERM="truecolor")
        for name, shot in SHOTS.items():
            shoot(name, *shot)


main()
