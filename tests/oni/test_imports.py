import ast
import re
from collections import Counter

from tests.support import PC, ROOT, TA, run_python

REPORT = "\nimport sys; print(*{name.partition('.')[0] for name in sys.modules})"


def packages_loaded_by(script, *arguments):
    result = run_python("-c", script + REPORT, *arguments)
    assert result.status == 0, result.err
    return set(result.lines[-1].split())


def test_the_core_imports_no_user_interface():
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "oni").rglob("*.py"))
    modules = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    loaded = packages_loaded_by(f"import {', '.join(modules)}")
    assert "oni" in loaded
    assert not loaded & {"textual", "rich", "tui"}


def test_the_core_neither_prints_nor_imports_a_user_interface_inside_a_function():
    used = set()
    for path in (ROOT / "oni").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Import(names):
                    used |= {alias.name.partition(".")[0] for alias in names}
                case ast.ImportFrom(str(module)):
                    used.add(module.partition(".")[0])
                case ast.Call(ast.Name("print")):
                    used.add("print")
    assert "struct" in used
    assert not used & {"textual", "rich", "tui", "print", "fcntl", "termios", "resource", "pwd"}


LAYERS = [
    "base errors",
    "encoding",
    "fonts",
    "container",
    "templates",
    "scripts",
    "typeset",
    "drafts",
    "source",
    "texts",
    "ta",
    "opening",
    "query",
    "translation",
    "verify",
    "export",
    "packaging",
]


def test_each_layer_imports_only_from_those_below():
    height = {name: number for number, layer in enumerate(LAYERS) for name in layer.split()}
    for path in (ROOT / "oni").glob("*/**/*.py"):
        own = path.relative_to(ROOT / "oni").parts[0]
        imported = re.findall(r"from oni(?:\.| import )(\w+)", path.read_text("utf-8"))
        assert [name for name in imported if height[name] > height[own]] == [], path


def test_the_core_names_no_flag():
    for path in (ROOT / "oni").rglob("*.py"):
        assert re.findall(r"\s--[a-z]+", path.read_text("utf-8")) == [], path


def test_parsing_and_commands_without_pixels_load_no_heavy_package():
    script = """
import sys
from tui.cli import main
game, font = sys.argv[1:]
for command, *rest in (
    ["check"], ["ls"], ["text"], ["lint"], ["diff", game], ["show", "TSFFTahoma/10.1/0x41"],
    ["layout", "Hi"], ["page", "TxtClevel_1a"], ["lookup", "--message", "xtip"],
):
    assert main([command, game, *rest]) < 2
assert main(["fnt", "describe", font]) == 0
"""
    loaded = packages_loaded_by(script, PC, f"{TA}/install:fonts/ascii.fnt")
    assert not loaded & {"numpy", "PIL", "textual", "rich"}


def test_no_two_public_classes_have_one_name():
    paths = [*(ROOT / "oni").rglob("*.py"), *(ROOT / "tui").rglob("*.py")]
    texts = (path.read_text("utf-8") for path in paths)
    names = Counter(name for text in texts for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert names["Font"] == 1
    assert [name for name, count in names.items() if count > 1] == []
