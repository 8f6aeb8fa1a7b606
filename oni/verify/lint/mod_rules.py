"""Rules that hold one of a mod's instances against the game's own."""

from collections.abc import Iterator
from typing import NamedTuple

from oni import templates
from oni.container.instance import Instance
from oni.encoding.releases import Release
from oni.query.references.index import ReferenceSite
from oni.scripts.commands import ReferenceKind
from oni.source.oni import OniSource
from oni.source.scripts import Script
from oni.templates.subtitles import Subtitles
from oni.texts import OniText, texts_of
from oni.typeset.layout import CODE_NAMES, stretches
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.script_rules import MISSING_TEXT, losers

NUMBERED_TAGS = "WMDD", "IPge", "OPge"


class Replacement(NamedTuple):
    instance: Instance
    twin: Instance | None  # the game's of that name
    source: OniSource
    release: Release


RULES = Rules[Replacement]()


def _dropped(new: Replacement) -> Iterator[tuple[str, list[ReferenceSite]]]:
    """Each of the game's keys that a table lacks, with who now asks for it in vain."""
    if new.twin and new.source.base and new.instance.tag == Subtitles.TAG:
        kept = {entry.key.upper() for entry in new.instance.read(Subtitles).entries}
        old = new.twin.read(Subtitles)
        gone = [x for x in old.entries if x.key and x.key.upper() not in kept]
        lost = losers(new.source, new.source.base) if gone else {}
        for key, _, part in gone:
            if part not in old.hidden:
                yield new.release.encoding.show(key), lost.get(f"{new.twin.address}/{part}", [])


@RULES.rule("dropped-key", WARNING)
def dropped_key(new: Replacement) -> Iterator[Fault]:
    for key, sites in _dropped(new):
        if not sites:
            message = f"lacks the game's key '{key}'"
            yield Fault(f"{message}, and a table replaces the game's whole; add that line")


@RULES.rule(MISSING_TEXT, ERROR)
def dropped_but_asked_for(new: Replacement) -> Iterator[Fault]:
    for key, sites in _dropped(new):
        if places := list(dict.fromkeys(x.where for x in sites if not _is_reported_at_its_line(x))):
            more = f" and {len(places) - 1:,} more" if places[1:] else ""
            message = f"lacks the game's key '{key}', which is asked for by {places[0]}{more}"
            yield Fault(f"{message}; add that line")


def _is_reported_at_its_line(site: ReferenceSite) -> bool:
    is_listed = isinstance(site.referrer, Script) and site.referrer.other_file.is_listed
    return is_listed and site.reference.kind is ReferenceKind.MESSAGE


@RULES.rule("lost-colour", WARNING)
def lost_colour(new: Replacement) -> Iterator[Fault]:
    if new.twin is None:
        return

    def by_part(owner: Instance) -> dict[str, OniText]:
        start = len(owner.address)
        return {text.address[start:].lower(): text for text in texts_of(owner) if text.place}

    def colours(text: OniText) -> set[str]:
        return {code for _, code in stretches(text.data, new.release) if code}

    own = by_part(new.instance)
    for part, old in by_part(new.twin).items():
        if b"[" in old.data and (text := own.get(part)) and (lost := colours(old) - colours(text)):
            # A page's words may have moved to another of its strings.
            lost.difference_update(
                *(colours(x) for x in own.values() if x.page and x.page is text.page)
            )
            for code in sorted(lost):
                message = f"the game's text has words in {CODE_NAMES[code]}, and this has none"
                mend = f"write [{code}.words] round them"
                yield Fault(f"{message}; {mend}", address=text.address, line=text.line)


@RULES.rule("never-read", WARNING)
def number_taken(new: Replacement) -> Iterator[Fault]:
    instance = new.instance
    if instance.tag not in NUMBERED_TAGS or (own := templates.read(instance)) is None:
        return
    for other in new.source.in_use(instance.tag):
        if other == instance:
            return
        is_loaded_too = (
            other.file.level in (None, 0, instance.file.level) or instance.file.level is None
        )
        if is_loaded_too and other.read(type(own)).number_asked_for == own.number_asked_for:
            message = f"the game takes the first {instance.tag} numbered {own.number_asked_for}"
            mend = f"name this one {other.name} to replace it, or give it another number"
            yield Fault(f"{message}, which is {other.address}; {mend}")
            return
