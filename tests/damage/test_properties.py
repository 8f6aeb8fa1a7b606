"""What holds for any bytes, in any font and box."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oni import RELEASES, Align, Font, Glyph, lay_out

SEEDED = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
PIECES = [b"a", b"b", b"W", b" ", b"-", b".", b"[", b"]", b"[r.", b"\n", b"\x81a", b"\x81[", b"\0"]
texts = st.lists(
    st.sampled_from([*PIECES, b"word ", b"a" * 130]) | st.binary(min_size=1, max_size=2),
    max_size=60,
).map(b"".join)
options = st.fixed_dictionaries(
    {
        "breaking": st.sampled_from([b" ", b"", b" -", b"\x81a"]),
        "align": st.sampled_from(Align),
        "release": st.sampled_from(list(RELEASES.values())),
    }
)
widths = st.integers(0, 80) | st.sampled_from([420, 32767])


def fonts(advances):
    def build(by_code):
        glyphs = {code: Glyph(code, by_code[code], 0, 0, 0, 0, b"", 0, 0) for code in by_code}
        return Font("test", glyphs, 8, 2, 2)

    return st.fixed_dictionaries(dict.fromkeys([*b"abWword -.", 0x8161], advances)).map(build)


any_fonts = fonts(st.integers(-3, 30) | st.sampled_from([-32768, 32767]))


def drawn(data, release):
    """The characters that are not part of a colour code."""
    found, is_open = [], False
    for character in release.characters(data):
        letter = chr(character.code)
        if letter in "[]":
            is_open = letter == "["
        elif not (is_open and letter in "bcgloruy"):
            found += [] if is_open and letter == "." else [character]
            is_open = False
    return found


@SEEDED
@given(texts, any_fonts, widths, options, st.booleans())
def test_layout_ends_and_loses_nothing_below_the_run_limit(data, font, width, options, single):
    layout = lay_out(data, font, width, single_line=single, **options)
    placed = [character for run in layout.runs for character in run.characters]
    wanted = drawn(data, options["release"])
    assert placed == wanted[: len(placed)]
    assert len(layout.lines) <= len(layout.runs) <= 24
    assert all(0 < len(run.characters) <= 255 for run in layout.runs)
    if len(placed) < len(wanted):
        assert (len(layout.runs), layout.lost_from) == (24, wanted[len(placed)].offset)
    else:
        assert layout.lost_from is None


@SEEDED
@given(texts, any_fonts, widths, options)
def test_only_one_character_that_is_too_wide_passes_the_box(data, font, width, options):
    for line in lay_out(data, font, width, **options).lines:
        codes = [character.code for run in line.runs for character in run.characters]
        assert line.width == font.width(codes)
        assert line.width <= width or len(codes) == 1


@pytest.mark.parametrize("name", RELEASES)
@SEEDED
@given(st.lists(st.sampled_from([b"\\", b"x", b"5c", b"\x81\x5f"]) | st.binary(max_size=3)))
def test_typing_what_is_shown_gives_the_bytes_back(name, pieces):
    encoding, data = RELEASES[name].encoding, b"".join(pieces)
    assert encoding.show(data).isprintable()
    assert encoding.type(encoding.show(data)) == (data, ())


@pytest.mark.parametrize("name", RELEASES)
def test_every_character_can_be_typed_back(name):
    encoding = RELEASES[name].encoding
    leads = range(0x80, 0x100) if name in ("japan", "china") else b"e"
    for lead in leads:
        data = b"".join(bytes([lead, byte]) + b"  " for byte in range(0x100))
        assert encoding.type(encoding.show(data)) == (data, ())
