"""The flags and keys by which the core's advice is followed. The core itself names none."""

from oni.encoding.releases import RELEASES
from oni.errors import Remedy

_BUILD_FLAGS = {
    Remedy.BUILD: "with build, which --draft previews",
    Remedy.ADD_GLYPHS: "with build --glyphs-from FONT.ttf",
    Remedy.UPDATE_PO: "with text --update",
    Remedy.ENCODE: "with build",
    Remedy.USE_UTF8: "with build --release us-utf8",
}
_FLAGS = {
    Remedy.LEND_GAME: "with --game PATH",
    Remedy.NAME_RELEASE: f"with --release {'|'.join(RELEASES)}",
    Remedy.CHOOSE_FAMILY: "with --family",
    Remedy.CHOOSE_FONT: "with --size and --style",
    Remedy.CHOOSE_NO_FONT: "(--size, --style)",
    Remedy.CHOOSE_FONTS: "with --fonts",
    Remedy.NAME_CODE_PAGE: "with --codepage",
    Remedy.NAME_GP3: "with --gp3 NAME",
    Remedy.LIST_ALL: "with --all",
    Remedy.NAME_PALETTE: "with --palette FILE",
    **_BUILD_FLAGS,
}

_KEYS = {
    Remedy.LEND_GAME: "with the key o, or --game PATH",
    Remedy.NAME_RELEASE: "with the key r, or --release",
    Remedy.NAME_CODE_PAGE: "with --codepage",
    Remedy.LIST_ALL: "with the key a",
    **_BUILD_FLAGS,
}


def with_flags(message: str) -> str:
    return _with(_FLAGS, message)


def with_keys(message: str) -> str:
    return _with(_KEYS, message)


def _with(means: dict[Remedy, str], message: str) -> str:
    for remedy, how in means.items():
        message = message.replace(remedy, f"{remedy} {how}")
    return message
