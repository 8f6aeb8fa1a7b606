"""Rules for the menus' titles and popups, and for the labels of the HUD's help."""

from collections.abc import Iterator

from oni.templates.dialogs import Dialog
from oni.templates.strings import HudHelp
from oni.typeset.boxes import Control
from oni.typeset.fit import Fit
from oni.typeset.ink import past_edges
from oni.typeset.labels import LabelFit, label_fits
from oni.typeset.panels import set_hud
from oni.verify.lint.context import CannotCheckError, Context, OniContext
from oni.verify.lint.findings import ERROR, WARNING, Finding
from oni.verify.lint.registry import Rule, Topic, check
from oni.verify.lint.subjects import BoxedText

TITLE_CUT = Rule(
    "title-cut",
    ERROR,
    Topic.FIT,
    summary="A dialog's title or a popup's entry whose ink leaves its item or its dialog, or a"
    " level's name that is wider than its list",
    why="The game draws nothing outside the item. It is a warning in a dialog that the game is"
    " not known to open, and for a translated caption of Total Annihilation's that is wider than"
    " its room.",
)
TITLE_WRAPS = Rule(
    "title-wraps",
    WARNING,
    Topic.FIT,
    summary="A title of more than one line in a button, a check box or a popup",
    why="These are made for one line. A title that is cut as well is reported only as cut.",
)
LABEL_OVERLAP = Rule(
    "label-overlap",
    WARNING,
    Topic.FIT,
    summary="A HUD label whose ink shares a pixel with an earlier label's",
    why="Labels have fixed places and never wrap, so a longer one runs into its neighbour.",
)
LABEL_CUT = Rule(
    "label-cut",
    WARNING,
    Topic.FIT,
    summary="A HUD label whose ink leaves a 640 x 480 screen",
    why="That is the smallest screen that the game offers.",
)
MISSING_MENU = Rule(
    "missing-menu",
    ERROR,
    Topic.FILES,
    summary="A popup whose menu (`WMM_`) is missing",
    why="The whole dialog fails to open. A popup's title is its menu's name: it is never shown,"
    " so do not translate it.",
)

_SHORTEN = "shorten it"


@check(TITLE_CUT)
def title_is_whole(text: BoxedText, context: Context) -> Iterator[Finding]:
    fit = _fit_of(text)
    if (mount := text.box.mount if text.is_visible else None) is None:
        return
    if mount.caveat:
        context.report.caveats.add(f"in check boxes, popups and lists, {mount.caveat}")
    if fit and fit.excess:
        panel = text.panels[0]
        runs = [run for index in fit.cut_lines for run in panel.blocks[0].layout.lines[index].runs]
        yield context.finding(
            f"{_describe(text)} is {panel.verdict}",
            _advice(text, fit),
            in_po=_SHORTEN,
            span=range(runs[0].offset, runs[-1].offset + runs[-1].length),
            severity=ERROR if mount.is_opened_by_game else WARNING,
            amount=sum(fit.excess.values()),
        )


@check(TITLE_WRAPS)
def title_is_one_line(text: BoxedText, context: Context) -> Iterator[Finding]:
    if (fit := _fit_of(text)) and fit.wraps and not fit.excess:
        panel = text.panels[0]
        lines = panel.blocks[0].layout.lines
        problem, span = (
            f"{_describe(text)} {panel.verdict}",
            range(lines[1].runs[0].offset, len(text.data)),
        )
        yield context.finding(
            problem, _advice(text, fit), in_po=_SHORTEN, span=span, amount=len(lines)
        )


def _fit_of(text: BoxedText) -> Fit | None:
    """Return how a text of the menus fits its item, or None for any other text."""
    return text.panels[0].fit if text.is_visible and isinstance(text.box.place, Control) else None


def _describe(text: BoxedText) -> str:
    box = text.box
    where = f"the {box.width}x{box.height} {box.place}"
    if box.mount and box.place is Control.POPUP:
        where += f" {box.mount.name}"
    elif box.mount and box.place is Control.LEVEL_NAME:
        where = box.mount.name
    return f"in {where}, '{text.show(0, len(text.data))}'"


def _advice(text: BoxedText, fit: Fit) -> str:
    box = text.box
    if box.place is Control.LEVEL_NAME:
        return "shorten it, or widen the list"
    if fit.excess and fit.extent == (0, 0, box.width, box.height):  # only the dialog cuts it
        return f"move the {box.place} into the dialog, or enlarge the dialog"
    is_one_line = len(text.panels[0].blocks[0].layout.lines) == 1
    if is_one_line and fit.excess.keys() & {"top", "bottom"}:
        return f"use a smaller font, or make the {box.place} taller"
    return f"shorten it, or enlarge the {box.place}"


@check(MISSING_MENU)
def popups_have_menus(dialog: Dialog, context: OniContext) -> Iterator[Finding]:
    file, doubt = dialog.origin.file, None
    for number, item in enumerate(dialog.items, 1):
        if (name := item.menu_name) is None or file.scope.find(name, file.level):
            continue
        if file.scope.may_yet_hold(name, file):
            doubt = doubt or file.scope.why_absent(name)
        else:
            yield context.finding(
                f"this popup's menu {name} is missing, so the whole dialog fails to open",
                "a popup's title is its menu's name: change it back, or add that menu",
                at=context.locate(dialog.origin, str(number)),
            )
    if doubt:
        raise CannotCheckError(doubt)


@check(LABEL_OVERLAP)
def labels_keep_apart(hud: HudHelp, context: OniContext) -> Iterator[Finding]:
    words, fits = _labels(hud, context)
    for number, fit in fits.items():
        for other, pixels in fit.shared.items():
            problem = f"'{words[number]}' shares {pixels} px with label {other}, '{words[other]}'"
            where = context.locate(hud.origin, str(number))
            yield context.finding(
                problem, "move or shorten one", in_po="shorten one", at=where, amount=pixels
            )


@check(LABEL_CUT)
def labels_stay_on_screen(hud: HudHelp, context: OniContext) -> Iterator[Finding]:
    words, fits = _labels(hud, context)
    for number, (excess, _) in fits.items():
        if excess:
            problem = f"'{words[number]}' reaches {past_edges(excess)} of a 640x480 screen"
            where, amount = context.locate(hud.origin, str(number)), sum(excess.values())
            yield context.finding(
                problem, "move or shorten it", in_po=_SHORTEN, at=where, amount=amount
            )


def _labels(hud: HudHelp, context: OniContext) -> tuple[dict[int, str], dict[int, LabelFit]]:
    """Return each label's words and its fit, by its number."""
    if not hud.count:
        return {}, {}
    screen, show = (
        set_hud(hud, context.source.stage, context.release),
        context.release.encoding.show,
    )
    if screen.doubt:
        raise CannotCheckError(screen.doubt)
    return {block.number: show(block.layout.data) for block in screen.blocks}, label_fits(screen)
