"""Which of a file's texts were saved as Windows-1252 where the game reads Mac Roman."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from oni.container.instance import Instance
from oni.encoding.code_pages import MAC_ROMAN
from oni.encoding.detection import is_likely_utf8, stray_utf8
from oni.encoding.oddity import ABSURD, USUAL, oddities
from oni.encoding.releases import RELEASES
from oni.texts.text import OniText
from oni.typeset.layout import stretches

_EUROPE = RELEASES["europe"]
_FIRST_SMALL_ACCENT = 0xDF  # of Windows-1252
_BYTES_EXAMINED = 2048  # more than any box shows


class _Reading(NamedTuple):
    text: OniText
    score: int  # above 0 if it reads better as Windows-1252, below if as Mac Roman
    is_sure: bool  # it is Windows-1252, whatever the texts around it are
    offset: int  # of the byte that is the strongest evidence


def windows_texts(texts: Iterable[OniText]) -> Iterator[tuple[OniText, int]]:
    """Yield each Windows-1252 text of one file, with the offset of a byte that shows it.

    A text that could be in either encoding follows the majority of its table or document. It also
    counts as Windows-1252 if some text in the file reads better so, and none reads better as Mac
    Roman.
    """
    owners: dict[Instance, list[_Reading]] = {}
    for reading in filter(None, map(_read, texts)):
        owners.setdefault(reading.text.owner, []).append(reading)
    scores = [reading.score for readings in owners.values() for reading in readings]
    file_is_windows = any(scores) and min(scores) >= 0
    for readings in owners.values():
        votes = sum((reading.score > 0) - (reading.score < 0) for reading in readings)
        is_windows = votes > 0 or file_is_windows
        for text, score, is_sure, offset in readings:
            if is_sure or (is_windows and score > -ABSURD):
                yield text, offset


def _read(text: OniText) -> _Reading | None:
    """Return how a text reads in the two encodings, or None if it reads alike or is UTF-8."""
    if text.data.isascii() or is_likely_utf8(text.data) or stray_utf8(text.data, _EUROPE):
        return None
    parts = stretches(text.data[:_BYTES_EXAMINED], _EUROPE)
    drawn = [each for stretch in parts for each in stretch.characters]
    data = bytes(each.code for each in drawn)
    mac, windows = MAC_ROMAN.decode(data), data.decode("cp1252", "replace")
    as_mac, as_windows = oddities(mac), oddities(windows)
    scores = {at: as_mac[at] - as_windows[at] for at in as_mac if mac[at] != windows[at]}
    if not scores:
        return None
    score, best = sum(scores.values()), max(scores, key=scores.__getitem__)
    has_pasted_word = any(
        data[at] >= _FIRST_SMALL_ACCENT and (as_mac[at], as_windows[at]) == (ABSURD, USUAL)
        for at in scores
    )
    return _Reading(text, score, score >= ABSURD or has_pasted_word, drawn[best].offset)
