"""Rules for how a title, a popup's entry or a level's name fits its place."""

from collections.abc import Iterator

from oni.typeset.boxes import Control
from oni.typeset.fit import Fit
from oni.verify.lint.rules import ERROR, WARNING, Fault, Rules
from oni.verify.lint.text_rules import Setting

RULES = Rules[Setting]()


@RULES.rule("title-cut", ERROR)
def title_cut(text: Setting) -> Iterator[Fault]:
    if (fit := _fit(text)) and fit.excess and (mount := text.box.mount):
        lines = text.entries[0][1].blocks[0].layout.lines
        runs = [run for index in fit.cut_lines for run in lines[index].runs]
        span = range(runs[0].offset, runs[-1].offset + runs[-1].length)
        yield Fault(
            f"{_title(text)} is {text.entries[0][1].verdict}; {_mend(text, fit)}",
            span,
            severity=ERROR if mount.is_opened else WARNING,
            amount=sum(fit.excess.values()),
        )


@RULES.rule("title-wraps", WARNING)
def title_wraps(text: Setting) -> Iterator[Fault]:
    """One that is cut as well is reported once, as cut."""
    if (fit := _fit(text)) and fit.wraps and not fit.excess:
        lines = text.entries[0][1].blocks[0].layout.lines
        span = range(lines[1].runs[0].offset, len(text.data))
        message = f"{_title(text)} {text.entries[0][1].verdict}; {_mend(text, fit)}"
        yield Fault(message, span, amount=len(lines))


def _fit(text: Setting) -> Fit | None:
    return text.entries[0][1].fit if isinstance(text.box.place, Control) and text.drawn else None


def _title(text: Setting) -> str:
    box = text.box
    where = f"the {box.width}x{box.height} {box.place}"
    if box.mount and box.place is Control.POPUP:
        where += f" {box.mount.name}"
    elif box.mount and box.place is Control.LEVEL_NAME:
        where = box.mount.name
    return f"in {where}, '{text.show(0, len(text.data))}'"


def _mend(text: Setting, fit: Fit) -> str:
    box = text.box
    if box.place is Control.LEVEL_NAME:
        return "shorten it, or widen the list"
    if fit.excess and fit.extent == (0, 0, box.width, box.height):
        return f"move the {box.place} into the dialog, or enlarge the dialog"
    is_one_line = len(text.entries[0][1].blocks[0].layout.lines) == 1
    if is_one_line and fit.excess.keys() & {"top", "bottom"}:
        return f"use a smaller font, or make the {box.place} taller"
    return f"shorten it, or enlarge the {box.place}"
