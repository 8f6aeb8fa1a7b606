"""The live box under Oni's rules."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from oni.container.instance import Instance
from oni.drafts.characters import tidied
from oni.drafts.problems import EncodeProblem
from oni.encoding.code_pages import Encoding
from oni.encoding.releases import RELEASES
from oni.errors import OniError, collecting
from oni.export.po_editing import OpenEntry
from oni.fonts.model import size_and_style
from oni.query.locate import target_at
from oni.query.usage import owner_of
from oni.templates.fonts import Family
from oni.templates.places import Place
from oni.texts import OniText
from oni.translation.breaks import NEW_PAGE, NEW_STRING
from oni.typeset.boxes import PRESETS, Box, Control
from oni.typeset.layout import CODE_LETTERS, Align, stretches
from oni.typeset.state import WHITE
from tui.cli.output import as_json
from tui.drawing import text as drawing
from tui.drawing.rows import Ink, Row, muted, row, wrap_all
from tui.inspector.live.oni_proof import OniProofing
from tui.inspector.live.typesetter import Proof, Setting
from tui.inspector.model.exports import InitialText
from tui.inspector.model.session import Session, stepped
from tui.layout_options import LayoutOptions
from tui.remedies import with_keys

_WIDEST = 2000


class FamilyByName(NamedTuple):
    """A link that finds its family anew each time, so that the box follows a reload."""

    session: Session
    name: str | None

    def follow(self) -> Family | None:
        found = self.session.oni.find_anywhere(self.name or "")
        return found.read(Family) if found else None

    def why_absent(self) -> str:
        return self.session.oni.why_absent(self.name or "")


def _on_one_line(typed: str) -> str:
    return tidied(typed).replace(NEW_STRING, "").replace(NEW_PAGE, "")


class OniTypesetter:
    """Lays a text out as Oni's FormatString does."""

    sample = (
        "Press [c.the green lever] to open the vents. A line breaks after a space when the next"
        " word does not fit, and [r.a colour code] lasts until its bracket closes."
    )

    def __init__(self, session: Session) -> None:
        self._session = session
        self._single_line = self._middle = False
        self._origin: tuple[str, Box] | None = None  # the address of the text, and its own box
        self._use(session.oni.stage.box(Place.CONSOLE))

    @property
    def encoding(self) -> Encoding:
        return self._session.release.encoding

    def _use(self, box: Box) -> None:
        family = box.state.family
        family = FamilyByName(self._session, family.name) if family.name else family
        self._box = box._replace(state=box.state._replace(family=family))

    def take(self, initial: InitialText) -> None:
        if isinstance(initial.text, OniText):
            self._use(initial.text.box(self._session.oni.stage))
            self._origin = initial.text.address, self._box
        elif initial.font:
            self._origin = None
            target = target_at(self._session.source, initial.font)
            family = owner_of(target.owner) if isinstance(target.owner, Instance) else None
            if not (family and family.tag == Family.TAG and target.font):
                raise OniError("this font is in no family, so the game cannot set text in it")
            link, font = FamilyByName(self._session, family.name), target.font
            state = self._box.state._replace(family=link, size=font.size, style=font.style)
            self._box = self._box._replace(state=state)

    def reread(self) -> None:
        """Take the text's own box again, which may have changed or have become known."""
        with suppress(OniError):
            if text := self._edited:
                self.take(InitialText(text))

    def settings(self) -> list[Setting]:
        box, state = self._box, self._box.state
        is_middle = self._middle or (box.mount and box.mount.is_middle)
        return [
            Setting("font", size_and_style(state.size, state.style), self._step_font),
            Setting("box", box.place, self._step_preset),
            Setting(
                "width",
                str(box.width),
                lambda step: self.set_width(box.width + 10 * step),
                "F4 exact",
            ),
            Setting("align", box.align, self._step_align),
            Setting("release", self._session.release.title, self._session.step_release),
            Setting("family", state.family_name, self._step_family),
            Setting("lines", "single" if self._single_line else "wrap", self._toggle_single_line),
            Setting("at", "middle" if is_middle else "top", self._toggle_middle),
        ]

    def set_width(self, pixels: int) -> None:
        self._box = self._box._replace(width=max(1, min(pixels, _WIDEST)))

    def _step_font(self, step: int) -> None:
        family, font = self._box.state.resolve()
        size, style = stepped(sorted(family.members), (font.size, font.style), step)
        self._box = self._box._replace(state=self._box.state._replace(size=size, style=style))

    def _step_family(self, step: int) -> None:
        names: list[str | None] = []
        with collecting([]):
            names += (each.name for each in self._session.oni.in_use(Family.TAG) if each.name)
        family = FamilyByName(self._session, stepped(names, self._box.state.family.name, step))
        self._box = self._box._replace(state=self._box.state._replace(family=family))

    def _step_align(self, step: int) -> None:
        self._box = self._box._replace(align=stepped(list(Align), self._box.align, step))

    def _step_preset(self, step: int) -> None:
        own = self._box.place if isinstance(self._box.place, Place) else Place.UNKNOWN
        self._use(self._session.oni.stage.box(stepped(PRESETS, own, step)))

    def _toggle_single_line(self, _: int) -> None:
        self._single_line = not self._single_line

    def _toggle_middle(self, _: int) -> None:
        self._middle = not self._middle

    @property
    def _edited(self) -> OniText | None:
        """The text that is being changed, for as long as the settings are still its own."""
        if self._origin and self._origin[1] == self._box and not self._single_line:
            with suppress(OniError):
                text = target_at(self._session.source, self._origin[0]).text
                return text if isinstance(text, OniText) else None
        return None

    def legend(self) -> list[Row]:
        colours = self._session.oni.colours
        example = ("[r.red]", drawing.ink_of("r", WHITE, colours))
        letters = [(f" {code}", drawing.ink_of(code, WHITE, colours)) for code in CODE_LETTERS]
        return [self._breaking(), row(muted("colours, as in "), example, muted(":"), *letters)]

    def _breaking(self) -> Row:
        try:
            family = self._box.state.resolve()[0]
            name, breaking = family.language.name, self.encoding.show(family.breaking)
        except OniError:
            return row(muted("where lines break is not known"))
        if family.doubt or not breaking:
            why = f"{name} is not at hand" if family.doubt else f"{name or 'its family'} names none"
            return row(muted(f"no breaking character is known: {why}"))
        shown = " ".join(breaking.replace(" ", "␣"))
        return row(muted("breaks after "), (shown, "title"), muted(f" ({name or 'unnamed TSFL'})"))

    def inks(self, typed: str) -> Iterator[tuple[range, Ink]]:
        # One byte for each character, so that offsets are positions. The codes are all ASCII.
        letters, end = typed.encode("ascii", "replace"), 0
        for drawn, code in stretches(letters, RELEASES["europe"]):
            yield range(end, drawn.offsets[0]), "accent"
            end = drawn.offsets[-1]
            if code:
                ink = drawing.ink_of(code, WHITE, self._session.oni.colours)
                yield range(drawn.offsets[0], end), ink
        yield range(end, len(typed)), "accent"

    def proof(self, data: bytes, caret: int, width: int) -> Proof:
        return self._proofing().proof(data, caret, width)

    def _proofing(self) -> OniProofing:
        source, release = self._session.oni, self._session.release
        return OniProofing(
            source, release, self._box, self._edited, self._single_line, self._middle
        )

    def proof_of_entry(self, entry: OpenEntry, typed: str, before_cursor: str, width: int) -> Proof:
        """Return a translation as it would be stored, or the original while there is none."""
        proofing, remarks = replace(self._proofing(), is_for_po=True), []
        data, caret = (self.encoding.type(_on_one_line(x)).data for x in (typed, before_cursor))
        if not typed:
            data, typed = entry.original.data, self.encoding.show(entry.original.data)
            remarks = [row(muted("not translated yet, so the player gets the original"))]
        stored = entry.preview(typed, self._session.oni)
        if isinstance(stored, EncodeProblem):
            remarks.append(row((f"✗ {with_keys(str(stored))}", "error")))
        elif proofing.text:
            proofing.strings = stored
        proof = proofing.proof(data, len(caret), width)
        return proof._replace(problems=wrap_all(remarks, width, 2) + proof.problems)

    def reproductions(self, data: bytes) -> dict[str, str]:
        session, box, mount = self._session, self._box, self._box.mount
        is_one_line = box.place in (Place.HUD, Control.LEVEL_NAME) or bool(mount and mount.may_grow)
        options = LayoutOptions(
            box=box.place if box.place in PRESETS else None,
            family=box.state.family.name,
            size=box.state.size,
            style=box.state.style,
            width=box.width,
            height=box.height if mount else None,
            align=box.align,
            middle=self._middle or bool(mount and mount.is_middle),
            single_line=self._single_line or is_one_line,
        )
        data = data.partition(b"\0")[0]
        with suppress(OniError):  # the box says why it cannot be measured
            record = options.record(options.set(data, session.oni, session.release))
            command = options.command(data, session.release, session.state.request, session.side)
            return {"json": as_json(record).rstrip(), "command": command}
        return {}
