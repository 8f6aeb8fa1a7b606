"""Pytest passes over some names in silence, such as a folder named `build`."""

import re
from fnmatch import fnmatch

import pytest

from tests.support import ROOT

A_TEST = re.compile(rb"^ *(async )?def test_", re.MULTILINE)


def passed_over(folder, session):
    """The files with tests that pytest would not reach from this folder, by its own hook."""
    config = session.config

    def is_ignored(path):
        hooks = session.gethookproxy(path.parent)
        return hooks.pytest_ignore_collect(collection_path=path, config=config)

    def is_collected(path):
        is_named_right = any(fnmatch(path.name, each) for each in config.getini("python_files"))
        way = [path, *(each for each in path.parents if folder in each.parents)]
        return is_named_right and not any(map(is_ignored, way))

    files = (path for path in folder.rglob("*.py") if A_TEST.search(path.read_bytes()))
    return sorted(path.relative_to(folder).as_posix() for path in files if not is_collected(path))


def test_every_test_file_is_collected(request):
    if request.config.getoption("ignore") or request.config.getoption("ignore_glob"):
        pytest.skip("this run leaves files out on purpose")
    assert request.config.getini("testpaths") == ["tests"]
    assert passed_over(ROOT / "tests", request.session) == []


def test_a_hidden_test_file_would_be_noticed(request, tmp_path):
    hidden = ["a/build/b/test_a.py", "a/checks.py"]
    for name in *hidden, "a/test_a.py":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("def test_a(): pass")
    assert passed_over(tmp_path, request.session) == hidden
