"""Filling in the report's template. Every picture, style and script is in the page itself."""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from oni.base.address import readable
from oni.base.progress import Progress, stepping
from oni.encoding.code_pages import printable
from oni.errors import OniError
from oni.export.report.cards import Card, GameCards, Painter
from oni.export.report.linking import link_findings
from oni.export.report.oni_cards import oni_cards
from oni.export.report.ta_cards import ta_cards
from oni.opening import Source
from oni.translation.applying import Share
from oni.typeset.png import png
from oni.verify.lint import Report
from oni.verify.lint.unreadable import unreadable_findings

_FOLDER = Path(__file__).parent
_MOST_WAITING = 16  # pictures that are drawn but not yet compressed


class Heading(NamedTuple):
    """The verdict in the front end's own words."""

    verdict: str
    is_passed: bool
    summary: str
    worded: Callable[[str], str] = str  # completes the advice in a message


class Figure(NamedTuple):
    """A picture as the page holds it, or only the reason why there is none."""

    caption: str
    width: int = 0
    height: int = 0
    data: "Future[bytes] | None" = None

    @property
    def url(self) -> str:
        return (
            f"data:image/png;base64,{b64encode(self.data.result()).decode()}" if self.data else ""
        )


def html_report(
    source: Source,
    report: Report,
    heading: Heading,
    levels: Sequence[int] = (),
    *,
    with_unchanged: bool = False,
    progress: Progress | None = None,
) -> bytes:
    """Return the page for a source and what lint has found in it.

    Of a mod it has what that changes or has a problem, and the rest only `with_unchanged`.
    """
    parts: list[GameCards] = []
    parts += [oni_cards(source.oni, source.release, levels)] if source.oni else []
    parts += [ta_cards(source.ta)] if source.ta and not levels else []
    cards, fonts = (
        [x for each in parts for x in each.cards],
        [x for each in parts for x in each.fonts],
    )
    findings = [*unreadable_findings(report.errors, source), *report.findings]
    anchors = link_findings(findings, cards, fonts)
    linked = set(anchors)
    shown = [x for x in cards if with_unchanged or _is_linked(x, linked) or x.is_own]
    with ThreadPoolExecutor(2) as pool:  # Pillow compresses while the next picture is drawn
        figure = _Figures(pool)
        pictured = [
            (x, figure(x.paint), figure(x.paint_original if x.is_own else None))
            for x in stepping(shown, progress)
        ]
        sheets = [(font, list(map(figure, font.sheets))) for font in fonts]
    shares = {group: share for part in parts for group, share in part.shares.items()}
    style, script = ((_FOLDER / name).read_text("utf-8") for name in ("style.css", "filters.js"))
    page = (
        _environment(source, heading)
        .get_template("report.html")
        .render(
            title=source.settings.package.get("NameOfMod") or source.path.resolve().name,
            heading=heading,
            shares=shares,
            whole_share=Share(*map(sum, zip(*shares.values(), strict=True)))
            if source.oni and shares
            else None,
            problems=list(zip(findings, anchors, strict=True)),
            cards=pictured,
            left_out=len(cards) - len(shown),
            fonts=sheets,
            groups=list(dict.fromkeys(card.group for card in shown)),
            groups_are="levels" if source.oni else "languages",
            kinds=sorted({card.kind for card in shown}),
            notes=_notes(source),
            style=Markup(style),
            script=Markup(script),
            policy=_policy(style, script),
        )
    )
    return page.encode()


def _is_linked(card: Card, anchors: set[str | None]) -> bool:
    return card.anchor(card.address) in anchors or bool(card.all_problems)


class _Figures:
    """Draws pictures, and has them compressed on other threads."""

    def __init__(self, pool: Executor) -> None:
        self._pool = pool
        self._waiting: list[Future[bytes]] = []

    def __call__(self, paint: Painter | None) -> Figure | None:
        if paint is None:
            return None
        try:
            pixels, caption = paint()
        except OniError as error:
            return Figure(f"It cannot be drawn: {error}")
        self._waiting.append(self._pool.submit(png, pixels, is_compact=True))
        if len(self._waiting) > _MOST_WAITING:
            self._waiting.pop(0).result()
        return Figure(caption, pixels.shape[1], pixels.shape[0], self._waiting[-1])


def _environment(source: Source, heading: Heading) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    folders = _folders_above(source)
    environment.filters |= {
        "plain": printable,
        "address": lambda address: printable(readable(address)),
        "message": lambda words: printable(heading.worded(folders.sub("", words))),
    }
    return environment


def _folders_above(source: Source) -> re.Pattern[str]:
    """Return a pattern for the folders above the user's files, which a message may name."""
    settings = source.settings
    paths = filter(None, (source.path, *settings.game, *settings.faces, settings.file))
    spellings = (x for path in paths for x in (path, path.absolute(), path.resolve()))
    folders = {os.path.join(x, "") for path in spellings for x in path.parents if x.name}
    return re.compile(
        "|".join(rf"(?<![\w./]){re.escape(x)}" for x in sorted(folders, key=len, reverse=True))
    )


def _notes(source: Source) -> list[str]:
    notes = ["Made by oniscope, which follows the game's rules as far as they are known."]
    if oni := source.oni:
        notes.append(
            f"The release is {source.release.title}. The codes' colours are {oni.colours.origin}."
        )
        notes.append("What does not fit is drawn on red. A dialog's frames only mark its items.")
    return notes


def _policy(style: str, script: str) -> str:
    """Return a content security policy that allows nothing but the page's own parts."""
    hashes = (b64encode(sha256(each.encode()).digest()).decode() for each in (style, script))
    own = "style-src 'sha256-{}'; script-src 'sha256-{}'".format(*hashes)
    return f"default-src 'none'; img-src data:; {own}; base-uri 'none'; form-action 'none'"
