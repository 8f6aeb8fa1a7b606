"""Taking the selection out of the inspector: to the clipboard, or to a file."""

import asyncio
import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from oni.errors import NotFoundError, OniError
from oni.export.save import refuse_game_files, save
from oni.opening import Source
from tui.inspector.model import completion
from tui.inspector.model.exports import Export, Exportable
from tui.inspector.model.session import Session
from tui.inspector.screens.prompts import Choose, Question


def _values(subject: Exportable, in_sight: dict[str, str]) -> dict[str, str]:
    """Return what can be copied. The first hash is labelled so that its letter is always `h`."""
    hashes = [(name, value) for name, value in (subject.hashes() | in_sight).items() if value]
    named = {f"{name} hash" if at else f"hash ({name})": x for at, (name, x) in enumerate(hashes)}
    return {label: value for label, value in subject.copies().items() if value} | named


def copy_prompt(
    app: App[Any], session: Session, subject: Exportable, hashes: dict[str, str]
) -> Choose:
    def put(label: str) -> None:
        app.copy_to_clipboard(values[label])
        session.notify(f"sent the {label} to the clipboard: {values[label].splitlines()[0][:200]}")

    if not (values := _values(subject, hashes)):
        raise NotFoundError("nothing is selected to copy")
    return Choose("Copy", {label: partial(put, label) for label in values}, values)


def export_prompt(
    app: App[Any], session: Session, subject: Exportable, hashes: dict[str, str]
) -> Choose:
    def ask_name(what: Export) -> Question:
        name = file_stem(what.stem or f"{subject.address} {what.label}") + what.suffix
        return Question(
            "Save as", partial(_save, app, session, what), name, complete=completion.paths
        )

    exports = subject.exports()
    if values := _values(subject, hashes):
        lines = "".join(f"{label}: {value}\n" for label, value in values.items())
        exports.append(Export("notes", ".txt", partial(lines.encode, errors="backslashreplace")))
    report = partial(_report, session.source)
    exports.append(Export("report of everything", ".html", report, stem="report", is_slow=True))
    suffixes = {each.label: each.suffix for each in exports}
    return Choose("Export", {each.label: partial(ask_name, each) for each in exports}, suffixes)


def _report(source: Source) -> bytes:
    from oni.verify.lint import lint
    from oni.verify.lint.selection import without_rules
    from tui.reporting import web_page

    return web_page(source, without_rules(lint(source, source.release), source.settings.ignore))


def file_stem(name: str) -> str:
    """Return a name from game data as one harmless part of a file's name."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:80] or "oniscope"


def _save(app: App[Any], session: Session, what: Export, name: str) -> Choose | None:
    if not name.strip() or "\0" in name:
        raise NotFoundError("that is no file name")
    path = Path(os.path.expanduser(name))
    path = path if path.suffix or not path.name else path.with_suffix(what.suffix)
    if path.suffix.lower() in {".png", ".bdf", ".txt", ".json", ".html"} - {what.suffix}:
        raise OniError.at(path, f"the {what.label} is written as {what.suffix}; name it so")
    refuse_game_files(path, session.sources)
    is_taken, sources = os.path.lexists(path), session.sources

    def write_now() -> str:
        save(path, what.data(), sources, replace=is_taken)
        return "; ".join(filter(None, [f"wrote {path}", what.note()]))

    async def write_in_background() -> None:
        try:
            session.notify(await asyncio.to_thread(write_now))
        except OniError as error:
            session.notify(error)

    def write() -> None:
        session.notify(f"writing {path}" if what.is_slow else write_now())
        if what.is_slow:
            app.run_worker(write_in_background())

    if is_taken:
        return Choose(f"{path} exists. Replace it?", {"no": lambda: None, "yes": write})
    write()
    return None
