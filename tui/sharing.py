"""Taking the selection out of the inspector: to the clipboard, or to a file."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from oni.errors import NotFoundError, OniError
from oni.export.save import refuse_game_files, save
from tui.prompts import Ask, Choose
from tui.views.base import Export, Host, View


def copy(host: Host, view: View, clipboard: Callable[[str], object]) -> None:
    def put(label: str, value: str) -> None:
        clipboard(value)
        host.say(
            f"sent the {label} to the clipboard: {value.splitlines()[0][:200] if value else ''}"
        )

    if not (copies := view.copies()):
        raise NotFoundError("nothing is selected to copy")
    host.prompt = Choose(
        host, "Copy", {label: partial(put, label, value) for label, value in copies.items()}
    )


def export(host: Host, view: View) -> None:
    exports = view.exports()
    if copies := view.copies():
        lines = "".join(f"{label}: {value}\n" for label, value in copies.items())
        exports.append(Export("notes", ".txt", partial(lines.encode, errors="backslashreplace")))
    if not exports:
        raise NotFoundError("nothing is selected to export")
    choices = {
        f"{each.label} {each.suffix}": partial(_ask_name, host, view, each) for each in exports
    }
    host.prompt = Choose(host, "Export", dict(choices))


def file_stem(name: str) -> str:
    """A name from game data as one harmless part of a file's name."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:80] or "oniscope"


def _ask_name(host: Host, view: View, what: Export) -> None:
    stem = file_stem(what.stem or f"{view.address or view.title} {what.label}")
    host.prompt = Ask(host, "Save as", partial(_confirm, host, what), stem + what.suffix)


def _confirm(host: Host, what: Export, name: str) -> None:
    if not name.strip() or "\0" in name:
        raise NotFoundError("that is no file name")
    path = Path(os.path.expanduser(name))
    path = path if path.suffix or not path.name else path.with_suffix(what.suffix)
    if path.suffix.lower() in {".png", ".bdf", ".txt"} - {what.suffix}:
        raise OniError.at(path, f"the {what.label} is written as {what.suffix}; name it so")
    refuse_game_files(path, host.session.sources)
    data = what.data()
    note = what.note() if callable(what.note) else what.note

    def write(*, replace: bool) -> None:
        save(path, data, host.session.sources, replace=replace)
        host.say("; ".join(filter(None, [f"wrote {path}", note])))

    if os.path.lexists(path):
        yes = partial(write, replace=True)
        host.prompt = Choose(host, f"{path} exists. Replace it?", {"no": lambda: None, "yes": yes})
    else:
        write(replace=False)
