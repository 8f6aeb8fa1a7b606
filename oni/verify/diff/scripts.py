"""The scripts that the player gets from a source, by their folders and names."""

from collections.abc import Hashable

from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.verify.diff.lines import LoadedScript
from oni.verify.diff.pairs import Held, Pair


def scripts_in(source: OniSource) -> dict[Hashable, Held]:
    """Return those that run, and those that would if their level were at hand."""
    scripts = source.scripts
    found: dict[Hashable, Held] = {}
    for script in scripts.chosen:
        entry, levels = script.file.entry, tuple(sorted(scripts.levels_of(script)))
        if levels or not scripts.is_idle(script):
            # A working folder's name means nothing, so there the path within the source counts.
            is_placed = levels or script.is_global or script.is_installed
            place = f"{script.folder}/{entry.name}" if is_placed else entry.label
            found[place.lower()] = _held(script, levels)
    return found


def script_pair(a: OniSource, b: OniSource) -> Pair:
    """Return two single scripts as a pair, wherever they lie and whatever they are called."""
    old, new = (_held(each.scripts.by_file[each.other_files.listed[0]]) for each in (a, b))
    return Pair(None, old, new)


def _held(script: Script, levels: tuple[int, ...] = ()) -> Held:
    file = script.file
    return Held(LoadedScript(script, levels), file.is_listed, file.entry.location, levels)
