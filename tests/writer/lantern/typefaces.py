"""The demo's two families, rasterised from DejaVu Sans."""

from PIL import Image, ImageDraw, ImageFont

from ..fonts import BOLD, ITALIC, PLAIN, Glyph, family, font, language

FILES = {PLAIN: "DejaVuSans.ttf", BOLD: "DejaVuSans-Bold.ttf", ITALIC: "DejaVuSans-Oblique.ttf"}
LEADING = {7: 1, 9: 1, 10: 2, 12: 2, 14: 2}

ASCII = {code: chr(code) for code in range(0x20, 0x7F)}
MAC_ROMAN = ASCII | {code: bytes([code]).decode("mac_roman") for code in range(0x80, 0x100)}
MAC_ROMAN[0xDB] = "¤"  # the game is older than the euro sign
# Two-byte characters, at their Shift JIS codes.
SIGNS = {int.from_bytes(sign.encode("shift_jis")): sign for sign in "☆★○●◇◆□■△▲→←↑↓♪"}


def lantern():
    fonts = [rasterised(size, style, MAC_ROMAN) for size in LEADING for style in FILES]
    return family("Lantern", fonts, language())


def signals():
    return family("Signals", [rasterised(10, PLAIN, ASCII | SIGNS)], "TSFLRoman")


def rasterised(size, style, characters):
    face = open_face(FILES[style], round(size * 96 / 72))
    ascent, descent = face.getmetrics()
    glyphs = {code: draw_glyph(face, character) for code, character in characters.items()}
    return font(size, style, glyphs, ascent=ascent, descent=descent, leading=LEADING[size])


def open_face(file_name, pixels):
    try:
        # The basic engine is in every Pillow, and its advances are whole pixels.
        return ImageFont.truetype(file_name, pixels, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise SystemExit(
            f"The demo is drawn from {file_name}, which is not installed. "
            "On Debian: apt install fonts-dejavu-core fonts-dejavu-extra"
        ) from None


def draw_glyph(face, character):
    ascent, descent = face.getmetrics()
    advance = round(face.getlength(character))
    left, _, right, _ = face.getbbox(character)
    # The CD's glyphs all have x = 0, so ink that hangs left of the pen is moved in, not cut off.
    overhang = max(-left, 0)
    image = Image.new("L", (max(advance, right + overhang), ascent + descent), 255)
    ImageDraw.Draw(image).text((overhang, ascent), character, 0, face, anchor="ls")
    return Glyph(advance, *image.size, 0, ascent, image.tobytes())
