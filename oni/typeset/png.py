"""Pixels as a PNG."""

from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oni.typeset.surface import Pixels


def png(pixels: "Pixels", *, is_compact: bool = False) -> bytes:
    """Return a picture as a PNG. A compact one has no alpha channel unless it needs one."""
    from PIL import Image

    file, image = BytesIO(), Image.fromarray(pixels)
    if is_compact and pixels[..., 3].min() == 255:
        image = image.convert("RGB")
    image.save(file, "PNG")
    return file.getvalue()
