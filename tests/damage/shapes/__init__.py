"""Small files whose shape asks for far more work or memory than their size suggests.

Each builder writes into a folder and returns the path to open.
"""

from tests.damage.shapes import drafts, levels, ta, ta_texts, zips
from tests.damage.shapes.levels import level
from tests.damage.shapes.registry import SHAPES, patch

__all__ = ["SHAPES", "drafts", "level", "levels", "patch", "ta", "ta_texts", "zips"]
