"""Level 2: fog, and a ferry that needs a pilot."""

from ..fonts import PLAIN
from ..instance import dummy, placeholder
from ..pages import console, diary_page, objectives, page, string
from ..pictures import DXT1, texture
from . import art, typefaces
from .house_style import BLANK, FOAM, FRAME, aside, heading, leaf


def instances():
    return [
        typefaces.signals(),
        chart_table(),
        foghorn(),
        goals(),
        diary(),
        dummy("M3GMwhale"),
        dummy("SNDDfoghorn"),
        placeholder("ONWCflare_pistol"),
    ]


def chart_table():
    passage = [
        heading("The way through the Teeth", size=14),
        "The ferry [g.Marigold] comes in from the south-east at nine. She must keep the "
        "[y.light] on her right hand and the five [r.Teeth] on her left.",
        BLANK,
        "The [c.channel] is forty yards wide. In [l.fog] it feels like four.",
        BLANK,
        aside("Soundings are in fathoms, except where the whale was."),
    ]
    tides = [
        heading("Tonight's tides", FOAM),
        BLANK,
        "[b.High water] at 18:40, over the third step",
        "[r.Half tide] at 21:50, and the Teeth begin to show",
        "[b.Low water] at 00:55, good for mussels",
    ]
    picture = texture("sea_chart", art.chart(), DXT1, mips=True)
    return console("chart_table", page(passage, image=picture), page(tides, image=FRAME))


def foghorn():
    phrases = [
        heading("A keeper's phrase book of Whale"),
        BLANK,
        "[c.One long:] Good evening.",
        "[c.Two long:] I am a rock. Please go around.",
        "[c.Long, short, long:] A friend of mine is lost.",
        "[c.Three short:] Never do this. We had to repaint.",
    ]
    wire = [
        heading("Last message received", FOAM),
        BLANK,
        string(
            "MARIGOLD TO TERN ROCK. FOG THICK. PIANO UNEASY.", family="TSFFSignals", style=PLAIN
        ),
        string("PLEASE ADVISE.", family="TSFFSignals", style=PLAIN),
    ]
    return console("foghorn", page(phrases, image=FRAME), page(wire, image=FRAME))


def goals():
    return objectives(
        "level_2",
        2,
        leaf("Sound the foghorn.", hint="The phrase book is on the console beside it."),
        leaf("Bring the Marigold through the Teeth.", hint="You know someone who swims there."),
    )


def diary():
    entry = leaf(
        heading("Wednesday"),
        "Long, short, long. Then nothing, for so long that I counted my own buttons. Then the "
        "whole sea [b.hummed,] and out of the fog came a whale, and behind her a ferry.",
        BLANK,
        "I think I shall stay.",
        hint="The Keeper is back tomorrow. Hide the sardine tins.",
    )
    return diary_page("wednesday", 2, 1, entry)
