# The night of the fog.

func void main(void)
{
	message xfog
	sound_dialog_play c02_01_01
	text_console chart_table
	objective_set(1);
}

func void sound_the_horn(void)
{
	text_console foghorn
	message xanswer
	objective_set(2);
}
