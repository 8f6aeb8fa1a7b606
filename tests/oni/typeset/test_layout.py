import pytest

from oni import RELEASES, Align, Font, Glyph, lay_out, measure
from oni.typeset.layout import Break
from tests.support import LAYOUTS

# Printable ASCII and one pair, each 10 px wide, on lines 12 px high.
CODES = [*range(0x20, 0x7F), 0x815B]
FONT = Font("blocks", {code: Glyph(code, 10, 0, 0, 0, 0, b"", 0, 0) for code in CODES}, 8, 2, 2)


def runs(data, width=1000, **options):
    layout = lay_out(data, FONT, width, **options)
    return [(run.line, layout.bytes_of(run), run.code) for run in layout.runs]


def test_there_are_200_reference_layouts():
    assert len(LAYOUTS) == 200


@pytest.mark.parametrize("case", LAYOUTS, ids=lambda case: case.get("about", "random"))
def test_reference_layouts(pc, case):
    family = pc.family(case["family"])
    font = family.best(case["size"], case["style"])
    layout = lay_out(
        bytes.fromhex(case["hex"]),
        font,
        case["width"],
        breaking=family.breaking,
        align=Align(case["align"]),
        single_line=case["single_line"],
    )
    keys = "line", "x", "width", "offset", "length", "code"
    assert {
        "font": {"size": font.size, "style": font.style},
        "line_height": font.line_height,
        "lines": len(layout.lines),
        "runs": [{key: getattr(run, key) for key in keys} for run in layout.runs],
    } == case["expect"]


@pytest.mark.parametrize(
    ("data", "width"),
    [
        pytest.param(b"", 0, id="empty"),
        pytest.param(b"[c.a]", 50, id="codes count"),
        pytest.param(b"a\tb", 20, id="no glyph"),
        pytest.param(b"a\x85bc", 20, id="swallowed"),
        pytest.param(b"a" * 3277, 32770 - 65536, id="wraps at 16 bits"),
    ],
)
def test_measure(data, width):
    assert measure(data, FONT) == (width, 12)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"a[c.lever]b", [(b"a", None), (b"lever", "c"), (b"b", None)]),
        (b"[use]", [(b"se", "u")]),
        (b"[rgb..]", [(b".", "b")]),
        (b"[C.a]", [(b"C.a", None)]),
        (b"[r.a[x]b]c", [(b"a", "r"), (b"x", "r"), (b"b", None), (b"c", None)]),
        (b"[]", []),
        (b"\x81[c.a", [(b"\x81[c.a", None)]),  # the bracket is half of a character
    ],
)
def test_colour_codes(data, expected):
    assert [run[1:] for run in runs(data)] == expected


@pytest.mark.parametrize(
    ("data", "width", "lines", "reason"),
    [
        (b"ab cd", 50, [b"ab cd"], Break.NONE),
        (b"a b cd", 50, [b"a b ", b"cd"], Break.WORD),
        (b"ab[r.cdef]", 50, [b"ab", b"cdef"], Break.COLOUR),
        (b"abcdefg", 50, [b"abcde", b"fg"], Break.MID_WORD),
        (b"abcde f", 50, [b"abcde", b" f"], Break.MID_WORD),
        (b"ab", 9, [b"a", b"b"], Break.TOO_WIDE),
        (b"a\nb", 50, [b"a\nb"], Break.NONE),
        (b"a" * 255, 9999, [b"a" * 255], Break.NONE),
        (b"a" * 256, 9999, [b"a" * 255, b"a"], Break.RUN_LENGTH),
    ],
    ids=lambda value: value[:12] if isinstance(value, bytes) else None,
)
def test_where_and_why_a_line_breaks(data, width, lines, reason):
    assert [run[:2] for run in runs(data, width)] == list(enumerate(lines))
    assert lay_out(data, FONT, width).lines[0].reason is reason


def test_breaking_characters_are_read_as_characters():
    assert runs(b"a\x81[b cd", 50, breaking=b"\x81[")[0] == (0, b"a\x81[", None)


@pytest.mark.parametrize(("count", "lost_from"), [(23, None), (24, None), (25, 24), (40, 24)])
def test_layout_stops_after_24_lines(count, lost_from):
    layout = lay_out(b"a" * count, FONT, 10)
    assert (len(layout.lines), layout.lost_from) == (min(count, 24), lost_from)
    assert (layout.lines[-1].reason is Break.RUN_LIMIT) == (count > 24)


@pytest.mark.parametrize(("tail", "lost_from"), [(b"", None), (b"[g.]", None), (b"[g.b]", 123)])
def test_layout_stops_after_24_runs_on_one_line(tail, lost_from):
    layout = lay_out(b"[r.a]" * 24 + tail, FONT, 1000)
    assert (len(layout.lines), len(layout.runs), layout.lost_from) == (1, 24, lost_from)


@pytest.mark.parametrize(
    ("align", "width", "x"),
    [("left", 35, 0), ("right", 35, 5), ("center", 35, 2), ("right", 25, -5), ("center", 25, -3)],
)
def test_alignment_rounds_down(align, width, x):
    layout = lay_out(b"a[r.bc]", FONT, width, align=Align(align), single_line=True)
    assert [(run.line, run.x) for run in layout.runs] == [(0, x), (0, x + 10)]


@pytest.mark.parametrize(("box_height", "top"), [(101, 38), (19, -3)])
def test_vertical_centring_rounds_down(box_height, top):
    assert lay_out(b"ab", FONT, 10).centred_top(box_height) == top


@pytest.mark.parametrize(("release", "width"), [("us", 10), ("europe", 20), ("russia", 20)])
def test_the_release_decides_whether_a_high_byte_swallows(release, width):
    assert lay_out(b"a\xe9b", FONT, 100, release=RELEASES[release]).lines[0].width == width
