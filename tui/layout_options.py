"""What the `layout` command is asked and what it answers, which the live box offers too."""

import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from oni.encoding.releases import RELEASES, Release
from oni.opening.settings import Settings
from oni.source.oni import OniSource
from oni.templates.places import Place
from oni.typeset.boxes import Box
from oni.typeset.layout import Align
from oni.typeset.panels import Panel, set_alone
from oni.typeset.state import Chosen
from tui.remedies import with_flags
from tui.request import Request


class LayoutOptions(NamedTuple):
    """The options of `layout`, under their own names. None leaves one at its default."""

    box: str | None = None
    family: str | None = None
    size: int | None = None
    style: int | None = None
    width: int | None = None
    height: int | None = None
    align: str | None = None
    middle: bool = False
    single_line: bool = False

    @property
    def has_height(self) -> bool:
        """Whether they say how high the box is, so that the text's fit can be judged."""
        return bool(self.box or self.middle or self.height is not None)

    def box_in(self, source: OniSource) -> Box:
        """Return the box that they describe."""
        box = source.stage.box(Place(self.box)) if self.box else source.stage.retail_console
        state = box.state._replace(**self._given("size", "style"))
        if self.family or not self.box:
            state = state._replace(family=Chosen(source.family(self.family)))
        align = Align(self.align or box.align)
        return box._replace(state=state, align=align, **self._given("width", "height"))

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    def set(self, data: bytes, source: OniSource, release: Release) -> list[Panel]:
        """Return a text laid out as they say."""
        box = self.box_in(source)
        return set_alone(data, box, release, single_line=self.single_line, middle=self.middle)

    def record(self, panels: list[Panel]) -> dict[str, object]:
        """Return what `layout --json` prints for the result of `set`."""
        first, *later = (_record(panel, self.has_height) for panel in panels)
        return first | ({"later_entries": later} if later else {})

    def command(self, data: bytes, release: Release, request: Request, side: int = 0) -> str:
        """Return the command line that prints the record of a text, for a POSIX shell."""
        text = release.encoding.show(data)
        is_plain = (
            "\\" not in text
            and not text.startswith("-")
            and text == release.encoding.normalised(text)
        )
        words = ["oniscope", "layout", str(request.paths[side])]
        words += [text] if is_plain else [data.hex(), "--hex"]
        return shlex.join([*words, *self._flags(), *_reading_flags(request.options), "--json"])

    def _flags(self) -> Iterator[str]:
        for name, value in self._given(*self._fields).items():
            flag = f"--{name.replace('_', '-')}"
            if value is not False:
                yield flag if value is True else f"{flag}={value}"


def _reading_flags(options: Settings) -> Iterator[str]:
    values = options._asdict() | {"release": options.release and options.release.name}
    if (release := options.release) and release.encoding != RELEASES[release.name].encoding:
        values["codepage"] = release.encoding.codec
    yield from (f"--game={path}" for path in options.game)
    for name in "platform", "release", "codepage", *(x for x in values if "glyphs" in x):
        if values[name]:
            yield f"--{name.replace('_', '-')}={values[name]}"
    yield from ["--draft"] * bool(options.draft)


def _record(panel: Panel, has_height: bool) -> dict[str, object]:
    block = panel.blocks[0]
    layout, font = block.layout, block.layout.font
    runs = [
        {key: getattr(run, key) for key in ("line", "x", "width", "offset", "length", "code")}
        | {"offset": block.start + run.offset}
        for run in layout.runs
    ]
    record: dict[str, object] = {
        "font": {"size": font.size, "style": font.style},
        "line_height": font.line_height,
        "lines": len(layout.lines),
        "runs": runs,
    }
    if has_height:
        record |= {"box": [panel.box.width, panel.box.height], "top": block.baseline - font.ascent}
        record |= {"height": panel.height, "overflow": None if panel.doubt else panel.overflow}
    return record | ({"fit_unknown": with_flags(panel.doubt)} if panel.doubt else {})
