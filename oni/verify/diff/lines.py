"""The lines in which two scripts differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from oni.base import limits
from oni.source.scripts import Script
from oni.verify.diff.changes import LINE, Change, ChangeKind

# Aligning can take cubic time, so more lines than these are compared by their positions.
_MOST_ALIGNED = 2_000


class LoadedScript(NamedTuple):
    """A script, with the levels that run it."""

    script: Script
    levels: tuple[int, ...] = ()

    @property
    def address(self) -> str:
        return self.script.address


def script_changes(a: LoadedScript, b: LoadedScript) -> Iterator[Change]:
    """Yield a change for each line that differs, and one if other levels run the script."""
    if a.levels != b.levels:
        levels = (", ".join(map(str, each.levels)) or "none" for each in (a, b))
        yield Change(ChangeKind.CHANGED, b.address, "levels", next(levels), next(levels), a.address)
    if _stored(a.script) == _stored(b.script):  # most are, and parsing them is slow
        return
    olds, news = a.script.code.lines, b.script.code.lines
    for old, new in _aligned(olds, news):
        before, in_a = (None, None) if old is None else (olds[old], f"{a.address}/{old + 1}")
        after, in_b = (None, None) if new is None else (news[new], f"{b.address}/{new + 1}")
        if before != after:
            kind = ChangeKind.between(before, after)
            yield Change(kind, in_b or in_a or "", LINE, before, after, in_b and in_a)


def _stored(script: Script) -> bytes:
    return script.file.entry.open().whole(limits.SCRIPT_BYTES)


def _aligned(
    olds: Sequence[bytes], news: Sequence[bytes]
) -> Iterator[tuple[int | None, int | None]]:
    """Yield the indices of lines that stand for each other, between the common start and end."""
    start = _common_length(olds, news)
    end = _common_length(olds[start:][::-1], news[start:][::-1])
    in_a, in_b = range(start, len(olds) - end), range(start, len(news) - end)
    if max(len(in_a), len(in_b)) > _MOST_ALIGNED:
        yield from zip_longest(in_a, in_b)
        return
    matcher = SequenceMatcher(None, olds[start : in_a.stop], news[start : in_b.stop])
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from zip_longest(in_a[old_start:old_end], in_b[new_start:new_end])


def _common_length(olds: Sequence[bytes], news: Sequence[bytes]) -> int:
    pairs = enumerate(zip(olds, news, strict=False))
    return next((at for at, (old, new) in pairs if old != new), min(len(olds), len(news)))
