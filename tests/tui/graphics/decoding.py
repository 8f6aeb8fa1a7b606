"""Both protocols read back into pixels, from their published descriptions."""

import re
import zlib
from base64 import b64decode

import numpy as np

SIXELS = re.compile(rb"\x1bP[\d;]*q([^\x1b]*)\x1b\\")
KITTY_CHUNKS = re.compile(rb"\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\")


def from_sixel(body):
    width, height = map(int, re.match(rb'"1;1;(\d+);(\d+)', body).groups())
    picture, palette = np.full((height + 6, width, 3), -1), {}
    x = y = colour = 0
    for number, rgb, count, code, control in re.findall(
        rb"#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?([?-~])|([$-])", body
    ):
        if number:
            colour = int(number)
            assert colour < 256
            if rgb:
                palette[colour] = [round(int(each) * 2.55) for each in rgb.split(b";")]
        elif code:
            for row in (row for row in range(6) if (code[0] - 63) >> row & 1):
                picture[y + row, x : x + int(count or 1)] = palette[colour]
            x += int(count or 1)
            assert x <= width
        else:
            x, y = 0, y + 6 * (control == b"-")
    assert picture[:height].min() >= 0 and picture[height:].max() < 0
    return picture[:height]


def sixels(output):
    return [from_sixel(body) for body in SIXELS.findall(output)]


def kitty_commands(output):
    """Each command's keys, with the payload of all its chunks."""
    keys, payload = {}, b""
    for control, data in KITTY_CHUNKS.findall(output):
        assert len(data) <= 4096
        keys |= dict(each.split("=") for each in control.decode().split(","))
        payload += data
        if keys.get("m", "0") == "0":
            yield keys, b64decode(payload)
            keys, payload = {}, b""


def kitties(output):
    return [
        np.frombuffer(zlib.decompress(data), np.uint8).reshape(int(keys["v"]), int(keys["s"]), 3)
        for keys, data in kitty_commands(output)
        if keys["a"] == "T"
    ]


def kitties_left(output):
    shown = set()
    for keys, _ in kitty_commands(output):
        shown = shown | {keys["i"]} if keys["a"] == "T" else shown - {keys["i"]}
    return shown


def error(picture, expected):
    """The largest in any channel, at the whole zoom that their sizes give."""
    zoom = len(picture) // len(expected)
    wanted = expected[..., :3].repeat(zoom, 0).repeat(zoom, 1)
    assert picture.shape == wanted.shape
    return int(np.abs(picture.astype(int) - wanted).max())
