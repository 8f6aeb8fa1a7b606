"""The live box: every keystroke lays the text out again, by the rules of either game."""
