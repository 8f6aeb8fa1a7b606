"""A menu font in Total Annihilation's manner, from DejaVu Sans. It lacks ã, as the game's does."""

from PIL import Image, ImageDraw, ImageFilter

from ..gaf import Frame, frame, gaf
from .typefaces import open_face

CHARACTERS = "".join(map(chr, range(0x21, 0x7F))) + "¡¿ÁÄÉÍÑÓÖÚÜßàáâäçèéêìíîñòóôöùúûü"
FACE, OUTLINE = 64, 93  # in runs of 16 indices from light to dark, as the game's are
BASELINE, ROWS = 16, 24
BOX = frame("oooooooo", "o######o", *["o#o..o#o"] * 7, "o######o", "oooooooo", y=10)


def font():
    face = open_face("DejaVuSans-Bold.ttf", 12)
    frames = {each.encode("cp1252")[0]: outlined(face, each) for each in CHARACTERS}
    frames[0x20] = frame(*["oooo"] * 4)
    return gaf([frames.get(code, BOX) for code in range(256)], name=b"Made from DejaVu")


def outlined(face, character):
    left, _, right, _ = face.getbbox(character)
    image = Image.new("L", (right - left + 1, ROWS))
    ImageDraw.Draw(image).text((1 - left, BASELINE), character, 255, face, anchor="ls")
    image = image.point(lambda cover: cover * (cover >= 80))
    halo = image.filter(ImageFilter.MaxFilter(3))
    _, top, _, bottom = halo.getbbox()

    def index(spot):
        if cover := image.getpixel(spot):
            return FACE + 2 + (255 - cover) // 32
        return OUTLINE if halo.getpixel(spot) else None

    rows = [[index((x, y)) for x in range(image.width)] for y in range(top, bottom)]
    return Frame(image.width, len(rows), rows, y=BASELINE - top)


def palette():
    """Greys, but for a run of amber."""
    tints = [(1, 0.85, 0.5) if index // 16 == FACE // 16 else (1, 1, 1) for index in range(256)]
    levels = [255 - 16 * (index % 16) for index in range(256)]
    colours = zip(tints, levels, strict=True)
    return b"".join(bytes([*(round(level * x) for x in tint), 0]) for tint, level in colours)
