"""One difference, and how its values are put into words."""

from enum import StrEnum
from typing import NamedTuple

from oni.encoding.code_pages import Encoding
from oni.fonts.model import Glyph, code_label
from oni.source.packages import Platform

Value = str | bytes | Glyph
LINE = "line"  # the `what` of a change in a script


class ChangeKind(StrEnum):
    """What has become of something between A and B."""

    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    UNCHANGED = "unchanged"

    @classmethod
    def between(cls, old: object, new: object) -> "ChangeKind":
        """Return the kind for two things that differ. The one that is not there is None."""
        return cls.ADDED if old is None else cls.REMOVED if new is None else cls.CHANGED


class Change(NamedTuple):
    """One difference, with the value that each source has."""

    kind: ChangeKind
    address: str  # in B; in A for what was removed
    what: str
    before: Value | None
    after: Value | None
    old_address: str | None = None  # in A, if both have it
    platform: Platform | None = None  # if the other platform does not have this change

    @property
    def sides(self) -> list[tuple[str, Value]]:
        """The values that there are, each with the sign that a listing gives it."""
        before, after = self.before, self.after
        # Scripts are indented with tabs, which are worth an escape only if they are the difference.
        if self.what == LINE and _untabbed(before) != _untabbed(after):
            before, after = _untabbed(before), _untabbed(after)
        signed = [("-", before), ("+", after)]
        if self.kind is ChangeKind.UNCHANGED:
            signed = [("=", self.after)]
        return [(sign, value) for sign, value in signed if value is not None]

    @property
    def is_of_glyph(self) -> bool:
        return isinstance(self.before, Glyph) or isinstance(self.after, Glyph)

    @property
    def subject(self) -> str:
        """What has changed, with the platform if only one has the change."""
        return f"{self.what} on {self.platform.title_in_prose}" if self.platform else self.what


def _untabbed(value: Value | None) -> Value | None:
    return value.expandtabs(4) if isinstance(value, bytes) else value


def shown(value: Value | None, encoding: Encoding) -> str | None:
    """Return a value as text. Bytes are read in `encoding`."""
    if isinstance(value, Glyph):
        return describe_glyph(value)
    return encoding.show(value) if isinstance(value, bytes) else value


def describe_glyph(glyph: Glyph) -> str:
    """Return a glyph's metrics and checksum, which do not depend on where it is stored."""
    stray = glyph.stray_character
    character = "" if stray is None else f", character {code_label(stray)}"
    return f"{glyph.summary}{character}, crc32 {glyph.crc:08x}"
