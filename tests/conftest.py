import gc
import os
from functools import cache
from itertools import count
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before numpy loads
gc.set_threshold(50_000)  # at the usual 700, a tenth of the time goes on searching for garbage
pytest.register_assert_rewrite("tests.support")

from oni import open_oni  # noqa: E402
from tests.support import PC, TA, run_command  # noqa: E402
from tests.writer import console_dialog, pause_dialog, tiny_family, write_game  # noqa: E402


def path_from_environment(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


os.environ.pop("ONISCOPE_GAME", None)


def pytest_collection_modifyitems(items):
    """A long test that starts last would leave the other cores idle."""
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now stays


@pytest.fixture(scope="session")
def run():
    """`run("ls", PC, "--json")` gives the command's status, output and messages."""
    return run_command


@pytest.fixture(scope="session")
def pc():
    return open_oni(PC)


@cache
def usual_instances():
    return tiny_family(), console_dialog(), pause_dialog()


@pytest.fixture
def small_game(tmp_path):
    """Writes a new game with these instances in level 0, or in `level1`, and returns its folder.

    Unless one of the same name is given, level 0 also gets a Tahoma (7 plain, 10 bold, 12 plain)
    whose characters are 10 px blocks with ascent 8, descent 2 and leading 2; a console of
    420 x 315; and a pause screen of 380 x 260, with a hint of 380 x 90.
    """
    numbers = count(1)

    def write(*instances, level1=(), **options):
        given = {instance.name for instance in instances}
        levels = {0: [*instances, *(each for each in usual_instances() if each.name not in given)]}
        levels |= {1: level1} if level1 else {}
        return write_game(tmp_path / f"game{next(numbers)}", levels, **options)

    return write


@pytest.fixture
def ta_public():
    """The folder of Total Annihilation's own files, which cannot be shipped."""
    return path_from_environment("ONISCOPE_TA_PUBLIC")


@pytest.fixture
def oni_public():
    """The folder of Oni's own scripts, which cannot be shipped."""
    return path_from_environment("ONISCOPE_ONI_PUBLIC")


@pytest.fixture
def ta_file(request):
    """The path of a file that expected.json names."""

    def find(name):
        folder, _, rest = name.partition("/")
        return (TA if folder == "made" else request.getfixturevalue("ta_public")) / rest

    return find


@pytest.fixture
def full_game_script():
    """The script that writes the game of expected/full-check.txt."""
    return path_from_environment("ONISCOPE_FULL_GAME_SCRIPT")
