"""Every route gives the same verdict, and no file goes unmentioned. The mods are seeded random."""

import random
import shutil
import time
from queue import SimpleQueue

import pytest

from oni import RELEASES, OniError, Platform
from oni.encoding.code_pages import CP1252
from oni.encoding.releases import DEFAULT_RELEASE
from oni.packaging.destination import Destination
from oni.packaging.package import Build
from oni.verify.lint import LintCache, Severity, lint
from tests import writer as w
from tests.oni.verify import random_mods as mods
from tests.oni.verify.random_mods import SEEDS, RandomFiles, oni_bytes, put
from tests.support import over
from tui.inspector.model.reloading import Reloader
from tui.inspector.model.session import Session
from tui.request import Request

EUROPE = RELEASES["europe"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return mods.write_game(tmp_path_factory.mktemp("game"))


def everything_in(report):
    errors = sorted(map(str, report.errors))
    return report.findings, errors, report.texts, report.scripts, report.caveats


class Editing:
    """A mod that is changed at random, in a folder that always has something to open."""

    def __init__(self, seed, folder, game):
        self.rng = rng = random.Random(seed)
        self.folder, self.files, self.packages = folder, RandomFiles(rng), seed % 3
        self.release = rng.choice([DEFAULT_RELEASE, EUROPE, EUROPE, RELEASES["us-utf8"]])
        draft = rng.random() < 0.3
        lent = str(game) if rng.random() < 0.9 else None
        self.request = Request([str(folder)], over(lent, release=self.release, draft=draft))
        self._kept = put(folder / "TxtCkept.oni", oni_bytes(w.console("kept", ["a"] * 20)))
        for _ in range(5):
            self.add()

    def add(self):
        path, data = self.files.any(in_packages=self.packages)
        put(self.folder / path, data)

    def change(self):
        rng = self.rng
        paths = sorted(x for x in self.folder.rglob("*.*") if x != self._kept)
        action = rng.choice(["add"] * 4 + ["save"] * 3 + ["remove", "rename", "cut", "zip"])
        if action == "add" or not paths:
            return self.add()
        path = rng.choice(paths)
        if action == "save":
            others = (self.files.any(in_packages=self.packages) for _ in range(40))
            fitting = (
                data for at, data in others if at.endswith(f"/{path.name}") or at == path.name
            )
            path.write_bytes(next(fitting, path.read_bytes()))
        elif action == "remove":
            path.unlink()
        elif action == "rename":
            folder = self.files.folder_for(path.name, in_packages=self.packages)
            name = rng.choice([path.name, path.name[:4] + "b" + path.suffix])
            (self.folder / folder).mkdir(parents=True, exist_ok=True)
            path.replace(self.folder / folder / name)
        elif action == "cut":
            path.write_bytes(path.read_bytes()[:70])
        else:
            files = dict(self.files.any(in_packages=1) for _ in range(3))
            put(
                self.folder / "70003C.zip", mods.zipped({f"70003C{x[6:]}": files[x] for x in files})
            )
        return None

    def fresh(self):
        try:
            return everything_in(lint(self.request.open()[0], self.release))
        except OniError as error:
            return str(error)


@pytest.mark.parametrize("seed", range(12 * SEEDS))
def test_after_any_changes_the_kept_verdicts_are_those_of_a_fresh_lint(seed, tmp_path, game):
    editing, cache, sources = Editing(seed, tmp_path, game), LintCache(), []
    for _ in range(12):
        try:
            sources = editing.request.open(sources)
            found = everything_in(lint(sources[0], editing.release, cache=cache))
        except OniError as error:
            found = str(error)
        assert found == editing.fresh()
        editing.change()


@pytest.mark.parametrize("seed", range(3 * SEEDS))
def test_the_reloader_misses_no_change_however_they_are_timed(seed, tmp_path, game):
    editing, cache, tasks = Editing(seed, tmp_path, game), LintCache(), SimpleQueue()
    for po in tmp_path.rglob("*.po"):  # it may not open, and the inspector would not start
        po.unlink()
    session = Session(editing.request, CP1252)
    tasks.put(lambda: None)  # the changes may leave the verdict as it is
    editing.add()  # before anything watches
    reloader = Reloader(session, tasks.put)
    try:
        for _ in range(12):
            editing.change()
            time.sleep(editing.rng.choice([0, 0, 0.02, 0.04]))
        wanted, found = editing.fresh(), None
        while found != wanted or not tasks.empty():
            tasks.get(timeout=20)()
            if failure := session.state.failure:
                found = str(failure)
            else:
                found = everything_in(lint(session.sources[0], editing.release, cache=cache))
    finally:
        reloader.stop()


def errors_in(report):
    """A file's name in an address depends on where the file lies, which a build changes."""
    errors = (each for each in report.findings if each.severity is Severity.ERROR)
    return {
        (x.rule, x.location.name or x.address.rpartition("/")[2], x.location.part) for x in errors
    }


@pytest.mark.parametrize("seed", range(40 * SEEDS))
def test_a_built_package_has_no_error_that_its_source_did_not_have(seed, tmp_path, game):
    rng = random.Random(seed)
    files, release = RandomFiles(rng, faults=0.25), rng.choice([EUROPE, EUROPE, DEFAULT_RELEASE])
    source = put(tmp_path / "src/TxtCnew.xml", mods.xml_console(["New"])).parent
    if in_packages := seed % 2:
        put(source / "70001A/oni/level1_Final/TxtCnew.xml", (source / "TxtCnew.xml").read_bytes())
    for path, data in dict(files.any(in_packages=in_packages) for _ in range(5)).items():
        put(
            source
            / path.replace("fr.po", "de.po").replace("old/de", "de").replace("Final/de", "de"),
            data,
        )
    for spare in sorted(source.rglob("*.po"))[1:]:
        spare.unlink()
    platform = rng.choice([None, *Platform])
    request = Request([str(source)], over(game, platform=platform, release=release, draft=True))
    build = Build(request.open()[0].oni, release)
    assert not build.report.errors
    Destination.at(tmp_path / "70005Built").write(build.contents())
    built = lint(Request([str(tmp_path / "70005Built")], over(game)).open()[0], release)
    assert not built.errors
    assert errors_in(built) <= errors_in(build.report)


def faulty_files(marker):
    """Files of every kind that bears on text. Each has a fault, and a name that no other has."""
    tab = w.console(marker, ["a\tb"])
    yield f"TxtC{marker}.oni", oni_bytes(tab)
    yield f"TxtC{marker}.oni", oni_bytes(tab)[:70]
    yield f"TxtC{marker}.xml", mods.xml_console(["a\tb"])
    yield f"TxtC{marker}.xml", b"<Oni><TxtC"
    yield f"TSFF{marker}.oni", oni_bytes(w.family(marker, [w.block_font()], None))
    yield f"SUBT{marker}.txt", b"x=a\tb\n"
    yield f"SUBT{marker}.xml", b'<Oni><SUBT id="0"/></Oni>'
    yield f"{marker}.po", mods.po({"level1/TxtCa/1/main/1": "→"})
    yield f"{marker}.bsl", mods.script("message xabsent").encode()
    yield f"TxtC{marker}.oni-patch", b"@ADD_INSIDE_NODES"
    yield f"{marker}.fbi", b"[UNITINFO]{Name=%s;}" % (b"x" * 40)
    yield f"level1_{marker}.dat", b"spoilt"
    yield f"{marker}.zip", mods.zipped({"SUBTmessages.txt": b"x=a\tb\n"})


OPTIONS = [], ["--draft"], ["--release", "europe"], ["--draft", "--release", "us-utf8"]


@pytest.mark.parametrize("seed", range(30 * SEEDS))
def test_every_file_that_bears_on_text_is_judged_or_named(seed, tmp_path, game, run):
    rng, in_packages = random.Random(seed), seed % 3
    options = [*rng.choice(OPTIONS), "--game", game]
    other_platform = "none"
    if in_packages:
        for package in mods.PACKAGES:  # the scripts of a scenario would hide the other's
            put(tmp_path / package / "Mod_Info.cfg", b"HasBsl -> Addon")
        if platform := rng.choice([None, "windows", "mac"]):
            options += ["--platform", platform]
            other_platform = "mac_only" if platform == "windows" else "win_only"
    put(tmp_path / "TxtCfine.xml", mods.xml_console(["Fine"]))
    due = []
    for marker in (f"marked{number}x" for number in range(6)):
        name, data = rng.choice(list(faulty_files(marker)))
        folder = RandomFiles(rng).folder_for(name, in_packages=in_packages)
        folder = {"fbi": "units/", "zip": ""}.get(name[-3:], folder)
        put(tmp_path / folder / name, data)
        due += [marker] if other_platform not in folder else []
    result = run("lint", tmp_path, "--json", *options)
    assert [marker for marker in due if marker not in result.out + result.err] == []
    assert result.status != 0 or not due or "never-read" in result.out


def read_again(source):
    """The names of the mod's files that were opened, which judging one takes."""
    return {file.name for file in source.oni.loose if "header" in vars(file)}


@pytest.mark.parametrize(
    ("instance", "read"),
    [
        (w.console("high", ["a"]), {"TxtChigh"}),
        (w.console("added", ["a"]), {"TxtCadded"}),
        (mods.picture("spare", 256), {"TXMPspare"}),
        (mods.picture("used", 256), {"TXMPused", "TxtCpictured"}),
        (w.dialog("other", 9, []), {"WMDDother"}),
        (mods.family(advance=9), {"TSFFTahoma", "TxtChigh", "TxtCpictured", "TXMPused"}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_change_has_only_what_depends_on_it_judged_again(tmp_path, game, instance, read):
    pictured = w.console("pictured", w.page(["a"] * 9, image="TXMPused"))
    pictures = mods.picture("a_first", 8), mods.picture("used", 8), mods.picture("spare", 8)
    for each in w.console("high", ["a"] * 40), pictured, *pictures:
        w.write_oni(tmp_path, each)
    request, cache = Request([str(tmp_path)], over(game)), LintCache()
    lint(request.open()[0], cache=cache)
    w.write_oni(tmp_path, instance)
    (source,) = request.open()
    lint(source, cache=cache)
    assert read_again(source) - {"TXMPa_first"} == read  # one picture shows that there are any


def test_a_script_that_starts_to_ask_for_a_dropped_key_is_noticed(tmp_path, game):
    put(tmp_path / "SUBTsubtitles.txt", b"01_02=Short key\n")
    put(script := tmp_path / "EnvWarehouse/extra.bsl", mods.script("").encode())
    request, cache = Request([str(tmp_path)], over(game)), LintCache()
    assert [each.rule for each in lint(request.open()[0], cache=cache).findings] == ["dropped-key"]
    put(script, mods.script("sound_dialog_play c01_01_01").encode())
    assert [each.rule for each in lint(request.open()[0], cache=cache).findings] == ["missing-text"]


def test_a_saved_po_keeps_its_lines_right_and_its_other_instances_unread(tmp_path, game):
    entries = {"level0/SUBTmessages/xbye": "a", "level1/TxtCa/1/main/1": "a\tb"}
    path = put(tmp_path / "de.po", mods.po(entries | {"level1/OPgeone/1/main/1": "Los"}))
    request, cache = Request([str(path)], over(game)), LintCache()
    before = request.open()
    assert [each.line for each in lint(before[0], cache=cache).findings] == [7]
    put(path, b"\n" + path.read_bytes())
    (after,) = request.open(before)
    assert [each.line for each in lint(after, cache=cache).findings] == [8]
    assert read_again(after) == {"TxtCa"}


def test_a_change_of_the_game_is_noticed_too(tmp_path, game):
    own_game = shutil.copytree(game, tmp_path / "game")
    mod = w.write_oni(tmp_path / "mod", w.console("b", ["a"] * 20)).parent
    request, cache = Request([str(mod)], over(own_game)), LintCache()
    assert lint(request.open()[0], cache=cache).findings == []
    w.write_game(own_game, {0: [w.tiny_family(), w.console_dialog(main=(420, 100))]})
    assert [each.rule for each in lint(request.open()[0], cache=cache).findings] == ["overflow"]
