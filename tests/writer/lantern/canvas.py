"""Smooth drawing: Pillow's shapes have hard edges, so draw large and scale down."""

import math

from PIL import Image, ImageDraw

SCALE = 4


class Canvas:
    def __init__(self, width, height, colour="#00000000"):
        self.image = Image.new("RGBA", (width * SCALE, height * SCALE), colour)

    def shape(self, kind, points, **options):
        """Each shape gets its own layer, since ImageDraw replaces alpha instead of blending."""
        layer = Image.new("RGBA", self.image.size)
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        getattr(ImageDraw.Draw(layer), kind)(scaled, **options)
        self.image.alpha_composite(layer)

    def polygon(self, colour, *points):
        self.shape("polygon", points, fill=colour)

    def line(self, colour, *points, width=1):
        self.shape("line", points, fill=colour, width=round(width * SCALE), joint="curve")

    def box(self, colour, left, top, right, bottom, radius=0):
        corners = [(left, top), (right - 1 / SCALE, bottom - 1 / SCALE)]
        self.shape("rounded_rectangle", corners, fill=colour, radius=radius * SCALE)

    def disc(self, colour, x, y, radius, squash=1):
        corners = [(x - radius, y - radius * squash), (x + radius, y + radius * squash)]
        self.shape("ellipse", corners, fill=colour)

    def arc(self, colour, x, y, radius, start, end, width=1):
        corners = [(x - radius, y - radius), (x + radius, y + radius)]
        self.shape("arc", corners, start=start, end=end, fill=colour, width=round(width * SCALE))

    def gradient(self, upper, lower, top, bottom):
        size = self.image.width, (bottom - top) * SCALE
        mask = Image.linear_gradient("L").resize(size)
        band = Image.composite(Image.new("RGBA", size, lower), Image.new("RGBA", size, upper), mask)
        self.image.alpha_composite(band, (0, top * SCALE))

    def paste(self, other, x):
        self.image.alpha_composite(other.image, (x * SCALE, 0))

    def finished(self):
        return self.image.reduce(SCALE)


def polar(x, y, radius, degrees):
    """Clockwise from three o'clock, like Pillow's arcs."""
    angle = math.radians(degrees)
    return x + radius * math.cos(angle), y + radius * math.sin(angle)
