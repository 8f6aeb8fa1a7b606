# The first evening on Tern Rock.

func void main(void)
{
	message xwelcome 240
	sound_dialog_play c01_01_01
	sound_dialog_play_block c01_01_02
	sound_dialog_play_block c01_01_03
	sound_dialog_play_block c01_01_04
	text_console welcome
	objective_set(1);
}

func void try_the_door(bool has_key)
{
	if (has_key) text_console lamp_room
	else message xdoor
}

func void light_the_lamp(void)
{
	objective_set(2);
	message("xlamp_lit", 300);
	sound_dialog_play c01_03_01
}
