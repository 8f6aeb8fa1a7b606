"""The demo's pictures."""

import random

from .canvas import Canvas, polar

NIGHT, NAVY, SEA = "#0b1030", "#14244a", "#2c5c8c"
BRASS, DARK_BRASS, FLAME = "#e0b060", "#7c5828", "#fff0b0"
CHALK, CORAL, FOAM, LEADER = "#f0ece0", "#e05848", "#90d8e8", "#40ff60"

# Where each leader line starts on a dial, and the row at which it meets its label.
LEFT_LEADERS = [((66, 20), 10), ((51, 46), 38), ((58, 73), 66)]
RIGHT_LEADERS = [((25, 24), 10), ((46, 40), 38), ((38, 66), 66)]


def lighthouse():
    canvas, rng = Canvas(320, 96), random.Random(3)
    canvas.gradient(NIGHT, "#50407c", 0, 48)
    canvas.gradient("#50407c", "#f09870", 48, 70)
    canvas.gradient(SEA, NIGHT, 70, 96)
    for _ in range(60):
        canvas.disc("#ffffffc0", rng.uniform(0, 320), rng.uniform(0, 46), rng.uniform(0.3, 0.8))
    canvas.disc("#fff0b018", 28, 20, 12)
    canvas.disc(CHALK, 28, 20, 7)
    for _ in range(60):
        x, y = rng.uniform(0, 320), rng.randint(72, 94) + 0.5
        canvas.line("#f8c0a040", (x, y), (x + rng.uniform(4, 14), y))
    for spread in range(3, 22, 3):
        canvas.polygon("#fff0b016", (76, 21), (320, 30 - spread), (320, 30 + spread))
    draw_tower(canvas, 76)
    draw_whale(canvas, 214, 82)
    draw_ferry(canvas, 282, 71)
    return canvas.finished()


def draw_tower(canvas, x):
    canvas.box("#c8c0c0", x + 8, 62, x + 30, 76)
    canvas.polygon("#a03c40", (x + 6, 63), (x + 10, 55), (x + 27, 55), (x + 33, 63))
    canvas.box("#ffc040", x + 19, 65, x + 24, 70)
    for band in range(5):
        top, half = 28 + 10 * band, 6 + band
        upper, lower = (x + half, top), (x + half + 1, top + 10)
        left_side = (x - half - 1, top + 10), (x - half, top)
        canvas.polygon(CORAL if band % 2 else CHALK, upper, lower, *left_side)
    canvas.polygon("#20104048", (x - 6, 28), (x - 2, 28), (x - 4, 78), (x - 11, 78))
    canvas.box(NAVY, x - 2, 50, x + 2, 56, radius=2)
    for radius in (15, 11, 8):
        canvas.disc("#ffe08030", x, 21, radius)
    canvas.box(FLAME, x - 4, 16, x + 4, 26)
    canvas.box(NIGHT, x - 9, 26, x + 9, 29)
    canvas.polygon(CORAL, (x - 7, 16), (x, 8), (x + 7, 16))
    rock = [(-52, 96), (-38, 85), (-27, 83), (-17, 75), (34, 74), (43, 83), (54, 86), (66, 96)]
    canvas.polygon("#10142c", *((x + across, y) for across, y in rock))


def draw_whale(canvas, x, y):
    hide = "#88a8d0"
    canvas.shape("chord", [(x - 18, y - 11), (x + 18, y + 11)], start=180, end=360, fill=hide)
    tail = [(21, 0), (25, -7), (19, -13), (27, -10), (35, -13), (29, -7), (28, 0)]
    canvas.polygon(hide, *((x + across, y + up) for across, up in tail))
    canvas.disc(NIGHT, x - 10, y - 4, 1)
    canvas.arc(CHALK, x - 10, y - 15, 5, 220, 20)
    canvas.arc(CHALK, x - 1, y - 15, 5, 160, 320)
    canvas.line(FOAM, (x - 22, y + 0.5), (x + 33, y + 0.5))


def draw_ferry(canvas, x, y):
    canvas.polygon(NIGHT, (x - 14, y - 4), (x + 12, y - 4), (x + 10, y + 1), (x - 10, y + 1))
    canvas.box(NIGHT, x - 7, y - 9, x + 8, y - 3)
    canvas.box(NIGHT, x + 1, y - 13, x + 4, y - 8)
    for window in (-5, -1, 3):
        canvas.box("#ffc040", x + window, y - 7, x + window + 2, y - 5)


def chart():
    canvas = Canvas(256, 96, NAVY)
    for step in range(16, 256, 32):
        canvas.line("#90d8e828", (step + 0.5, 0), (step + 0.5, 96))
        canvas.line("#90d8e828", (0, step + 0.5), (256, step + 0.5))
    land = [(0, 0), (62, 0), (54, 16), (36, 26), (24, 44), (40, 58), (48, 78), (34, 96), (0, 96)]
    canvas.line(SEA, *land[1:-1], width=12)
    canvas.polygon("#d8c898", *land)
    for x, y in [(104, 74), (116, 68), (128, 76), (140, 67), (152, 75)]:
        canvas.polygon(CORAL, (x - 4, y + 4), (x, y - 5), (x + 4, y + 4))
    for colour, radius in [("#fff0b020", 20), ("#fff0b030", 13), ("#d8c898", 6), (CORAL, 2.5)]:
        canvas.disc(colour, 112, 22, radius)
    for x in range(36, 250, 8):
        canvas.disc(FOAM, x, 46 + max(x - 150, 0) ** 2 / 240, 1.5)
    draw_rose(canvas, 222, 28, 20)
    return canvas.finished()


def draw_rose(canvas, x, y, radius):
    for angle in (45, 135, 225, 315, 0, 90, 180, 270):
        tip = polar(x, y, radius * (0.6 if angle % 90 else 1), angle)
        light = CORAL if angle == 270 else CHALK
        for side, colour in [(-45, light), (45, BRASS)]:
            canvas.polygon(colour, (x, y), tip, polar(x, y, radius / 5, angle + side))


def frame():
    """Three parts of 12 px each way; the middle ones are even, so that they stretch well."""
    canvas = Canvas(36, 36)
    canvas.box(DARK_BRASS, 2, 3, 34, 33, radius=3)
    canvas.box(BRASS, 3, 4, 33, 32, radius=3)
    canvas.box(DARK_BRASS, 6, 7, 30, 29)
    canvas.box(NAVY, 7, 8, 29, 28)
    for x in (6, 30):
        for y in (6, 30):
            canvas.disc(DARK_BRASS, x, y, 5.5)
            canvas.disc(BRASS, x, y, 4.5)
            canvas.disc(FLAME, x - 1, y - 1, 1.5)
    return canvas.finished()


def oil_can():
    canvas = Canvas(48, 48)
    canvas.gradient(SEA, NIGHT, 0, 48)
    canvas.arc(DARK_BRASS, 13, 31, 8, 60, 300, width=2.5)
    canvas.line(BRASS, (28, 34), (40, 13), width=2.5)
    canvas.polygon(BRASS, (15, 22), (27, 22), (32, 41), (10, 41))
    canvas.box(DARK_BRASS, 17, 18, 25, 22, radius=1)
    canvas.line(FLAME, (18, 25), (15, 38), width=1.5)
    canvas.disc(FLAME, 42, 20, 1.6, squash=1.5)
    return canvas.finished()


def dial():
    canvas = Canvas(96, 96)
    for colour, radius in [(DARK_BRASS, 46), (BRASS, 44), (DARK_BRASS, 40), (NAVY, 39)]:
        canvas.disc(colour, 48, 48, radius)
    return canvas


def lamp_dial():
    canvas = dial()
    canvas.arc(SEA, 48, 48, 35, 160, 380, width=5)
    canvas.arc("#ffa040", 48, 48, 35, 160, 320, width=5)
    canvas.disc("#ffa04030", 48, 47, 18)
    for colour, radius in [("#ffa040", 9), (FLAME, 5)]:
        canvas.disc(colour, 48, 50, radius)
        canvas.polygon(colour, (48 - radius, 48), (48, 50 - 2.4 * radius), (48 + radius, 48))
    for x in (38, 48, 58):
        canvas.disc(FOAM, x, 73, 3)
    return canvas


def compass_dial():
    canvas = dial()
    canvas.arc(SEA, 48, 48, 35, 0, 360, width=4)
    canvas.arc(FOAM, 48, 48, 35, 170, 330, width=4)
    draw_rose(canvas, 48, 48, 27)
    canvas.disc("#b8a0ff", 38, 66, 3.5)
    return canvas


def with_leaders(face, leaders, *, mirrored=False):
    """A help picture: the dial, and lines out to labels on its right, or its left if mirrored."""
    canvas = Canvas(128, 96)
    shift, elbow, edge = (32, 28, 0) if mirrored else (0, 100, 128)
    canvas.paste(face, shift)
    for (x, y), row in leaders:
        canvas.line(LEADER, (x + shift, y), (elbow, row + 0.5), (edge, row + 0.5))
        canvas.disc(LEADER, x + shift, y, 2)
    return canvas.finished()
