"""Linting after a save: only the saved files and their kin, where nothing else rests on them."""

import os
from collections.abc import Iterator, Set
from contextlib import suppress
from typing import NamedTuple

from oni.base.address import level_prefix, segment
from oni.base.progress import Progress
from oni.base.trees import Entry
from oni.container.loose import OniFile
from oni.encoding.detection import is_legacy
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.opening import Source
from oni.source.layers import Role
from oni.source.oni import OniSource
from oni.templates import TEMPLATES
from oni.templates.pictures import Texture
from oni.texts import all_texts
from oni.translation.added_glyphs import ExtendedFamily
from oni.translation.applying import Translated
from oni.translation.drafting import translation_of
from oni.typeset.panels import OWNER_TAGS
from oni.verify.lint import Finding, Part, Report, lint
from oni.verify.lint.draft_rules import SLIP_RULES
from oni.verify.lint.encoding_rules import WRONG_RELEASE

_LEAF_TAGS = "SUBT", "IGHH", *OWNER_TAGS  # no other instance's verdict rests on one of these
_NUMBERED_TAGS = "IPge", "OPge"  # but one of these may take another's number
_ASKED_FOR_TAGS = "SUBT", "OPge"  # and a script may ask for a part of these
_ASKING_TAGS = "ONLV", "ONGS", "BINA"
_RULES_OF_THE_WHOLE = WRONG_RELEASE, "too-many-pages"

Size = tuple[int, int] | None


class Verdict(NamedTuple):
    """A source's report, with what is needed to bring it up to date."""

    source: Source
    release: Release
    report: Report
    pictures: dict[str, Size]  # by name, those that some text was measured beside

    @classmethod
    def of(cls, source: Source, release: Release, progress: Progress | None = None) -> "Verdict":
        return cls(source, release, lint(source, release, (), progress), _pictures_used(source))

    def after(self, saved: Set[str], source: Source, progress: Progress | None = None) -> "Verdict":
        """For the same files, opened anew. `saved` has the absolute paths of those that differ."""
        if source.oni and self.source.oni and not source.ta:
            part = self._part(saved, self.source.oni, source.oni)
            if part and (report := self._updated(source.oni, part, progress)):
                return Verdict(source, self.release, report, self.pictures | _pictures_used(source))
        return Verdict.of(source, self.release, progress)

    def _part(self, saved: Set[str], old: OniSource, new: OniSource) -> Part | None:
        """None if anything may have changed."""
        if _shape(old) != _shape(new) or _rests_on_the_whole(self.report):
            return None
        names = set(map(os.path.basename, saved))

        def is_saved(entry: Entry) -> bool:
            return entry.name in names and os.path.abspath(entry.on_disk) in saved

        files = [file for file in new.loose if is_saved(file.entry)]
        other_files = [
            other_file for other_file in new.other_files.listed if is_saved(other_file.entry)
        ]
        entries = *(file.entry for file in files), *(other_file.entry for other_file in other_files)
        known = {os.path.abspath(entry.on_disk) for entry in entries}
        if known != saved or any(x.role not in (Role.SCRIPT, Role.APPLIED) for x in other_files):
            return None
        own = [x for x in files if not isinstance(x, Translated | ExtendedFamily)]
        if not all(self._stands_alone(file, new) for file in own):
            return None
        tags = {file.claimed_tag for file in own}
        kin = [x for x in new.loose if x.claimed_tag in tags] if tags & {*_NUMBERED_TAGS} else []
        kin += self._retranslated(old, new)
        stems = {stem for file in (*own, *kin) for stem in (file.stem, file.stem[4:])}
        has_scripts = any(x.role is Role.SCRIPT for x in other_files) or bool(
            tags & {*_ASKED_FOR_TAGS}
        )
        return Part({x.entry.label for x in new.loose if x.stem in stems}, has_scripts)

    def _stands_alone(self, file: OniFile, source: OniSource) -> bool:
        tag = file.claimed_tag
        if tag is None or tag in _ASKING_TAGS or file.name != file.stem:
            return False
        if tag == Texture.TAG:
            # With two copies, the size at hand may not be that of the one that was saved.
            is_sole = len(source.stack.loose_copies(file.name)) == 1 and not source.has_platforms
            if not is_sole or file.name not in self.pictures:
                return is_sole
            size = self.pictures[file.name]
            return size is not None and size == _size(source, file.name)
        return tag in _LEAF_TAGS or tag not in TEMPLATES

    def _retranslated(self, old: OniSource, new: OniSource) -> Iterator[OniFile]:
        """All of them after an error, since that does not say which of the PO's parts it is in."""
        for before, now in zip(old.loose, new.loose, strict=True) if translation_of(new) else ():
            if isinstance(before, Translated) and isinstance(now, Translated):
                yield from [now] if self.report.errors or now.differs_from(before) else ()

    def _moved(self, source: OniSource) -> list[Finding]:
        """The earlier findings, at the lines that a PO's entries are on now, less its slips."""
        before, now = self.source.oni and translation_of(self.source.oni), translation_of(source)
        if not (before and now):
            return self.report.findings
        lines, po = now.lines_since(before), now.entry.label
        return [
            each._replace(line=lines.get(each.line)) if each.file == po else each
            for each in self.report.findings
            if each.file != po or each.rule not in SLIP_RULES
        ]

    def _updated(self, source: OniSource, part: Part, progress: Progress | None) -> Report | None:
        files = [file for file in source.loose if file.entry.label in part.labels]
        texts = () if self.release.stated else all_texts(files, [])
        report = lint(source, self.release, (), progress, part)
        if _rests_on_the_whole(report) or any(is_legacy(text.data) for text in texts):
            return None
        scripts = [x for x in source.plan.other_files if x.role is Role.SCRIPT and part.has_scripts]
        other_files = [x for x in source.other_files.listed if x.role is not Role.SCRIPT] + scripts
        addresses = [address for file in files for address in _addresses(file)]
        stale = tuple(f"{at}/" for at in (*addresses, *(each.address for each in other_files)))
        paths = *(file.path for file in files), *(script.entry.location for script in scripts)
        unread = tuple(f"{path}:" for path in paths)
        old = self.report
        report.findings += (x for x in self._moved(source) if not f"{x.address}/".startswith(stale))
        report.errors += (
            error
            for error in old.errors
            if not str(error).startswith(unread)
            and all(error.args != x.args for x in report.errors)
        )
        report.texts |= {at: x for at, x in old.texts.items() if not f"{at}/".startswith(stale)}
        report.scripts |= set() if part.has_scripts else old.scripts
        report.caveats |= old.caveats
        return report.in_order()


def _shape(source: OniSource) -> list[object]:
    """All that must be the same for an earlier finding to hold."""
    families = (file for file in source.loose if isinstance(file, ExtendedFamily))
    layers = source.plan.layers
    return [
        [(layer.level, [entry.label for entry in layer.entries]) for layer in layers],
        [file.stored.fetch(0, file.stored.size) for file in families],
    ]


def _rests_on_the_whole(report: Report) -> bool:
    return report.is_full or any(each.rule in _RULES_OF_THE_WHOLE for each in report.findings)


def _addresses(file: OniFile) -> tuple[str, ...]:
    own = level_prefix(file.level) + segment(file.name)
    return own, file.path_address, file.twin_address or file.path_address


def _size(source: OniSource, name: str) -> Size:
    with suppress(OniError):
        if found := source.find_anywhere(name):
            texture = found.read(Texture)
            texture.require_readable()
            return texture.width, texture.height
    return None


def _pictures_used(source: Source) -> dict[str, Size]:
    if (oni := source.oni) is None:
        return {}
    names = set(oni.stack.asked_for)  # a copy, since the screen may be asking for more
    return {name: _size(oni, name) for name in names if name.startswith(Texture.TAG)}
