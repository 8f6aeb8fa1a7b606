"""The scripts. The demo has no ONLV, so their folders have the names of retail levels 1 and 2."""

LAMP = """\
# The first evening on Tern Rock.

func void main(void)
{
\tmessage xwelcome 240
\tsound_dialog_play c01_01_01
\tsound_dialog_play_block c01_01_02
\tsound_dialog_play_block c01_01_03
\tsound_dialog_play_block c01_01_04
\ttext_console welcome
\tobjective_set(1);
}

func void try_the_door(bool has_key)
{
\tif (has_key) text_console lamp_room
\telse message xdoor
}

func void light_the_lamp(void)
{
\tobjective_set(2);
\tmessage("xlamp_lit", 300);
\tsound_dialog_play c01_03_01
}
"""
FOG = """\
# The night of the fog.

func void main(void)
{
\tmessage xfog
\tsound_dialog_play c02_01_01
\ttext_console chart_table
\tobjective_set(1);
}

func void sound_the_horn(void)
{
\ttext_console foghorn
\tmessage xanswer
\tobjective_set(2);
}
"""
MISSPELT = """\
func void bring_the_ferry_home(void)
{
\t# Deliberate fault: the message is called xferry_safe, so the player sees nothing.
\tmessage xfery_safe
\tsound_dialog_play c02_03_01
}
"""
FILES = {
    "EnvWarehouse/lamp.bsl": LAMP,
    "manplant/fog.bsl": FOG,
    "manplant/fault_misspelt.bsl": MISSPELT,
}
