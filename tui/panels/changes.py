"""What the second source changes in the first."""

from collections.abc import Sequence
from contextlib import suppress

from oni.errors import NotFoundError
from oni.font import Glyph
from oni.query.locate import target_at
from oni.verify.diff import Change, Diff, Kind, shown
from tui.drawing.glyph import side_by_side
from tui.drawing.rows import Row, labelled, muted, row, wrap_all
from tui.jobs import Job
from tui.keys import Key
from tui.panels.listing import Listing
from tui.views.base import Host

_INKS = {Kind.ADDED: "good", Kind.REMOVED: "error", Kind.CHANGED: "warning", Kind.UNCHANGED: ""}
_SIDES = {"-": "before", "+": "after", "=": "both"}


class ChangesPanel(Listing[Change]):
    detail_rows = 22

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._untranslated = False

    def job(self) -> Job[Diff]:
        return self.session.diff()

    def items(self) -> Sequence[Change]:
        result = self.job().result
        return (
            [] if result is None else result.untranslated if self._untranslated else result.changes
        )

    def _toggle(self) -> None:
        self._untranslated = not self._untranslated
        self.restart()

    def keys(self) -> list[Key]:
        other = "changes" if self._untranslated else "untranslated"
        return [*super().keys(), Key("tab", self._toggle, f"list the {other}", other)]

    def heading(self, width: int) -> list[Row]:
        a, b = (source.path for source in self.session.sources)
        what = "Texts that are still the same" if self._untranslated else "Changes"
        self.title, self.nothing = f"{what} · {len(self.items()):,}", f"no {what.lower()}"
        rows = [row(muted("from "), str(a), muted(" to "), str(b))]
        if result := self.job().result:
            rows += [row((f"✗ {error}", "error")) for error in result.errors[:3]]
            rows += [row(muted(result.note))] if result.note else []
        return wrap_all(rows, width)

    def item_row(self, item: Change, width: int) -> Row:
        return row(
            (item.kind.ljust(10), _INKS[item.kind]),
            item.what.ljust(9),
            " ",
            (item.address, "accent"),
        )

    def details(self, item: Change, width: int, height: int) -> list[Row]:
        rows = []
        for sign, value in item.sides:
            rows += labelled(_SIDES[sign], row(shown(value, self.session.encoding) or ""), width)
        if isinstance(item.before, Glyph) and isinstance(item.after, Glyph):
            rows += side_by_side(item.before, item.after, width, height - len(rows))
        return rows

    def choose(self, item: Change) -> None:
        """The tree holds the first source, where the level or the file may have another name."""
        for address in (
            item.address,
            item.address.partition("/")[2],
            item.address.rpartition("/")[2],
        ):
            with suppress(NotFoundError):
                self.host.go(target_at(self.session.source, address or item.address).address)
                return
        other = self.session.sources[1].path
        self.host.say(f"only the second source has it: oniscope {other} --at {item.address}")

    def copies(self) -> dict[str, str]:
        if (change := self.selected) is None:
            return {}
        sides = {
            _SIDES[sign]: shown(value, self.session.encoding) or "" for sign, value in change.sides
        }
        return {"address": change.address, **sides}
