"""Pictures, fonts and subtitles as files."""

from pathlib import Path

from oni.encoding.code_pages import CP1252, Encoding
from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.errors import NotFoundError, UnsupportedError
from oni.export.bdf import bdf
from oni.opening import Source
from oni.query.locate import font_at
from oni.templates.subtitles import Subtitles
from oni.typeset.png import png


def export(
    source: Source,
    address: str,
    target: Path,
    release: Release = DEFAULT_RELEASE,
    size: int | None = None,
    style: int | None = None,
    code_page: Encoding = CP1252,
) -> bytes:
    """Return what an address holds, in the format that the target's extension names."""
    match target.suffix.lower():
        case ".png":
            from oni.export.pictures import picture_at

            return png(picture_at(source, address, release, size, style))
        case ".bdf":
            found, font = font_at(source, address, size, style)
            return bdf(font, found.font_address, release.encoding if found.instance else code_page)
        case ".txt":
            from oni.export.subtitles import subtitle_source  # its patterns are slow to compile

            if source.oni is None:
                raise NotFoundError.at(source.path, "holds no subtitles; export .png or .bdf")
            array, parts = source.oni.locate(address)
            subtitles = array.read(Subtitles)
            if parts:
                raise UnsupportedError.at(address, f"a .txt is a whole array; name {array.address}")
            return subtitle_source(subtitles, release)
    raise UnsupportedError.at(target, "the extension must be .png, .bdf or .txt")
