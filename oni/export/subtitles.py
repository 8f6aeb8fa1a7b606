"""Subtitles as the `.txt` that OniSplit imports."""

from codecs import BOM_UTF8

from oni.drafts.subtitles import SubtitleSource
from oni.errors import UnsupportedError
from oni.templates.subtitles import Subtitles


def subtitle_source(subtitles: Subtitles) -> bytes:
    """The stored bytes, unchanged. Refuses what the format could not give back."""
    if isinstance(file := subtitles.origin.file, SubtitleSource) and file.skipped:
        raise UnsupportedError.at(file.path, file.skipped)
    lines: list[bytes] = []
    for key, text, part in subtitles.entries:
        line = key + b"=" + text
        if (
            b"=" in key
            or b"\n" in line
            or b"\r" in line
            or (not lines and key.startswith(BOM_UTF8))
        ):
            problem = "a .txt cannot hold a line break, or = or a byte order mark in a key"
            raise UnsupportedError.at(f"{subtitles.origin.address}/{part}", problem)
        lines.append(line + b"\r\n")
    return b"".join(lines)
