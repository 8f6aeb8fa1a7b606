"""Level 1: Wren arrives, and lights the lamp."""

from ..instance import dummy, placeholder
from ..pages import console, diary_page, objectives, page
from ..pictures import RGB555, texture
from . import art
from .house_style import BLANK, FOAM, FRAME, ROSE, aside, heading, leaf


def instances():
    return [
        welcome(),
        lamp_room(),
        goals(),
        *diary(),
        dummy("M3GMgreat_lens"),
        dummy("SNDDc01_01_01"),
        dummy("OBANlens_turning"),
        placeholder("ONCCwren"),
    ]


def welcome():
    greeting = [
        heading("Tern Rock Light", size=14),
        "Welcome, apprentice. You are now in charge of one [y.lamp,] one [c.foghorn] and one "
        "hundred and twelve stairs.",
        BLANK,
        "Light the lamp at dusk. Keep the ferry off the [r.rocks.] If something [b.very large] "
        "sings to you in the night, be polite.",
        BLANK,
        aside("Gone ashore for a tooth. Back on Thursday. The Keeper"),
    ]
    household = [
        heading("Who lives here", FOAM),
        BLANK,
        "[y.Tock] is the clock in the hall. He knows everything, and will tell you on the hour.",
        BLANK,
        "[o.Kipper] is the cat. She is usually a stair.",
        BLANK,
        "[b.Bassoon] does not live here, strictly speaking, because she would not fit.",
    ]
    larder = [
        heading("In the larder", ROSE),
        BLANK,
        "Lamp oil, [g.14 cans]",
        "Tea, [g.9 pounds]",
        "Matches, [y.3, dry]",
        "Sardines, [r.none] (see Kipper)",
    ]
    picture = texture("tern_rock", art.lighthouse(), RGB555)
    pages = page(greeting, image=picture), page(household, image=FRAME), page(larder, image=FRAME)
    return console("welcome", *pages)


def lamp_room():
    steps = [
        heading("To light the lamp"),
        BLANK,
        "1. Draw back the [l.linen curtains] from the lens.",
        "2. Fill the well with [o.oil] up to the line.",
        "3. Trim the wick until it is [c.perfectly level.]",
        "4. Wind the clockwork, sixty turns.",
        "5. Strike a match, and [y.look away.]",
        BLANK,
        aside("There is no need to say anything, but most keepers do."),
    ]
    character = [
        heading("Our signature", FOAM),
        BLANK,
        "Every light has its own way of blinking, so that sailors can tell who is speaking. "
        "Ours is [y.two flashes] and then [b.ten seconds of dark.]",
        BLANK,
        "It means: here is the rock, there is the harbour, and somebody is awake.",
    ]
    return console("lamp_room", page(steps, image=FRAME), page(character, image=FRAME))


def goals():
    return objectives(
        "level_1",
        1,
        leaf("Find the key to the lamp room.", hint="Tock keeps it behind his pendulum."),
        leaf("Light the lamp before the sun goes down.", hint="The oil is in the larder."),
    )


def diary():
    arrival = leaf(
        heading("Monday"),
        "The supply boat left me on the jetty with my trunk and a cheese. The tower is much "
        "taller than it looked on the stamp.",
        BLANK,
        "I have been given a tour by a clock.",
        hint="Read the console in the hall.",
    )
    stairs = leaf(
        heading("New move: the Long Step"),
        "Take the [c.eighty-ninth] stair at a run, and land on the [c.ninety-first.]",
        hint="If the stair purrs, you have miscounted.",
    )
    return [
        diary_page("monday", 1, 1, arrival),
        diary_page("long_step", 1, 2, stairs, teaches_move=True),
    ]
