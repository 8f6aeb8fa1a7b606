"""Total Annihilation: its file formats, load order, fonts and texts.

The game asks for a file by a path such as `fonts/console.fnt`. Several files can answer to one
path: loose ones, members of archives, and those in a language's or a mod's folder. Each is a *copy*
of that path, and the load order decides which copy the game uses.
"""
