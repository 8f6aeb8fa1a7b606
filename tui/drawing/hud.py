"""What is wrong with the HUD's labels, marked on its picture as a dialog's faults are."""

from oni.typeset.ink import around, ink_by_line
from oni.typeset.labels import label_fits
from oni.typeset.panels import Panel
from oni.typeset.surface import Pixels, Surface

_CUT, _OVERLAPS = 0xFFFF5F5F, 0xFFFFD75F
_MARGIN = 2


def with_faults_marked(picture: Pixels, hud: Panel) -> Pixels:
    """Return a picture with labels framed: in yellow if they overlap, in red if cut."""
    if hud.doubt:
        return picture
    surface, fits = Surface(hud.box.width, hud.box.height), label_fits(hud)
    surface.paste(picture, 0, 0)
    run_into = {number for fit in fits.values() for number in fit.shared}
    for block in hud.blocks:
        excess, shared = fits[block.number]
        ink = around(ink_by_line(block.layout, block.x, block.baseline).values())
        if ink and (excess or shared or block.number in run_into):
            corners = ink.moved(-_MARGIN, -_MARGIN), ink.moved(_MARGIN, _MARGIN)
            surface.outline(around(corners) or ink, _CUT if excess else _OVERLAPS)
    if any(fit.excess for fit in fits.values()):
        surface.outline(surface.bounds, _CUT)
    return surface.channels
