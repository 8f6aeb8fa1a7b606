"""`make screenshots`: run the real app on the demo, and draw its screen as a terminal would."""

import asyncio
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from oni import DEMO
from tests.tui.driving import inspector
from tui.drawing.inks import Depth

FOLDER = Path(__file__).parent.parent / "screenshots"
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 9, 18, 15, 10
SHADES = "░▒▓█"
TYPED = "Light the [y.lamp] at dusk, and keep the ferry off the [r.rocks]."
TYPING = ["t", *TYPED, "down", *["pagedown"] * 20, "home"]

# Name: terminal size, starting address, keys.
SHOTS = {
    "inspector": ((150, 50), "TSFFLantern/10.1/0x67", TYPING),
    "page": ((200, 50), "TxtCwelcome", []),
    "problems": ((100, 20), None, ["p"]),
    "fault": ((100, 26), "SUBTmessages/xfault_curly_quote", []),
}


def draw_cell(pen, box, character, ink, paper, font):
    """Blocks fill their cell exactly, as they do in a terminal and not in a font."""
    left, top, right, _ = box
    pen.rectangle(box, paper)
    if character == "▀":
        pen.rectangle((left, top, right, top + CELL_HEIGHT // 2 - 1), ink)
    elif character in SHADES:
        share = (SHADES.index(character) + 1) / len(SHADES)
        pen.rectangle(
            box, tuple(round(a * share + b * (1 - share)) for a, b in zip(ink, paper, strict=True))
        )
    else:
        pen.text((left, top), character, ink, font)


def picture(app):
    names = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
    fonts = {bold: ImageFont.truetype(name, FONT_SIZE) for bold, name in names.items()}
    size = app.size.width * CELL_WIDTH + 2 * MARGIN, app.size.height * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, app.current_theme.background)
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        left, top = MARGIN, MARGIN + row * CELL_HEIGHT
        for text, style, _ in strip:
            colours = [tuple(each.get_truecolor()) for each in (style.color, style.bgcolor)]
            ink, paper = reversed(colours) if style.reverse else colours
            for character in text:
                right = left + cell_len(character) * CELL_WIDTH
                box = left, top, right - 1, top + CELL_HEIGHT - 1
                draw_cell(pen, box, character, ink, paper, fonts[bool(style.bold)])
                if style.strike:
                    pen.line((left, top + CELL_HEIGHT // 2, right, top + CELL_HEIGHT // 2), ink)
                left = right
    return image


async def main():
    for name, (size, address, keys) in SHOTS.items():
        async with inspector(DEMO, at=address, size=size, depth=Depth.TRUE) as screen:
            await screen.press(*keys)
            picture(screen.app).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
