"""What may change the player's texts, but cannot be compared."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oni.errors import OniError
from oni.source.layers import OtherFile, Role
from oni.source.oni import OniSource
from oni.source.other_files import bears_on_text
from oni.source.packages import Platform, placement
from oni.ta.install import TaSource
from oni.templates import TEMPLATES

_REASONS = {
    Role.PATCH: "patches are not applied",
    Role.PLAIN: "the installer copies it as it is, and it is not read",
    Role.TRANSLATION: "this PO is not applied; open it by itself",
}


class Uncompared(NamedTuple):
    """A file whose effect on the texts is not among the changes."""

    location: Path
    reason: str
    platform: Platform | None = None  # if only one platform gets the file

    def described(self, *, by_name: bool = False) -> str:
        """Return a line for the user. `by_name` leaves out the file's folders."""
        where = f" on {self.platform.title_in_prose}" if self.platform else ""
        file = self.location.name if by_name else self.location
        return f"not compared{where}: {file}: {self.reason}"


def uncompared_in_oni(a: OniSource | None, b: OniSource | None) -> Iterator[Uncompared]:
    """Yield the unread files that the sides do not share, and the drafts that lost entries."""
    olds, news = _unread(a), _unread(b)
    for own, others in (olds, news), (news, olds):
        for place, files in own.items():
            if not _are_identical(files, others.get(place, [])):
                for file in files:
                    reason = _REASONS.get(file.role, "files of this kind are not read")
                    yield Uncompared(file.entry.location, reason)
    for source in filter(None, (a, b)):
        drafts = Counter(entry.location for entry, _ in source.encode_problems())
        for location, count in drafts.items():
            yield Uncompared(
                location, f"{count:,} of its texts cannot be stored as written, or do not apply"
            )


def _unread(source: OniSource | None) -> dict[Hashable, list[OtherFile]]:
    """Return the files that bear on text and are not read, by where they go in the game."""
    found: dict[Hashable, list[OtherFile]] = {}
    if source is None:
        return found
    for file in source.plan.other_files:
        others = source.other_files
        is_unread = file.role is not Role.SCRIPT and bears_on_text(file)
        if is_unread and others.is_for_platform(file) and not others.hider(file):
            prefix = f"{file.package.name}/" if file.package else ""
            placed = placement(file.entry.label.removeprefix(prefix))
            found.setdefault((placed.section, file.level, placed.rest), []).append(file)
    return found


def _are_identical(olds: Sequence[OtherFile], news: Sequence[OtherFile]) -> bool:
    with suppress(OniError):  # what cannot be read is not known to be the same
        return len(olds) == len(news) and all(
            old.entry == new.entry or old.read() == new.read()
            for old, new in zip(olds, news, strict=True)
        )
    return False


def uncompared_in_ta(a: TaSource | None, b: TaSource | None) -> list[Uncompared]:
    """Return the archive that is read only because it was opened alone, unless both sides are."""
    skipped = []
    for source in (each for each in (a, b) if each and not each.is_one_file):
        with suppress(OniError):  # it is named where it is read
            alone = (archive for archive in source.archives if archive.path == source.path)
            reasons = filter(None, map(source.over_game.why_skipped, alone))
            skipped += [Uncompared(source.path, f"read as if loaded, but {x}") for x in reasons]
    return skipped if len(skipped) == 1 else []


def unread_tags(*sources: OniSource | None) -> list[str]:
    """Return the tags of the loose files that hold no text or font, and so are not read."""
    tags = {file.claimed_tag for source in sources if source for file in source.loose}
    return sorted(tag for tag in tags if tag and tag not in TEMPLATES)
