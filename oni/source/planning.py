"""The plan of a folder, a zip or a single file, and of the game that it is laid over."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from oni.base.trees import Entry, Folder, find_in, names_in, walk
from oni.container.level import LevelFileName
from oni.errors import NotFoundError, OniError, UnsupportedError, naming
from oni.scripts.folders import SCRIPT_FOLDER
from oni.source.build_record import BUILD_RECORD
from oni.source.file_names import suffix_of
from oni.source.layers import Layer, LoadOrder, Misplacement, OtherFile, Plan, Role
from oni.source.packages import package_roots
from oni.source.survey import game_script, level_above, level_layer, open_zip, survey

ONI_SUFFIXES = ".dat", ".oni", ".txt", ".zip", ".bsl", ".xml", ".po", ".pot"
_DATA_FOLDER = "GameDataFolder"
# The Anniversary Edition is a game of its own, and its installer's files are not loaded.
_OTHER_GAMES = "ae", "edition", "aeinstaller", "install"

_Identity = tuple[str, str]  # a file's real path on disk, and its name, which differs in a zip


def folder_tree(folder: Path, apart: Sequence[Path] = ()) -> Folder:
    """Return a folder as a tree, without whichever of the paths `apart` lie inside it.

    A game's folder is also without the other games inside it.
    """
    root, others = Path(os.path.realpath(folder)), [Path(os.path.realpath(x)) for x in apart]
    inside = [x.relative_to(root).as_posix() for x in others if root in x.parents]
    inside += (x.name for x in apart if x.parent == folder)  # it may be a link to elsewhere
    games = _OTHER_GAMES if _data_folder(folder) else ()
    return Folder(folder, (*games, *map(str.lower, inside)))


def plan_of_folder(tree: Folder, paths: Sequence[str], *, is_build_source: bool = False) -> Plan:
    """Return the plan of these files of a folder, less any build that was made from the rest.

    A folder that merely collects packages keeps its builds, unless it `is_build_source`.
    """
    if builds := _builds_among(tree, paths):
        folders = tuple(each for each in builds if each.endswith("/"))
        rest = [path for path in paths if not (path.startswith(folders) or path in builds)]
        plan = _surveyed(tree, rest, is_build_source)
        if is_build_source or _has_work_to_build(plan) or "" in package_roots(rest):
            return plan._replace(earlier_builds=builds)
    return _surveyed(tree, paths, is_build_source)


def _builds_among(tree: Folder, paths: Sequence[str]) -> list[str]:
    """Return the folders, each with its last `/`, and the zips that `build` wrote."""
    ending = f"/{BUILD_RECORD}"
    builds = [path.removesuffix(BUILD_RECORD) for path in paths if path.endswith(ending)]
    for path in (each for each in paths if each[-4:].lower() == ".zip"):
        with suppress(OniError):  # the survey names a zip that does not open
            if any(member.endswith(ending) for member in open_zip(tree.location(path)).paths()):
                builds.append(path)
    return builds


def _surveyed(tree: Folder, paths: Sequence[str], is_build_source: bool) -> Plan:
    if (data := _data_folder(tree.root)) is None or data.name.lower() in tree.left_out:
        return survey(tree, paths, is_build_source=is_build_source)
    plan = survey(tree, paths, "" if data == tree.root else data.name)
    return plan._replace(executable=_executable(data))


def _has_work_to_build(plan: Plan) -> bool:
    """Return whether there is a draft, or a loose file that no finished package holds."""
    loose = (layer for layer in plan.layers if layer.load_order is LoadOrder.LOOSE)
    return bool(plan.unapplied_translations) or any(
        layer.package is None or suffix_of(entry.path) != "oni"
        for layer in loose
        for entry in layer.entries
    )


def _data_folder(folder: Path) -> Path | None:
    """Return the folder that has the level files, if this folder is a game's."""
    if (data := find_in(folder, _DATA_FOLDER)) and data.is_dir():
        return data
    is_data = folder.resolve().name.lower() == _DATA_FOLDER.lower()
    return folder if is_data or find_in(folder, "level0_Final.dat") else None


def plan_of_file(path: Path) -> Plan:
    """Return the plan of one file whose suffix is among `ONI_SUFFIXES`."""
    entry, suffix = Entry(Folder(path.parent), path.name, path.name), path.suffix.lower()
    if suffix == ".zip":
        return survey(archive := open_zip(path), archive.paths())
    if suffix == ".dat":
        return Plan([level_layer(entry)], executable=_executable(path.parent))
    if suffix == ".bsl":
        return Plan(other_files=[OtherFile(entry, Role.SCRIPT), *_scripts_beside(entry)])
    if suffix in (".po", ".pot"):
        return Plan(other_files=[OtherFile(entry, Role.TRANSLATION)])
    return Plan([Layer(LoadOrder.LOOSE, [entry], level_above(path.parent))])


def _scripts_beside(script: Entry) -> list[OtherFile]:
    """Return the other scripts in a script's folder, which may declare its variables."""
    names = (name for name in script.tree.names_in("") if suffix_of(name) == "bsl")
    entries = (Entry(script.tree, name, name) for name in names if name != script.name)
    return [OtherFile(entry, Role.SCRIPT, is_listed=False) for entry in entries]


def with_strays(plan: Plan) -> Plan:
    """Return a plan that reads subtitle sources of any name, if it has nothing else to read."""
    if plan.layers or plan.packages:
        return plan
    strays = [x for x in plan.other_files if x.misplacement is Misplacement.NOT_A_TABLE]
    layers = [Layer(LoadOrder.LOOSE, [stray.entry], stray.level) for stray in strays]
    rest = [x for x in plan.other_files if x.misplacement is not Misplacement.NOT_A_TABLE]
    return plan._replace(layers=layers, other_files=rest)


def is_whole_game(plan: Plan, path: Path) -> bool:
    """Return whether what the user opened is a game, and so has no use for another."""
    own = Plan([layer for layer in plan.layers if layer.is_listed])
    if not own.has_final(0) or _is_level_file(path):
        return False
    is_install = os.path.isdir(path) and find_in(path, _DATA_FOLDER) is not None
    return is_install or all(layer.load_order is not LoadOrder.LOOSE for layer in own.layers)


def _is_level_file(path: Path) -> bool:
    return path.suffix.lower() == ".dat" and not os.path.isdir(path)


def over_game(plan: Plan, path: Path, game: Path | None, mods: Sequence[Path] = ()) -> Plan:
    """Return a plan with the game's files under its own. The `mods` count as part of the game.

    With no game, a single level file is laid over the level files beside it.
    """
    if game and not is_whole_game(plan, path):
        under = _with_mods(_plan_of_game(game), mods)
    elif _is_level_file(path) and not plan.has_final(0):
        under, game = Plan(_levels_in(path.parent), _scripts_in(path.parent)), None
    else:
        return plan
    own_levels = {_identity(x.entries[0]) for x in plan.layers if _is_level_layer(x)}
    from_game = [
        _without_own_files(layer, plan)._replace(is_listed=False, is_mod=False)
        for layer in under.layers
        if not (_is_level_layer(layer) and _identity(layer.entries[0]) in own_levels)
    ]
    # A level file is a mod if it replaces the game's, but not if it is the game's very file.
    is_mod = game is not None and len(from_game) == len(under.layers)
    own = [layer._replace(is_mod=True) if is_mod else layer for layer in plan.layers]
    return plan._replace(
        layers=[*own, *from_game],
        other_files=[*plan.other_files, *_other_files_from_game(under, plan)],
        executable=plan.executable or under.executable,
        base_packages=under.base_packages,
    )


def _is_level_layer(layer: Layer) -> bool:
    return layer.load_order is not LoadOrder.LOOSE


def _identity(entry: Entry) -> _Identity:
    return os.path.normcase(os.path.realpath(entry.on_disk)), entry.name


def _without_own_files(layer: Layer, mod: Plan) -> Layer:
    """Return the game's layer without the files that also belong to the mod.

    The mod may lie inside the game's folder, and its faults must not pass for the game's.
    """
    if _is_level_layer(layer):
        return layer
    names = {entry.name for entry in layer.entries}
    own = {_identity(entry) for each in mod.layers for entry in each.entries if entry.name in names}
    return layer._replace(entries=[x for x in layer.entries if not own or _identity(x) not in own])


def _other_files_from_game(game: Plan, mod: Plan) -> list[OtherFile]:
    """Return the game's scripts and the like, without those that also belong to the mod."""
    names = {file.entry.name for file in game.other_files}
    own = {_identity(file.entry) for file in mod.other_files if file.entry.name in names}
    others = (file for file in game.other_files if not own or _identity(file.entry) not in own)
    return [file._replace(is_listed=False, is_mod=False) for file in others]


def _plan_of_game(game: Path) -> Plan:
    """Return the plan of the game that a mod goes over. An install gives only what it loads."""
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
        plan = plan_of_folder(tree := Folder(game), tree.paths())
    if all(_is_level_layer(layer) and layer.level for layer in plan.layers):
        raise NotFoundError.at(game, "has no level 0 of Oni to lend fonts and dialogs from")
    return plan


def _with_mods(game: Plan, paths: Sequence[Path]) -> Plan:
    """Return a game's plan with mods laid over it in turn, or by number if all are packages."""
    mods = list(map(_plan_of_mod, paths))
    if all(mod.packages for mod in mods):
        mods.sort(key=lambda mod: mod.packages[-1].order)
    for mod in mods:
        game = game._replace(
            layers=[*mod.layers, *game.layers],
            other_files=[*mod.other_files, *game.other_files],
            base_packages=[*game.base_packages, *mod.packages],
        )
    return game


def _plan_of_mod(path: Path) -> Plan:
    """Return the plan of a mod that another mod goes over. Raise if it would change nothing."""
    with naming(path):
        path.stat()
    if path.is_dir():
        plan = plan_of_folder(tree := Folder(path), tree.paths())
    else:
        plan = plan_of_file(path) if path.suffix.lower() in ONI_SUFFIXES else Plan()
    for error in plan.errors:
        raise error
    if any(po.package is None for po in plan.unapplied_translations):
        raise UnsupportedError.at(path, "is a translation; build it, and lend the package")
    if not (plan.layers or plan.packages or plan.other_files):
        raise NotFoundError.at(path, "holds no mod of Oni to lay over the game")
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
    """Return the `Oni.exe` beside an install's data folder, which has the codes' colours."""
    with naming(data_folder):
        data_folder = data_folder.resolve()
    is_install = data_folder.name.lower() == _DATA_FOLDER.lower()
    return find_in(data_folder.parent, "Oni.exe") if is_install else None
