"""What every level shares: the fonts, the spoken lines, the screens and the manual."""

from ..instance import dummy
from ..pages import help_page, item_page, weapon_page
from ..pictures import ARGB1555, ARGB4444, BGRX, RGBA, nine_part, texture
from ..screens import console_dialog, hud_help, pause_dialog
from ..tables import name_array, subtitles
from . import art, faults, menus, typefaces
from .house_style import BLANK, FAMILY, FRAME, aside, heading, leaf

SUBTITLES = {
    "01_01_01": "Wren:  Hello? I'm the new apprentice. The door was open.",
    "01_01_02": "Tock:  The door is always open. The wind borrowed it in March.",
    "01_01_03": "Wren:  You're a clock.",
    "01_01_04": "Tock:  I am the Assistant Keeper. Being a clock is how I relax.",
    "01_02_01": "Tock:  One hundred and twelve steps. The ninetieth is a cat, so tread lightly.",
    "01_02_02": "Wren:  And all this glass is for one little flame?",
    "01_02_03": "Tock:  It is a very little flame. The glass believes in it.",
    "01_03_01": "Wren:  Oh. You can see it touch the far side of the sky.",
    "02_01_01": "Tock:  Fog. The ferry is out there, and the lamp cannot find her.",
    "02_01_02": "Wren:  I sounded the horn twice. Why did I hear it three times?",
    "02_01_03": "Tock:  That is Bassoon. She is a whale, and thinks the horn is one too.",
    "02_02_01": "Skipper:  Tern Rock, this is the Marigold. We can't see our own hats out here.",
    "02_02_02": "Wren:  Marigold, follow the singing. She knows the way through the Teeth.",
    "02_03_01": "Skipper:  All ashore, forty souls and a piano. Give our thanks to your pilot.",
    "02_03_02": "Tock:  I shall enter it in the log as a quiet night.",
}
MESSAGES = {
    "xwelcome": "Welcome to [y.Tern Rock Light.]",
    "xdoor": "The lamp room is locked. Ask the [c.clock.]",
    "xoil": "You found a can of [o.lamp oil.]",
    "xcat": "That step is asleep.",
    "xlamp_lit": "[y.The lamp is lit.] Ships can see you from nineteen miles away.",
    "xfog": "[l.Fog is rolling in.] Go to the horn.",
    "xanswer": "Something [b.very large] has answered.",
    "xferry_safe": "[g.The Marigold is home.]",
    "xsaved": "The log is up to date.",
}
MOVES = ["Stand", "Climb_Stairs", "Step_Over_Cat", "Trim_Wick", "Polish_Lens", "Wave_At_Whale"]


def instances():
    return [
        typefaces.lantern(),
        subtitles("subtitles", SUBTITLES | faults.SUBTITLES),
        subtitles("messages", MESSAGES | faults.MESSAGES),
        console_dialog(FAMILY),
        pause_dialog(FAMILY),
        nine_part(FRAME, texture("brass", art.frame(), RGBA), (0, 12, 24, 36), (0, 12, 24, 36)),
        *hud(),
        *manual(),
        name_array("keeper_moves", MOVES),
        dummy("ONWCflare_pistol"),
        dummy("ONCCwren"),
        dummy("TRAMstep_over_cat"),
        *menus.instances(),
        faults.quit_dialog(),
    ]


def hud():
    lamp, compass = art.lamp_dial(), art.compass_dial()
    left = zip(["Oil in the lamp", "The flame", "Dry matches"], art.LEFT_LEADERS, strict=True)
    right = zip(["Height of the tide", "North", "Nearest whale"], art.RIGHT_LEADERS, strict=True)
    left_help = art.with_leaders(lamp, art.LEFT_LEADERS)
    right_help = art.with_leaders(compass, art.RIGHT_LEADERS, mirrored=True)
    # The help pictures are 32 px wider than the dials: half of that puts dial over dial.
    overlay = hud_help(
        [(text, left_help.width, row) for text, (_, row) in left],
        [(text, 0, row) for text, (_, row) in right],
        left=texture("left_help", left_help, ARGB4444),
        right=texture("right_help", right_help, ARGB4444),
        left_at=(16, 0),
        right_at=(-16, 0),
    )
    return [
        overlay,
        texture("left", lamp.finished(), ARGB1555),
        texture("right", compass.finished(), ARGB1555),
    ]


def manual():
    rules = leaf(
        heading("Three rules for keepers"),
        BLANK,
        "1. The [y.lamp] is lit from dusk until dawn.",
        "2. The [c.horn] is sounded whenever you cannot see the end of the jetty.",
        "3. The [o.cat] has right of way.",
        image=FRAME,
    )
    inks = leaf(
        heading("The inks of the log"),
        BLANK,
        "[b.Blue] is for tides, and [c.cyan] for signals.",
        "[g.Green] is for ships come safely home.",
        "[l.Lilac] is for fog, and [o.orange] for oil.",
        "[r.Red] is for rocks, and [y.yellow] for the lamp.",
        "[u.Umber] is where somebody spilled the tea.",
        image=FRAME,
    )
    oil = leaf(
        heading("Lamp oil"),
        "One can keeps the flame alive for a night. It smells faintly of turnips.",
        BLANK,
        aside("Not for salads. We have been through this."),
        hint="Carry it up the stairs in your left hand, and keep the right one for the rail.",
        image=texture("oil_can", art.oil_can(), BGRX),
    )
    pistol = leaf(
        heading("Flare pistol"),
        "Throws a [r.red star] three hundred feet into the air, where it hangs for a while and "
        "thinks things over.",
        hint="Point it at the sky. Any part of the sky will do.",
    )
    return [
        help_page("rules", 1, rules),
        help_page("inks", 2, inks),
        item_page("lamp_oil", 1, oil),
        weapon_page("flare_pistol", "ONWCflare_pistol", pistol),
    ]
