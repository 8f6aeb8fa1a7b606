"""The recipes of docs/architecture.md, followed in a copy of the source."""

import json
import re
import shutil
import subprocess
import sys

from tests import writer as w
from tests.support import ROOT

RECIPE = re.compile(r"```python\n# (\S+\.py)\n(.*?)```", re.DOTALL)
RUN_ALL = """
import asyncio, contextlib, io, json, sys
from tui.cli import main
outputs = []
for command in json.loads(sys.argv[1]):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main(command)
    outputs.append(out.getvalue())

async def look():
    from tests.tui.driving import inspector
    async with inspector(json.loads(sys.argv[1])[0][1], at="SIGNexit") as screen:
        return screen.text

sys.path.append(sys.argv[2])
print(json.dumps([*outputs, asyncio.run(look())]))
"""


def sign(number, text):
    return w.Instance("SIGN", "exit", 0x44, {0: w.u16(number), 4: text.ljust(64, b"\0")})


def test_a_new_tag_rule_and_view_work_everywhere(tmp_path, small_game):
    copy = tmp_path / "copy"
    for package in "oni", "tui":
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("demo*"))
    steps = RECIPE.findall((ROOT / "docs/architecture.md").read_text("utf-8"))
    for path, code in steps:
        with (copy / path).open("a", encoding="utf-8") as file:
            file.write(f"\n\n{code}")
    game = small_game(sign(1, b"Way out"))
    xml = tmp_path / "SIGNexit.xml"
    xml.write_text('<Oni><SIGN id="0"><Number>0</Number><Text>Aus&#9;</Text></SIGN></Oni>')
    blank = {code: w.glyph("#") for code in range(0x20, 0x7F) if code != ord("W")}
    font_mod = w.write_oni(tmp_path / "font", w.family("Tahoma", [w.font(7, w.PLAIN, blank)]))
    commands = [
        ["show", game, "SIGNexit"],
        ["text", game],
        ["diff", game, xml],
        ["lint", xml, "--game", game],
        ["lint", font_mod, "--game", game],
        ["rule", "unnumbered-sign"],
    ]
    arguments = [sys.executable, "-c", RUN_ALL, json.dumps(commands, default=str), ROOT]
    done = subprocess.run(arguments, cwd=copy, capture_output=True, text=True, check=True)
    show, text, diff, lint, effect, rule, screen = json.loads(done.stdout)
    assert '"Way out"' in show
    assert "level0/SIGNexit/text\thud\t\tWay out" in text
    assert "changed number: SIGNexit" in diff
    assert "changed text: SIGNexit/text" in diff
    assert "SIGNexit: warning: unnumbered-sign: SIGNexit.xml, line 1: has the number 0" in lint
    assert "SIGNexit/text: error: missing-glyph" in lint
    assert "level0/SIGNexit/text: error: missing-glyph" in effect
    assert "counts signs from 1" in rule
    assert "No. 1: Way out" in screen
