func void bring_the_ferry_home(void)
{
	# Deliberate fault: the message is called xferry_safe, so the player sees nothing.
	message xfery_safe
	sound_dialog_play c02_03_01
}
