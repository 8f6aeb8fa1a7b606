"""The plan of a folder, a zip or a single file, and of the game that it is laid over."""

import os
from pathlib import Path

from oni.base.trees import Entry, Folder, find_in, names_in, walk
from oni.container.level import LevelFileName
from oni.errors import NotFoundError, naming
from oni.scripts.folders import SCRIPT_FOLDER
from oni.source.layers import Layer, LoadOrder, OtherFile, Plan, Role
from oni.source.survey import NOT_A_TABLE, game_script, level_above, level_layer, suffix_of, survey
from oni.ta.loose_texts import is_briefing

ONI_SUFFIXES = ".dat", ".oni", ".txt", ".zip", ".bsl", ".xml", ".po", ".pot"
_DATA_FOLDER = "GameDataFolder"
# The Anniversary Edition is a game of its own, and its installer's files are not loaded.
_OTHER_GAMES = "ae", "edition", "aeinstaller", "install"


def plan_of_folder(folder: Path) -> tuple[Plan, list[str]]:
    """With the path of every file in it."""
    data = _data_folder(folder)
    tree = Folder(folder, _OTHER_GAMES if data else ())
    paths = tree.paths()
    own = [path for path in paths if not is_briefing(folder, path)]
    if data is None:
        return survey(tree, own), paths
    plan = survey(tree, own, "" if data == folder else data.name)
    return plan._replace(executable=_executable(data)), paths


def _data_folder(folder: Path) -> Path | None:
    """Where the level files are, if the folder is a game's."""
    if (data := find_in(folder, _DATA_FOLDER)) and data.is_dir():
        return data
    is_data = folder.resolve().name.lower() == _DATA_FOLDER.lower()
    return folder if is_data or find_in(folder, "level0_Final.dat") else None


def plan_of_file(path: Path) -> Plan:
    entry, suffix = Entry(Folder(path.parent), path.name, path.name), path.suffix.lower()
    if suffix == ".zip":
        from oni.base.zips import Zip

        return survey(tree := Zip(path), tree.paths())
    if suffix == ".dat":
        return Plan([level_layer(entry)], executable=_executable(path.parent))
    if suffix == ".bsl":
        return Plan(other_files=[OtherFile(entry, Role.SCRIPT), *_scripts_beside(entry)])
    if suffix in (".po", ".pot"):
        return Plan(other_files=[OtherFile(entry, Role.TRANSLATION)])
    return Plan([Layer(LoadOrder.LOOSE, [entry], level_above(path.parent))])


def _scripts_beside(script: Entry) -> list[OtherFile]:
    """They may declare its variables."""
    names = (name for name in script.tree.names_in("") if suffix_of(name) == "bsl")
    entries = (Entry(script.tree, name, name) for name in names if name != script.name)
    return [OtherFile(entry, Role.SCRIPT, is_listed=False) for entry in entries]


def with_strays(plan: Plan) -> Plan:
    """Subtitle sources of other names are read if there is nothing else, as one alone is."""
    if plan.layers or plan.packages:
        return plan
    strays = [other_file for other_file in plan.other_files if other_file.note == NOT_A_TABLE]
    layers = [Layer(LoadOrder.LOOSE, [other_file.entry], other_file.level) for other_file in strays]
    return plan._replace(
        layers=layers, other_files=[x for x in plan.other_files if x not in strays]
    )


def is_whole_game(plan: Plan, path: Path) -> bool:
    """Such a source has no use for another game."""
    own = Plan([layer for layer in plan.layers if layer.is_listed])
    has_loose = any(layer.load_order is LoadOrder.LOOSE for layer in own.layers)
    is_install = os.path.isdir(path) and find_in(path, _DATA_FOLDER) is not None
    return own.has_final(0) and not _is_level_file(path) and (is_install or not has_loose)


def _is_level_file(path: Path) -> bool:
    return path.suffix.lower() == ".dat" and not os.path.isdir(path)


def borrowing(plan: Plan, path: Path, game: Path | None) -> Plan:
    """With the game's layers under its own. A level file alone borrows from those beside it."""
    if game and not is_whole_game(plan, path):
        lender = _plan_of_game(game)
    elif _is_level_file(path) and not plan.has_final(0):
        lender, game = Plan(_levels_in(path.parent), _scripts_in(path.parent)), None
    else:
        return plan
    own = {_identity(entry) for layer in plan.layers for entry in layer.entries[:1]}
    lent = [_lent(layer, plan) for layer in lender.layers if not _is_one_of(layer, own)]
    is_its_own = len(lent) < len(lender.layers)
    layers = [
        each._replace(is_mod=True) if game and not is_its_own else each for each in plan.layers
    ]
    other_files = [*plan.other_files, *_lent_extras(lender, plan)]
    executable = plan.executable or lender.executable
    return plan._replace(layers=[*layers, *lent], other_files=other_files, executable=executable)


def _identity(entry: Entry) -> tuple[str, str]:
    return os.path.normcase(os.path.realpath(entry.on_disk)), entry.name


def _is_one_of(layer: Layer, own: set[tuple[str, str]]) -> bool:
    return layer.load_order is not LoadOrder.LOOSE and _identity(layer.entries[0]) in own


def _lent(layer: Layer, borrower: Plan) -> Layer:
    """Without the borrower's own files, whose faults would pass for the game's."""
    entries = layer.entries
    if layer.load_order is LoadOrder.LOOSE:
        names = {entry.name for entry in entries}
        alike = (entry for own in borrower.layers for entry in own.entries if entry.name in names)
        own = set(map(_identity, alike))
        entries = [entry for entry in entries if not own or _identity(entry) not in own]
    return layer._replace(entries=entries, is_listed=False, is_mod=False)


def _lent_extras(lender: Plan, borrower: Plan) -> list[OtherFile]:
    names = {other_file.entry.name for other_file in lender.other_files}
    own = {
        _identity(other_file.entry)
        for other_file in borrower.other_files
        if other_file.entry.name in names
    }
    others = (x for x in lender.other_files if not own or _identity(x.entry) not in own)
    return [other_file._replace(is_listed=False, is_mod=False) for other_file in others]


def _plan_of_game(game: Path) -> Plan:
    """Of a game's folder, only what the game loads."""
    with naming(game):
        game.stat()
    if _is_level_file(game):
        own = plan_of_file(game)
        layers = [*own.layers, *_levels_in(game.parent)]
        plan = own._replace(layers=layers, other_files=_scripts_in(game.parent))
    elif not game.is_dir():
        plan = plan_of_file(game) if game.suffix.lower() in ONI_SUFFIXES else Plan()
    elif data := _data_folder(game):
        plan = Plan(_levels_in(data), _scripts_in(data), executable=_executable(data))
    else:
        plan, _ = plan_of_folder(game)
    if not any(layer.load_order is LoadOrder.LOOSE or not layer.level for layer in plan.layers):
        raise NotFoundError.at(game, "has no level 0 of Oni to lend fonts and dialogs from")
    return plan


def _levels_in(folder: Path) -> list[Layer]:
    tree, names = Folder(folder), filter(LevelFileName.of, names_in(folder))
    return [level_layer(Entry(tree, name, name)) for name in names]


def _scripts_in(data_folder: Path) -> list[OtherFile]:
    folder, tree = find_in(data_folder, SCRIPT_FOLDER), Folder(data_folder)
    paths = [f"{folder.name}/{path}" for path in walk(folder)] if folder and folder.is_dir() else []
    scripts = (path for path in paths if suffix_of(path) == "bsl")
    return [game_script(Entry(tree, path, f"{_DATA_FOLDER}/{path}"), path) for path in scripts]


def _executable(data_folder: Path) -> Path | None:
    with naming(data_folder):
        data_folder = data_folder.resolve()
    is_install = data_folder.name.lower() == _DATA_FOLDER.lower()
    return find_in(data_folder.parent, "Oni.exe") if is_install else None
