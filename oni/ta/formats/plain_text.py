"""What TDF files and briefings have in common: lines of bytes, which the game never converts."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from oni.errors import UnsupportedError

_PADDING = b"\0\x1a"  # old tools end a file with these


def plain_text(data: bytes, place: str) -> bytes:
    """Return the bytes without their padding, or raise if the game cannot read them as text."""
    text = data.rstrip(_PADDING)
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in text:
        problem = "UTF-16 or binary; save it as plain text in a code page such as Windows-1252"
        raise UnsupportedError.at(place, problem)
    if b"\r" in text and b"\n" not in text:
        raise UnsupportedError.at(place, "its lines end in CR alone; save it with CR LF")
    return text
