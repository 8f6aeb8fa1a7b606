"""What the second source changes in the first, or one font in another."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.binding import BindingType

from oni.base.address import readable
from oni.container.instance import Instance
from oni.container.loose import OniFile
from oni.encoding.releases import code_bytes
from oni.errors import OniError
from oni.fonts.model import CLEAR, Glyph
from oni.opening import Source
from oni.query.locate import target_at
from oni.verify.diff import Change, ChangeKind, Diff, NamedFont, shown
from tui.drawing.rows import Row, muted, row
from tui.inspector.docks.base import Listing
from tui.inspector.keys import Key
from tui.inspector.model.jobs import Job
from tui.inspector.model.session import Session
from tui.inspector.model.state import Selection
from tui.inspector.views.change import SIDES, on_platform_of
from tui.remedies import with_keys
from tui.wording import some_of

_UNCOMPARED_SHOWN = 3
_INKS = {
    ChangeKind.ADDED: "good",
    ChangeKind.REMOVED: "error",
    ChangeKind.CHANGED: "warning",
    ChangeKind.UNCHANGED: "",
}


def _glyphs(change: Change) -> list[Glyph]:
    return [value for _, value in change.sides if isinstance(value, Glyph)]


def _has_ink(change: Change) -> bool:
    return any(set(line) - {CLEAR} for glyph in _glyphs(change) for line in glyph.rows())


def _address_in(source: Source, change: Change) -> str:
    """Return where the tree has a change. The other platform's file has an address of its own."""
    loading = on_platform_of(change, source)
    owner = target_at(loading, change.address).owner
    if loading.oni and loading.oni is not source.oni and isinstance(owner, Instance):
        file = owner.file
        if isinstance(file, OniFile) and loading.oni.stack.layer_of[file].platform:
            return file.twin_address + change.address.removeprefix(owner.address)
    return change.address


class Changes(Listing[Change]):
    """A list of differences, each of which leads to its place."""

    def cells(self, item: Change) -> list[Row]:
        value = shown(item.sides[-1][1], self.session.encoding) if item.sides else ""
        kind = row((item.kind, _INKS[item.kind]))
        return [
            kind,
            row(item.subject, (self._character(item), "title")),
            row((readable(item.address), "accent")),
            row(muted((value or "")[:200])),
        ]

    def _character(self, item: Change) -> str:
        glyph = next(iter(_glyphs(item)), None)
        character = self.session.encoding.show(code_bytes(glyph.code)) if glyph else ""
        return f" '{character}'" if len(character) == 1 else ""

    def preview(self) -> Selection | Change | None:
        return item if (item := self.selected) and item.sides else super().preview()

    def target(self, item: Change) -> Selection | None:
        """Return the place in the second source, or in the first if only that has it."""
        for side in reversed(range(len(self.session.sources))):
            with suppress(OniError):
                address = _address_in(self.session.sources[side], item)
                if not (side and item.kind is ChangeKind.REMOVED):
                    return self.session.selection_at(address, side)
        return None

    def copies(self) -> dict[str, str]:
        if (change := self.selected) is None:
            return {}
        encoding = self.session.encoding
        sides = {SIDES[sign]: shown(value, encoding) or "" for sign, value in change.sides}
        return {"address": change.address, **sides}


class SourceChanges(Changes):
    """The differences between the two open sources, under what could not be compared."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Key(
            "tab",
            "untranslated",
            "untranslated",
            tooltip="list the untranslated texts, or the changes",
        ),
        Key("a", "whole", "all", tooltip="also list what a mod leaves out, or not"),
    ]
    _untranslated = False

    def job(self) -> Job[Diff]:
        return self.session.results.diff()

    def items(self) -> Sequence[Change]:
        if (result := self.job().result) is None:
            return []
        return result.untranslated if self._untranslated else result.changes

    def action_untranslated(self) -> None:
        self._untranslated ^= True
        self.list.rewind()

    def action_whole(self) -> None:
        request = self.session.state.request
        self.session.update(request=request._replace(whole=not request.whole))
        self.list.rewind()

    def heading(self, width: int) -> list[Row]:
        a, b = (source.path.resolve().name for source in self.session.sources)
        what = "Untranslated texts" if self._untranslated else "Changes"
        self.set_title(f"{what} from {a} to {b} · {len(self.items()):,}")
        self.nothing = f"no {what.lower()}"
        if (result := self.job().result) is None:
            return []
        note = result.share_translated if self._untranslated else result.note
        rows = [row((f"✗ {error}", "error")) for error in result.errors[:2]]
        if result.uncompared or result.left_out:
            self.nothing += " in what is listed" if result.left_out else " in what was compared"
        for each in result.uncompared[:_UNCOMPARED_SHOWN]:
            rows.append(row((f"? {each.described(by_name=True)}", "warning")))
        if rest := result.uncompared[_UNCOMPARED_SHOWN:]:
            rows.append(row((f"? and {len(rest):,} more that are not compared", "warning")))
        rows += [row(muted(with_keys(note)))] if note else []
        if result.unread_tags:
            rows.append(row(muted(f"tags that are not compared: {some_of(result.unread_tags)}")))
        return rows


class FontChanges(Changes):
    """The differences between the marked font and another."""

    nothing = "every glyph is the same"

    def __init__(self, session: Session, marked: NamedFont, other: NamedFont) -> None:
        super().__init__(session)
        self._result = Diff()
        self._result.compare(marked, other)
        self.set_title(f"From {marked.address} to {other.address} · {len(self._result.changes):,}")
        self._glyph_count = len({*marked.font.glyphs, *other.font.glyphs})
        inked = (at for at, change in enumerate(self.items()) if _has_ink(change))
        self.list.index = next(inked, 0)

    def heading(self, width: int) -> list[Row]:
        kinds = Counter(change.kind for change in self.items() if change.what == "glyph")
        kinds[ChangeKind.UNCHANGED] = self._glyph_count - kinds.total()
        counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in ChangeKind if kinds[kind])
        return [row(muted(f"glyphs: {counts}"))] if self.items() else []

    def items(self) -> Sequence[Change]:
        return self._result.changes

    def target(self, item: Change) -> Selection | None:
        """Return the glyph's place, unless the marked font's source is no longer open."""
        with suppress(OniError):
            return self.at(target_at(self.session.sources[self.side], item.address).address)
        return None
