"""Reading a folder of glyph PNGs, in whatever form an image editor has saved them."""

import re
import struct
import sys
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from oni.base import limits
from oni.base.files import read_whole
from oni.errors import DamagedError, NotFoundError, OniError, UnsupportedError, collecting, naming
from oni.fonts.model import Font, FontKind, code_label
from oni.ta.formats.write import WIDEST_IN_FNT
from oni.ta.game import pages_with
from oni.ta.glyph_pngs.dump import Canvas, Indices, Mask, file_name
from oni.typeset.surface import Pixels

_NAME = re.compile(r"u\+([0-9a-f]{1,6})(\..*)", re.IGNORECASE)
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY_MODES = ("1", "L", "LA", "I", "I;16")
_EXAMPLE = f"{file_name(0xE3)} for byte 0xE3"


class Drawing(NamedTuple):
    """The pixels of one glyph's PNG."""

    path: Path
    rgb: Pixels
    alpha: Indices
    is_grey: bool  # saved in a form that has no colours
    indices: Indices | None = None  # this and `palette` are set only for an indexed PNG
    palette: bytes = b""

    @property
    def is_flat(self) -> bool:
        """Whether it has no transparency, so that its background must be guessed."""
        return bool(self.alpha.min() > 0 and np.ptp(self.alpha) < 32)

    @property
    def opaque(self) -> Mask:
        """The pixels that count as opaque. Soft edges are cut at half opacity."""
        if self.is_flat:
            return self.alpha > 0
        return self.alpha > (int(self.alpha.min()) + int(self.alpha.max())) // 2


def read_drawings(
    folder: Path, font: Font, errors: list[OniError], notes: list[str]
) -> dict[int, Drawing]:
    """Return a folder's drawings by code. Bad files go to `errors`, and skipped ones to `notes`."""
    drawings, canvas, pixels = {}, Canvas.of(font), 0
    for code, path in _glyph_files(folder, errors, notes).items():
        with collecting(errors):
            drawings[code] = _read(path, font, canvas)
            pixels += drawings[code].alpha.size
        limits.DRAWN_PIXELS.check(pixels, folder)
    if not drawings and not errors:
        raise NotFoundError.at(folder, f"holds no PNG named as a glyph, such as {_EXAMPLE}")
    return drawings


def _glyph_files(folder: Path, errors: list[OniError], notes: list[str]) -> dict[int, Path]:
    """Return the PNGs by code. A misnamed picture gets a note, and other files are ignored."""
    with naming(folder):
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    found: dict[int, Path] = {}
    other_formats: dict[int, Path] = {}
    for path in paths:
        match = _NAME.fullmatch(path.name)
        if match is None or match[2].lower() != ".png":
            if path.suffix.lower() == ".png":
                notes.append(f"{path}: left out, as it is not named like {_EXAMPLE}")
            elif match:
                other_formats[int(match[1], 16)] = path
        elif (code := int(match[1], 16)) > 0xFF:
            problem = "a font has only the bytes up to 0xFF; name the file by the letter's byte"
            errors.append(
                UnsupportedError.at(path, f"{problem} in your code page{_name_hint(code)}")
            )
        elif found.setdefault(code, path) != path:
            problem = f"{found[code].name} is glyph {code_label(code)} too; remove one of them"
            errors.append(OniError.at(path, problem))
    for code, path in other_formats.items():
        if code not in found:
            notes.append(f"{path}: left out; save it as a PNG named {file_name(code)}")
    return dict(sorted(found.items()))


def _name_hint(code: int) -> str:
    """Return a hint that gives a Unicode character's file name in each code page that has it."""
    letter = chr(code) if code <= sys.maxunicode else ""
    pages: dict[str, list[str]] = {}
    for page in pages_with(letter):
        for byte in letter.encode(page.codec, "ignore"):
            pages.setdefault(file_name(byte), []).append(page.title)
    names = (f"{name} in {' or '.join(titles)}" for name, titles in pages.items())
    return f": '{letter}' is {', and '.join(names)}" if pages else ""


def _read(path: Path, font: Font, canvas: Canvas) -> Drawing:
    data = read_whole(path, limits.GLYPH_FILE_BYTES)
    if not data.startswith(_SIGNATURE):
        raise UnsupportedError.at(path, "not a PNG, whatever its name says; save it as one")
    try:
        image = PngImageFile(BytesIO(data))
        _require_fit(path, font, canvas, *image.size)  # before a huge one is unpacked
        image.load()
        return _drawing(path, image)
    except (OSError, SyntaxError, ValueError, struct.error) as error:
        raise DamagedError.at(path, f"a damaged PNG: {error}") from error


def _require_fit(path: Path, font: Font, canvas: Canvas, width: int, height: int) -> None:
    is_gaf = font.kind is FontKind.GAF
    if height != canvas.height:
        baseline = f", {canvas.above} of them above the baseline" * is_gaf
        problem = f"its height is {height} px, and this font's pictures have {canvas.height} rows"
        raise UnsupportedError.at(path, problem + baseline)
    if width > (widest := limits.GLYPH_SIDE if is_gaf else WIDEST_IN_FNT):
        raise UnsupportedError.at(
            path, f"its width is {width} px, and a glyph's is at most {widest}"
        )


def _drawing(path: Path, image: Image.Image) -> Drawing:
    if image.mode.startswith("I"):  # Pillow's conversion clips 16-bit greys instead of scaling them
        greys = np.asarray(image)
        alpha = np.where(greys == image.info.get("transparency", -1), 0, 255)
        pixels = np.dstack([greys >> 8] * 3 + [alpha]).astype(np.uint8)
    else:
        pixels = np.asarray(image.convert("RGBA"))
    drawing = Drawing(path, pixels[..., :3], pixels[..., 3], image.mode in _GREY_MODES)
    if image.mode != "P":
        return drawing
    return drawing._replace(indices=np.asarray(image), palette=bytes(image.getpalette() or ()))
