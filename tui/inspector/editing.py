"""Handing a file to the user's own editor, in the same terminal."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from oni.errors import NotFoundError, OniError
from oni.query.editable import EditablePlace, editable_at
from tui.inspector.model.reloading import reopened, take_reopened
from tui.inspector.model.session import Session

# Any other editor might take `+12` for the name of a new file.
_TAKE_A_LINE = {"vi", "vim", "nvim", "gvim", "view", "elvis", "nvi", "vis", "kak", "hx", "helix"}
_TAKE_A_LINE |= {"nano", "pico", "micro", "joe", "jed", "ne", "mcedit", "gedit", "editor"}
_TAKE_A_LINE |= {"emacs", "emacsclient", "mg", "zile"}


def edit_selection(app: App[Any], session: Session, address: str) -> None:
    """Edit the file of the selected problem or else of an address, and show what was saved."""
    finding = session.state.shown.finding
    if finding and finding.line_address == session.state.shown.address:
        place = editable_at(session.source, finding.address, finding.file, finding.line)
    elif address:
        place = editable_at(session.source, address)
    else:
        raise NotFoundError("select a text or a problem first")
    command = editor_command(place)
    try:
        _run_editor(app, command)
    finally:
        request = session.state.request
        take_reopened(session, request, reopened(request, session.sources))


def editor_command(place: EditablePlace) -> list[str]:
    """Return the arguments that open a place in `$VISUAL` or `$EDITOR`. No shell reads them."""
    for variable in "VISUAL", "EDITOR":
        try:
            words = shlex.split(os.environ.get(variable, ""), posix=os.name != "nt")
        except ValueError as error:
            raise OniError(f"{variable} cannot be read: {str(error).lower()}") from None
        if words:
            program = words[0].strip('"')  # on Windows, the quotes are left on
            has_line = place.line and Path(program).stem.lower() in _TAKE_A_LINE
            line = [f"+{place.line}"] if has_line else []
            return [program, *words[1:], *line, str(place.path.absolute())]
    raise NotFoundError("no editor is set; set VISUAL or EDITOR, as in EDITOR=nano")


def _run_editor(app: App[Any], command: list[str]) -> None:
    """Give the terminal to an editor until it ends."""
    failure = None
    try:
        with app.suspend():  # which would not resume after an exception
            try:
                if status := subprocess.run(command, check=False).returncode:
                    failure = f"{command[0]} ended with status {status}"
            except OSError as error:
                failure = f"{command[0]} cannot be started: {(error.strerror or '').lower()}"
            except KeyboardInterrupt:
                failure = f"{command[0]} was interrupted"
    except SuspendNotSupported:
        failure = "this terminal cannot be handed to an editor"
    if failure:
        raise OniError(failure)
