import pytest

from tests.support import PC, RUSSIAN

SHOWING = ["text {}", "lookup {} --message x", "show {} SUBTmessages", "diff {} {}/../other"]


@pytest.fixture
def remarks(run, tmp_path):
    def on(data, command):
        for folder, content in ("mod", data), ("other", data.replace(b"x=", b"x=!")):
            (tmp_path / folder).mkdir()
            (tmp_path / folder / "SUBTmessages.txt").write_bytes(content)
        return run(*(word.format(tmp_path / "mod") for word in command.split())).err

    return on


@pytest.mark.parametrize("command", SHOWING)
def test_utf8_is_not_garbled_without_a_word(remarks, command):
    assert "UTF-8 in 1 of 1" in remarks("x=Привет".encode(), f"{command} --release russia")


@pytest.mark.parametrize("command", SHOWING)
def test_a_wrapped_line_is_not_dropped_without_a_word(remarks, command):
    assert "line 2 has no =" in remarks(b"x=a line that was\nwrapped\n", command)


@pytest.mark.parametrize("command", SHOWING)
def test_a_blank_line_loses_nothing(remarks, command):
    assert remarks(b"x=a\n\n", command) == ""


def test_a_wrapped_line_is_not_exported_away(remarks, tmp_path):
    assert "line 2" in remarks(b"x=a\nb\n", "export {0} SUBTmessages -o {0}/out.txt")
    assert not (tmp_path / "mod/out.txt").exists()


@pytest.mark.parametrize(("game", "advised"), [(RUSSIAN, True), (PC, False)])
def test_a_picture_gets_the_advice_on_releases_too(run, tmp_path, game, advised):
    result = run("export", game, "SUBTmessages/xwelcome", "-o", tmp_path / "a.png")
    assert (result.status, "--release" in result.err) == (0, advised)
