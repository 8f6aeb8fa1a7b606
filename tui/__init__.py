"""The inspector and the commands. They show what `oni` computes, and compute nothing themselves."""
