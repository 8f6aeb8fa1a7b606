"""Draws each page and text of a game, and prints their number, the CPU time and a checksum.

It runs as a script, with any version of `oni` on the path.
"""

import sys
import time
import zlib

from oni import RELEASES, open_oni
from oni.texts import all_texts
from oni.typeset.draw import draw_panels
from oni.typeset.panels import set_alone, set_page

game, release, pictures = open_oni(sys.argv[1]), RELEASES["us"], {}
for text in (each for each in all_texts(game.files) if each.is_drawn):
    if text.page:
        panels = set_page(text.page, text.owner.tag, game.stage, release)
        pictures[text.address.rsplit("/", 2)[0]] = panels
    else:
        pictures[text.address] = set_alone(text.data, text.box(game.stage), release)
seconds = checksum = 0
for panels in pictures.values():
    start = time.process_time()
    pixels = draw_panels(panels, game.colours)
    seconds += time.process_time() - start
    checksum = zlib.crc32(pixels.tobytes(), checksum)
print(len(pictures), seconds, checksum)
