import pytest

from oni import open_ta
from oni.ta.line import encode_argument, lay_out_line
from tests.support import TA


@pytest.mark.parametrize(
    ("data", "width", "missing"),
    [
        (b"A A", 20, b" "),
        (b"[c.A]", 10, b"[c.]"),
        (b"\x85A", 10, b"\x85"),
        (b"A\nA", 10, b""),
        (b"A\0A", 10, b""),
        (b"", 0, b""),
    ],
)
def test_one_byte_a_glyph_with_no_gaps_or_codes(data, width, missing):
    line = lay_out_line(open_ta(TA / "edge/no-space-A10x13.fnt").the_font().font, data)
    assert (line.width, bytes(line.missing)) == (width, missing)


@pytest.mark.parametrize(
    ("text", "page", "data", "outside"),
    [
        ("€", "cp1252", b"\x80", []),
        ("Ж", "1251", b"\xc6", []),
        ("ô", "437", b"\x93", []),
        ("é", "latin-1", b"\xe9", []),
        ("aЖ", "cp1252", b"a?", ["Ж"]),
        ("a\udc93", "raw", b"a\x93", []),
        ("a\udc93", "bytes", b"a\x93", []),
    ],
)
def test_code_pages(text, page, data, outside):
    encoded, _, lacking = encode_argument(text, page)
    assert (encoded, lacking) == (data, outside)
