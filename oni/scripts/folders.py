"""The folders that the game loads scripts from. Their names are in lower case here."""

SCRIPT_FOLDER = "igmd"
GLOBAL_FOLDER = "global"  # which every level loads
RETAIL_FOLDERS = {
    1: "envwarehouse",
    2: "manplant",
    3: "lab",
    4: "airport",
    6: "airport_iii",
    8: "tctf",
    9: "power",
    10: "power_ii",
    11: "state",
    12: "roof",
    13: "dream_lab",
    14: "neuro",
    18: "tctf_ii",
    19: "compound",
}
_LOADED = {GLOBAL_FOLDER, *RETAIL_FOLDERS.values()}


def is_in_subfolder(path: str) -> bool:
    """Return whether a script lies below a level's folder, where the game does not look."""
    *above, own, _ = f"/{path}".lower().split("/")
    return own not in _LOADED and (SCRIPT_FOLDER in above[:-1] or not _LOADED.isdisjoint(above))
