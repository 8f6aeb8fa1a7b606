"""Paths of the reference data, and helpers that many tests share."""

import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polib
from PIL import Image

from oni.opening.settings import Settings
from tui.cli import main

ROOT = Path(__file__).parent.parent
ONI = ROOT / "tests/data/oni"
PC, MAC, SPLIT, RUSSIAN, FAULTY = (
    ONI / each for each in ("pc", "mac", "split", "russian", "faulty")
)
SUBTITLE_FILES, EXPECTED, MODS = ONI / "subtitle-files", ONI / "expected", ONI / "mods"
CASES = ONI / "cases"
FACE = ONI / "DejaVuSans-subset.ttf"
TA = ROOT / "tests/data/ta/made"
TA_EXPECTED = json.loads((TA.parent / "expected.json").read_bytes())
GAF_EXPECTED = json.loads((TA.parent / "gaf-expected.json").read_bytes())["files"]
LAYOUTS = [json.loads(line) for line in (EXPECTED / "layout.jsonl").read_bytes().splitlines()]


class Result(NamedTuple):
    status: int
    data: bytes  # standard output
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def refusal(self):
        """The message, after checking that it is one line, with status 2 and no output."""
        assert (self.status, self.data) == (2, b""), self
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


class Terminal(BytesIO):
    def isatty(self):
        return True


def run_command(*arguments, terminal=False):
    """Runs `oniscope` in this process, with standard output on a pipe or on a terminal."""
    out, err = TextIOWrapper(Terminal() if terminal else BytesIO()), TextIOWrapper(BytesIO())
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.detach().getvalue(), err.detach().getvalue().decode())


def run_python(*arguments, **options):
    """For what only a process of its own can show: its imports, its locale, its pipes."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, timeout=60, **options)
    return Result(done.returncode, done.stdout or b"", done.stderr.decode())


def pixels_of(png):
    """A PNG, as a path or as bytes, as an array of rows x columns x RGBA."""
    with Image.open(BytesIO(png) if isinstance(png, bytes) else png) as image:
        return np.asarray(image.convert("RGBA"))


def draw_a_tilde(glyphs, above):
    """The a, under the top of the ñ."""
    with Image.open(glyphs / "U+0061.png") as a, Image.open(glyphs / "U+00F1.png") as n:
        a.paste(n.crop((0, 0, a.width, above)))
        a.save(glyphs / "U+00E3.png")


def art(mask):
    """Rows of truth values as rows of `#` and `.`."""
    return ["".join("#" if pixel else "." for pixel in row) for row in mask]


def ink(glyph):
    return art([byte < 128 for byte in row] for row in glyph.rows())


def overwrite(path, offset, data):
    """Writes over some of a file's bytes, and returns its path."""
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
    return path


def over(game, **options):
    """The settings that `--game` and these options give."""
    return Settings((Path(game),) if game else (), **options)


def write_po(path, *messages, **header):
    """Writes a PO of messages, which are each an address, an original and a translation."""
    file = polib.POFile()
    file.metadata = {"Content-Type": "text/plain; charset=UTF-8", **header}
    file.extend(polib.POEntry(msgctxt=a, msgid=old, msgstr=new) for a, old, new in messages)
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save(path)
    return path


def texts_by_address(*arguments):
    listed = run_command("text", *arguments, "--format", "json").json
    return {each["address"]: each["text"] for each in listed}
