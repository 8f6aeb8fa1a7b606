"""Addresses: `[level/]instance[/part...]`, safe to paste into a shell and back."""

from urllib.parse import quote, unquote, unquote_to_bytes

from oni.errors import NotFoundError


def segment(name: str | bytes) -> str:
    """One name as one part of an address: `/`, spaces and the like become `%XX`."""
    return quote(name if isinstance(name, bytes) else _to_bytes(name), safe="+=,")


def path_segments(path: str) -> str:
    return "/".join(map(segment, path.split("/")))


def base_name(place: str) -> str:
    """The file's own name in a path with either slash, or in `ARCHIVE:path`."""
    return place.replace("\\", "/").replace(":", "/").rpartition("/")[2]


def name_in(part: str) -> str:
    return unquote(part, errors="surrogateescape")


def bytes_in(part: str) -> bytes:
    return unquote_to_bytes(_to_bytes(part))


def _to_bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogateescape")


def number_in(part: str) -> int | None:
    return int(part) if part.isascii() and part.isdigit() and len(part) < 10 else None


def code_in(part: str) -> int:
    """The character code in `0x41`."""
    try:
        code = int(part, 16)
    except ValueError:
        code = -1
    if not (part.lower().startswith("0x") and 0 <= code <= 0xFFFF):
        raise NotFoundError(f"{part} is not a character code such as 0x41")
    return code


def is_under(address: str, ancestor: str) -> bool:
    return address == ancestor or address.startswith(ancestor + "/")


def level_prefix(level: int | None) -> str:
    return "" if level is None else f"level{level}/"


def sort_key(address: str) -> tuple[int, str]:
    """Return a key that sorts addresses by their level's number, and then by their instance."""
    first, _, rest = address.partition("/")
    level = number_in(first.removeprefix("level").partition("_")[0])
    has_level = first.startswith("level") and level is not None
    return (level or 0, rest.partition("/")[0]) if has_level else (0, address)
