"""In 16 colours, text must be readable on the terminal's own background."""

import pytest

from oni import DEMO
from tests.tui.driving import inspector
from tui.drawing.inks import Depth

# xterm's default colours, by their number.
XTERM = ["000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"]
XTERM += ["7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff"]
WHITE, BLACK = "ffffff", "000000"


def contrast(*colours):
    """Return the contrast ratio of two colours, as WCAG 2 defines it."""

    def luminance(colour):
        red, green, blue = (((x / 255 + 0.055) / 1.055) ** 2.4 for x in bytes.fromhex(colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(("theme", "backgrounds"), [("", [WHITE, BLACK]), ("T", [WHITE])])
async def test_every_word_stands_out_from_the_background(theme, backgrounds):
    async with inspector(DEMO, size=(120, 40), depth=Depth.FEW) as screen:
        await screen.press(*theme)
        for key in "right", "p", "c", "x", "?", "ctrl+p":
            await screen.press(key)
            for text, style, _ in (each for strip in screen.strips for each in strip):
                if any(map(str.isalnum, text)) and style.color and not style.color.is_default:
                    own = style.bgcolor and not style.bgcolor.is_default
                    behind = [XTERM[style.bgcolor.number]] if own else backgrounds
                    colour = XTERM[style.color.number]
                    assert all(contrast(colour, each) >= 3 for each in behind), (key, text, style)
            await screen.press("escape")
