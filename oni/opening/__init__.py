"""Opening a path as Oni's files, Total Annihilation's, or both."""

from oni.opening.paths import DEMO, open_oni, open_path, open_source, open_ta
from oni.opening.source import AnySource, Source

__all__ = ["DEMO", "AnySource", "Source", "open_oni", "open_path", "open_source", "open_ta"]
