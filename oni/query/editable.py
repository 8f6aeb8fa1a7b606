"""The file and the line in which people edit what an address names."""

from pathlib import Path
from typing import NamedTuple

from oni.base.trees import Entry, Folder
from oni.container.instance import Container, Instance
from oni.errors import OniError, UnsupportedError
from oni.opening import Source
from oni.query.locate import nearest, target_at
from oni.scripts.reader import is_binary
from oni.source.layers import OtherFile, Role
from oni.ta.file import TaFile
from oni.texts import OniText, texts_of


class EditablePlace(NamedTuple):
    """A text file on disk, and a line in it if one is known."""

    path: Path
    line: int | None = None


def editable_at(
    source: Source, address: str, file_label: str | None = None, line: int | None = None
) -> EditablePlace:
    """Return where an address was typed. Raise if that is a binary file, or is in an archive.

    A finding may give the label of the file and the line, which then count.
    """
    oni = source.oni
    for other_file in oni.plan.other_files if oni else ():
        if other_file.entry.label == file_label:
            return _in_other_file(other_file, line)
    for file in oni.files if oni else ():
        if file.path_address == address and file.KIND.is_handwritten:
            return _in_container(file, line)  # even if it cannot be read
    if file_label and source.ta and (not oni or source.ta.may_hold(file_label)):
        return _in_ta_file(source.ta.locate(file_label)[0], line)
    target = target_at(source, nearest(source, address))
    line = line or target.line or (target.text.line if target.text else None)
    match target.owner:
        case OtherFile() as other_file:
            return _in_other_file(other_file, line)
        case TaFile() as copy:
            return _in_ta_file(copy, line)
        case Instance() as instance:
            part = target.text.part if isinstance(target.text, OniText) else ""
            if (typed := instance.file.typed_at(part)) and (
                typed.line or typed.entry_part is not None
            ):
                return _on_disk(typed.entry, typed.line or line or _first_line(instance))
            return _in_container(instance.file, line or _first_line(instance))


def _first_line(instance: Instance) -> int | None:
    return min((text.line for text in texts_of(instance, []) if text.line), default=None)


def _in_container(file: Container, line: int | None) -> EditablePlace:
    if not file.KIND.is_draft:
        raise _binary(file.entry.name, "edit its texts as a PO file, which the command text writes")
    return _on_disk(file.entry, line)


def _in_other_file(file: OtherFile, line: int | None) -> EditablePlace:
    # A PO may be UTF-16, which looks binary.
    if file.role not in (Role.APPLIED, Role.TRANSLATION) and is_binary(file.read()):
        raise _binary(file.entry.name)
    return _on_disk(file.entry, line)


def _in_ta_file(file: TaFile, line: int | None) -> EditablePlace:
    if file.is_packed:
        raise _archived(file.path, Path(file.on_disk).name)
    if file.is_font:
        raise _binary(file.path, "edit its glyphs as pictures, with fnt dump and fnt build")
    return EditablePlace(Path(file.place), line)


def _on_disk(entry: Entry, line: int | None) -> EditablePlace:
    if not isinstance(entry.tree, Folder):
        raise _archived(entry.name, Path(entry.on_disk).name)
    return EditablePlace(Path(entry.on_disk), line)


def _binary(name: str, advice: str = "") -> OniError:
    return UnsupportedError("; ".join(filter(None, [f"{name} is a binary file", advice])))


def _archived(name: str, archive: str) -> OniError:
    return UnsupportedError(f"{name} is in the archive {archive}; unpack it to edit it")
