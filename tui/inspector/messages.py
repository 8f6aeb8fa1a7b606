"""What views and docks ask of the screen, of which they know nothing else."""

from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.message import Message
from textual.notifications import SeverityLevel

from oni.encoding.code_pages import printable
from oni.errors import OniError
from tui.inspector.model.session import Selection
from tui.remedies import with_keys


@dataclass
class Go(Message):
    """Jump there, so that Backspace comes back."""

    selection: Selection


@dataclass
class Preview(Message):
    """Show something while a list keeps the focus."""

    subject: object  # a selection, or whatever else has a view


class Changed(Message):
    """A view has moved its cursor, or something that everything shows has changed."""


class EnterView(Message):
    """Give the view the focus."""


def tell(app: App[Any], news: str | OniError) -> None:
    """In a toast, which the next key takes away."""
    severity: SeverityLevel = "error" if isinstance(news, OniError) else "information"
    app.notify(printable(with_keys(str(news))), severity=severity, markup=False)
