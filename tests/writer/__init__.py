"""Writes the files that oniscope reads. It never imports `oni`, so each side checks the other.

    door = console("TxtCdoor", ["First page", string("in red", colour=0xFFFF0000)], ["Second"])
    write_game(folder, {0: [tiny_family(advance=10), console_dialog()], 1: [door]})

A name may leave out its tag. A text is bytes, or a str that becomes Mac Roman. A link is an
instance, None, or a full name, which becomes a placeholder if the file has no such instance.
"""

# ruff: noqa: F401 - this module only gathers the names

from .container import write_game, write_level, write_oni
from .executable import executable
from .folders import write_files
from .fonts import (
    BOLD,
    ITALIC,
    PLAIN,
    Glyph,
    block_font,
    family,
    font,
    glyph,
    language,
    tiny_family,
)
from .gaf import Frame, frame, gaf, gaf_font
from .hpi import hpi
from .instance import Instance, Raw, dummy, hole, placeholder, s16, u16, u32
from .menus import (
    button,
    checkbox,
    group_box,
    image,
    label,
    level_name,
    list_box,
    menu,
    popup,
    skin,
)
from .pages import (
    console,
    diary_page,
    help_page,
    item_page,
    objectives,
    page,
    page_array,
    string,
    string_array,
    weapon_page,
)
from .pictures import (
    ARGB1555,
    ARGB4444,
    BGRX,
    DXT1,
    RGB555,
    RGBA,
    big_picture,
    nine_part,
    raw_texture,
    texture,
)
from .screens import console_dialog, dialog, dialog_item, hud_help, pause_dialog
from .scripts import bystander, game_settings, level_setup, neutrals, write_scripts
from .ta_font import fnt
from .tables import name_array, subtitles
from .tdf import gadget, gui, section, translations
