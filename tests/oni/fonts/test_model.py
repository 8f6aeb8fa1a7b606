import pytest

from oni import BOLD, ITALIC, PLAIN, Font, Glyph
from oni.fonts.model import best_match

GLYPH = Glyph(0x41, 3, 2, 1, 0, 1, b"\0\xff", offset=4, stored_bytes=2)


@pytest.mark.parametrize(
    ("available", "asked", "expected"),
    [
        pytest.param([(10, PLAIN), (10, BOLD)], (10, BOLD), (10, BOLD), id="exact"),
        pytest.param([(7, BOLD), (12, BOLD)], (11, BOLD), (7, BOLD), id="down before up"),
        pytest.param([(14, BOLD), (12, BOLD)], (3, BOLD), (12, BOLD), id="then up"),
        pytest.param([(9, BOLD), (10, PLAIN)], (10, BOLD), (10, PLAIN), id="plain before smaller"),
        pytest.param([(10, ITALIC), (7, BOLD)], (10, BOLD), (7, BOLD), id="never a third style"),
        pytest.param([(18, PLAIN)], (0, PLAIN), (18, PLAIN), id="up to 18"),
        pytest.param([(19, PLAIN)], (10, PLAIN), None, id="not past 18"),
        pytest.param([(19, PLAIN)], (20, PLAIN), (19, PLAIN), id="down from above 18"),
        pytest.param([(10, BOLD)], (10, PLAIN), None, id="plain has no fallback"),
    ],
)
def test_best_font(available, asked, expected):
    assert best_match(available, *asked) == expected


@pytest.mark.parametrize(
    ("change", "same"),
    [({"offset": 400}, True), ({"advance": 4}, False), ({"bitmap": b"\0\xfe"}, False)],
)
def test_hashes_follow_metrics_and_pixels_but_not_packing(change, same):
    other = GLYPH._replace(**change)
    assert (GLYPH.crc == other.crc) == same
    assert (Font("a", {0x41: GLYPH}, 8).crc == Font("b", {0x41: other}, 8).crc) == same
