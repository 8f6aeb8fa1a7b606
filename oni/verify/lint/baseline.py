"""The baseline: the findings that the game has without the mod, to tell which ones are new."""

from contextlib import suppress
from functools import lru_cache

from oni.base.address import is_under
from oni.base.dependencies import recording
from oni.container.instance import Container, Instance
from oni.drafts.moves import Moves
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.source.oni import OniSource
from oni.templates.fonts import Family, StoredFont
from oni.texts import texts_of
from oni.verify.lint.context import PlatformView
from oni.verify.lint.findings import Finding
from oni.verify.lint.judging import FileJudge, Premises
from oni.verify.lint.steps import Likeness

_Key = tuple[str, str | None, str]  # a rule, an instance's name, and a part of that instance
_FONT_TAGS = Family.TAG, StoredFont.TAG


class Baseline:
    """The game's own findings, worked out a file at a time and only where they are asked for."""

    def __init__(self, game: OniSource, release: Release) -> None:
        # The release counts as stated, or one file with many high bytes would pass for another's.
        self._view = PlatformView(game, release._replace(stated=True))
        self._findings: dict[tuple[Container, bool], dict[_Key, list[Finding]]] = {}
        self._texts_of = lru_cache(maxsize=2)(_parts_and_texts)  # an instance and its original

    def likeness(self, finding: Finding, file: Container, moves: Moves) -> Likeness:
        """Return how a finding in this file relates to the game's at the same place."""
        name = finding.location.name
        with suppress(OniError):  # what cannot be compared is not excused
            own = file.named(name) if name and not finding.is_unchecked else None
            if own and (original := self._view.source.find(name or "", file.level)):
                key = finding.rule, name, (part := moves.origin_of(finding.location.part))
                if olds := self._findings_in_file_of(original).get(key):
                    return self._compare(finding, olds, own, original, part)
        return Likeness.NEW

    def _compare(
        self, new: Finding, olds: list[Finding], own: Instance, original: Instance, old_part: str
    ) -> Likeness:
        # A finding with no span is about no particular bytes, so its words say all about it.
        if any(not old.span and old.problem == new.problem for old in olds):
            return Likeness.SAME
        texts = self._texts_under(own, new.location.part)
        is_unchanged = texts and texts == self._texts_under(original, old_part)
        if is_unchanged and any(x.span == new.span and x.amount >= new.amount for x in olds):
            return Likeness.SAME
        is_no_worse = any(old.amount >= new.amount > 0 for old in olds)
        return Likeness.NO_WORSE if is_no_worse else Likeness.NEW

    def _findings_in_file_of(self, original: Instance) -> dict[_Key, list[Finding]]:
        """Return the findings of an instance's file. Fonts are slow, so they wait to be asked."""
        with_fonts = original.tag in _FONT_TAGS
        if (known := self._findings.get((original.file, with_fonts))) is None:
            judge, known = FileJudge(self._view, original.file, Premises()), {}
            # These lookups are recorded only to be thrown away, so that they do not count for the
            # mod's file. A change of the game drops every cached verdict anyway.
            with recording():
                judge.judge_content(lambda each: with_fonts or each.tag not in _FONT_TAGS)
            for each in judge.report.findings:
                key = each.rule, each.location.name, each.location.part
                known.setdefault(key, []).append(each)
            self._findings[original.file, with_fonts] = known
        return known

    def _texts_under(self, owner: Instance, part: str) -> list[bytes]:
        return [data for at, data in self._texts_of(owner) if not part or is_under(at, part)]


def _parts_and_texts(owner: Instance) -> list[tuple[str, bytes]]:
    return [(text.part, text.data) for text in texts_of(owner)]
