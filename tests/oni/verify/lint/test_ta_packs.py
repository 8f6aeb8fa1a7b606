"""Open Annihilation's language packs."""

import shutil
import zipfile

import pytest

from oni.opening import open_path
from oni.verify.lint import lint
from tests import writer as w
from tests.support import TA, run_command, run_python

SCREENS = TA / "screens"
MANIFEST = "oalang: 1\ntag: pl\nword: Polish\nunicode: true\n"


def faults(path):
    report = lint(open_path(path))
    assert report.errors == []
    assert any(each.is_unchecked for each in report.findings)
    return [(x.rule, x.severity) for x in report.findings if not x.is_unchecked]


@pytest.fixture
def pack(tmp_path):
    def write(files, manifest=MANIFEST):
        every = ({"language.yaml": manifest} | files).items()
        return w.write_files(
            tmp_path, {at: x.encode() if isinstance(x, str) else x for at, x in every}
        )

    return write


@pytest.mark.parametrize("path", ["languages/ru", "ru.oalang", "languages/ru/translate.tdf"])
def test_a_sound_pack_is_read_as_utf8_and_is_only_not_checked(path):
    assert faults(SCREENS / path) == []
    assert run_command("lint", SCREENS / path).status == 3
    assert "Отлив|Стояние|Прилив" in run_command("text", SCREENS / path).out


def test_the_made_up_faulty_pack():
    wanted = [("pack-encoding", "error"), ("swallowed-key", "error")]
    assert faults(SCREENS / "languages/pt-BR") == wanted


@pytest.mark.parametrize(
    ("name", "data", "wanted"),
    [
        ("translate.tdf", w.translations({"a": {"Polish": "żółć"}}, "cp1250"), "pack-encoding"),
        ("translate.tdf", w.section("%d of %s", Polish="%s z %d"), "format-marks"),
        ("translate.tdf", w.section("Off|On", Polish="Nie"), "stage-count"),
        ("translate.tdf", w.section("a", pl="b"), "never-read"),
        ("interface.tdf", w.section("Hello {name}", pl="Cześć {imie}"), "format-marks"),
        ("interface.tdf", w.section("{a} of {b}", pl="{b}: {a}"), None),
        ("units.tdf", w.section("A", name="%s", **{"name-from": "%d"}), "format-marks"),
        ("units.tdf", w.section("A", name="ż" * 40), None),
        ("files/camps/briefs-Polish/a.txt", "&Rżółć", "bad-colour-code"),
        ("files/camps/briefs-Polski/a.txt", "żółć", "never-read"),
    ],
)
def test_what_is_checked(pack, name, data, wanted):
    assert [rule for rule, _ in faults(pack({name: data}))] == ([wanted] if wanted else [])


def test_modern_fonts_allow_unicode_too(pack):
    manifest = MANIFEST.replace("unicode: true", "text: {needs: modern-fonts}")
    assert faults(pack({"translate.tdf": w.section("a", Polish="ż")}, manifest)) == []


def test_norwegians_tag_is_no_boolean(pack):
    manifest = "oalang: 1\ntag: no\nword: Norwegian\n"
    assert faults(pack({"interface.tdf": w.section("Yes", no="Ja")}, manifest)) == []


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ("oalang: 1\ntag: [", "is not YAML"),
        ("oalang: 2\ntag: pl\nword: Polish", "oalang: 1"),
        ("oalang: 1\ntag: pl", "needs a word"),
        ("oalang: 1\ntag: !!python/name:os.getcwd\nword: Polish", "is not YAML"),
    ],
)
def test_a_bad_manifest_is_named_with_its_cause(pack, manifest, cause):
    result = run_command("lint", pack({"translate.tdf": w.section("a", Polish="ż")}, manifest))
    assert result.status == 2
    assert result.err.count(cause) == 1


def test_a_zip_of_the_folder_itself_is_explained(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "pl.oalang", "w") as archive:
        archive.writestr("pl/language.yaml", MANIFEST)
    assert "zip the folder's contents" in run_command("lint", path).refusal


def test_yaml_is_imported_only_for_a_pack():
    script = "import sys, tui.cli; tui.cli.main(sys.argv[1:]); print('yaml' in sys.modules)"
    for path, wanted in (TA / "languages", "False"), (SCREENS, "True"):
        assert run_python("-c", script, "lint", path).lines[-1] == wanted


@pytest.mark.parametrize("name", ["language.yml", "language.yaml.txt"])
def test_a_misnamed_manifest_is_blamed_and_not_its_texts(pack, name):
    folder = pack({"translate.tdf": w.section("a", Polish="ż")})
    (folder / "language.yaml").rename(folder / name)
    result = run_command("lint", folder)
    assert "must be named language.yaml" in result.err
    assert "cp1250" not in result.out


def test_utf16_gets_a_packs_advice(pack):
    folder = pack({"translate.tdf": w.translations({"a": {"Polish": "ż"}}, "utf-16")})
    assert "must be saved as UTF-8" in run_command("lint", folder).err


def test_diff_pairs_packs_whatever_they_are_called(tmp_path):
    assert run_command("diff", SCREENS / "languages/ru", SCREENS / "ru.oalang").status == 0
    manifest = shutil.copytree(SCREENS / "languages/pt-BR", tmp_path / "new") / "language.yaml"
    manifest.write_bytes(manifest.read_bytes() + b"unicode: true\n")
    lines = run_command("diff", SCREENS / "languages/pt-BR", tmp_path / "new").lines
    assert "changed unicode: translate.tdf" in lines
