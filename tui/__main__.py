import sys

from tui.cli import script

sys.exit(script())
