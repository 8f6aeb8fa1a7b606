"""What one source changes in another, matched by name and position and never by index."""

from oni.verify.diff.changes import Change, ChangeKind, shown
from oni.verify.diff.engine import diff
from oni.verify.diff.facts import NamedFont
from oni.verify.diff.result import Diff
from oni.verify.diff.uncompared import Uncompared

__all__ = ["Change", "ChangeKind", "Diff", "NamedFont", "Uncompared", "diff", "shown"]
