"""Rules that hold one of a mod's instances against the game's own."""

from collections.abc import Iterator
from typing import NamedTuple

from oni import templates
from oni.container.instance import Instance
from oni.release import Release
from oni.source.oni import OniSource
from oni.templates.subtitles import Subtitles
from oni.texts import OniText, texts_of
from oni.typeset.layout import CODE_NAMES, stretches
from oni.verify.lint.rules import WARNING, Fault, Rules

NUMBERED_TAGS = "WMDD", "IPge", "OPge"


class Replacement(NamedTuple):
    instance: Instance
    twin: Instance | None  # the game's of that name
    source: OniSource
    release: Release


RULES = Rules[Replacement]()


@RULES.rule("dropped-key", WARNING)
def dropped_key(new: Replacement) -> Iterator[Fault]:
    if new.twin and new.instance.tag == Subtitles.TAG:
        kept = {entry.key.upper() for entry in new.instance.read(Subtitles).entries}
        old = new.twin.read(Subtitles)
        for key, _, part in old.entries:
            if key and key.upper() not in kept and part not in old.hidden:
                message = f"lacks the game's key '{new.release.encoding.show(key)}'"
                yield Fault(f"{message}, and a table replaces the game's whole; add that line")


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
