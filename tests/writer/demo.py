"""Rebuilds the demo game that ships in the package: python -m tests.writer.demo"""

import shutil
from pathlib import Path

from .container import write_game
from .lantern import faults, level0, level1, level2, scripts
from .scripts import write_scripts

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "oni/source/demo"
FONT_LICENCE = ROOT / "tests/data/oni/DejaVu-LICENSE.txt"


def write_demo(folder):
    levels = {
        0: level0.instances(),
        1: level1.instances(),
        2: level2.instances() + faults.consoles(),
    }
    write_game(folder, levels)
    write_scripts(Path(folder, "GameDataFolder/IGMD"), scripts.FILES)
    shutil.copyfile(FONT_LICENCE, Path(folder, "LICENSE-DejaVu.txt"))


if __name__ == "__main__":
    write_demo(DEMO)
