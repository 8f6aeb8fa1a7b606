"""Rebuilds the demos that ship in the package: python -m tests.writer.demo"""

import shutil
from pathlib import Path

from .container import write_game
from .folders import write_files
from .lantern import faults, level0, level1, level2, menu_font, scripts
from .scripts import write_scripts

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "oni/opening/demo"
TA_DEMO = ROOT / "oni/opening/demo-ta"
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


def write_ta_demo(folder):
    files = {"anims/hattfont12.gaf": menu_font.font(), "palettes/PALETTE.PAL": menu_font.palette()}
    write_files(folder, files)
    shutil.copyfile(FONT_LICENCE, Path(folder, "LICENSE-DejaVu.txt"))


if __name__ == "__main__":
    write_demo(DEMO)
    write_ta_demo(TA_DEMO)
