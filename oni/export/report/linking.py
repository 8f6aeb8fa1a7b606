"""Putting each of lint's findings with the text that it is about."""

from collections.abc import Iterator, Sequence

from oni.export.report.cards import Card, FontCard
from oni.verify.lint import Finding


def link_findings(
    findings: Sequence[Finding], cards: Sequence[Card], fonts: Sequence[FontCard]
) -> list[str | None]:
    """Add each finding to its passage or its card, and return for each the id of that, if any."""
    places: dict[str, tuple[str, list[Finding]]] = {x.address: (x.address, []) for x in fonts}
    for card in cards:
        owners: list[tuple[str, list[Finding]]] = [(card.address, card.problems)]
        owners += ((passage.address, passage.problems) for passage in card.passages)
        places |= {card.anchor(at): (card.anchor(at), problems) for at, problems in owners}
        for at, problems in owners if card.twin_address else ():
            places[at.replace(card.address, card.twin_address or "", 1)] = card.anchor(at), problems
    # What is wrong with a whole instance or file leads to its first card.
    firsts = {above: x.anchor(x.address) for x in reversed(cards) for above in _upwards(x.address)}
    anchors: list[str | None] = []
    for finding in findings:
        names = (x + end for x in _upwards(finding.address) for end in (f"@{finding.platform}", ""))
        if place := next(filter(None, map(places.get, names)), None):
            place[1].append(finding)
        anchors.append(place[0] if place else firsts.get(finding.address))
    return anchors


def _upwards(address: str) -> Iterator[str]:
    while address:
        yield address
        address = address.rpartition("/")[0]
