import ast
from graphlib import TopologicalSorter

from tests.support import ROOT


def imported_by(path):
    """Those in functions, and those only for types, too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{each.name}" for each in node.names)


def test_there_is_no_import_cycle():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "tui").rglob("*.py")
    }
    graph = {
        module: {x if x in paths else x.rpartition(".")[0] for x in imported_by(path)}
        for module, path in paths.items()
    }
    order = list(TopologicalSorter(graph).static_order())  # raises CycleError
    assert order.index("tui.inspector.screens.main") < order.index("tui.inspector.app")
