"""The flags by which the core's advice is followed. The core itself names none."""

from oni.errors import Remedy
from oni.release import RELEASES

_FLAGS = {
    Remedy.LEND_GAME: "with --game PATH",
    Remedy.NAME_RELEASE: f"with --release {'|'.join(RELEASES)}",
    Remedy.CHOOSE_FAMILY: "with --family",
    Remedy.CHOOSE_FONT: "with --size and --style",
    Remedy.CHOOSE_NO_FONT: "(--size, --style)",
    Remedy.CHOOSE_FONTS: "with --fonts",
    Remedy.LIST_ALL: "with --all",
}


def with_flags(message: str) -> str:
    for remedy, flag in _FLAGS.items():
        message = message.replace(remedy, f"{remedy} {flag}")
    return message
