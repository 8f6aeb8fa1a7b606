"""Pairing a mod's texts with the game's, so that a PO can carry its translation on."""

from collections.abc import Iterator
from typing import NamedTuple

from oni.container.instance import Instance
from oni.drafts.moves import Moves
from oni.encoding.releases import Release
from oni.errors import collecting
from oni.source.oni import OniSource
from oni.texts import OniText, texts_of
from oni.translation.originals import Originals


class TextPair(NamedTuple):
    """An original, with any translation that a mod has of it."""

    original: OniText
    translation: str = ""
    is_unsure: bool = False  # strings were added or removed, so it may belong to another


def pairs_in(played: Originals, game: Originals, release: Release) -> list[TextPair]:
    """Return the game's texts with the mod's versions of them, and then the mod's new texts."""
    source, pairs, paired = played.source, [], set[str]()
    by_owner: dict[Instance, list[OniText]] = {}
    for text in game.texts.values():
        by_owner.setdefault(text.owner, []).append(text)
    for owner, originals in by_owner.items():
        found = list(map(TextPair, originals))
        with collecting(played.errors):
            own = source.find(owner.name or "", owner.file.level)
            if own and source.is_mod(own.file):
                found = list(_of_one_owner(originals, own, source, release, paired))
        pairs += found
    own_texts = (text for text in played.texts.values() if source.is_mod(text.owner.file))
    new = (x for x in own_texts if x.address not in paired and x.address not in game.texts)
    return [*pairs, *map(TextPair, new)]


def _of_one_owner(
    originals: list[OniText], own: Instance, source: OniSource, release: Release, paired: set[str]
) -> Iterator[TextPair]:
    """Yield a pair for each original, and add to `paired` the addresses of the mod's texts."""
    moves, texts = source.stack.moves_in(own.file), texts_of(own)
    by_origin: dict[str, list[OniText]] = {}
    for text in texts:
        by_origin.setdefault(moves.origin_of(text.part), []).append(text)
    shifted = _shifted_parts(texts_of(originals[0].owner), texts, moves)
    for original in originals:
        versions = by_origin.get(original.part, [])
        paired.update(text.address for text in versions)
        translation = moves.texts.get(original.part, "")
        if not translation and versions and versions[0].data != original.data:
            translation = release.encoding.show_for_people(versions[0].data)
        yield TextPair(original, translation, bool(translation) and original.part in shifted)


def _shifted_parts(originals: list[OniText], texts: list[OniText], moves: Moves) -> set[str]:
    """Return the strings at or after the first part of a page that has grown or shrunk.

    Unless `build` has noted the moves, their positions may no longer be those of the originals.
    """
    old, new = ([x.position for x in each if x.position] for each in (originals, texts))
    if moves.origins or not (different := set(old) ^ set(new)):
        return set()
    has_other_pages = {each.page for each in old} != {each.page for each in new}
    first, parts = min(different).page, {each[:2] for each in different}
    return {
        text.part
        for text in originals
        if (at := text.position) and (at[:2] in parts or (has_other_pages and at.page >= first))
    }
