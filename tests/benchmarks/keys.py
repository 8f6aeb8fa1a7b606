"""What a terminal sends for some keys."""

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, BACKSPACE, TAB, PAGE_DOWN = "\r", "\x1b", "\x7f", "\t", "\x1b[6~"
