"""Addresses: `[level/]instance[/part...]`, safe to paste into a shell and back."""

from urllib.parse import quote, unquote, unquote_to_bytes

from oni.errors import NotFoundError


def segment(name: str | bytes) -> str:
    """Return a name as one part of an address: `/`, spaces and the like become `%XX`."""
    return quote(name if isinstance(name, bytes) else _to_bytes(name), safe="+=,")


def path_segments(path: str) -> str:
    """Return a path as an address, with each of its parts escaped."""
    return "/".join(map(segment, path.split("/")))


def base_name(place: str) -> str:
    """Return the file name from a path with either slash, or from `ARCHIVE:path`."""
    return place.replace("\\", "/").replace(":", "/").rpartition("/")[2]


def name_in(part: str) -> str:
    """Return the name that one part of an address stands for. It undoes `segment`."""
    return unquote(part, errors="surrogateescape")


def readable(address: str) -> str:
    """Return an address for reading and not for pasting, with its escapes undone.

    What would not show, or would pass for a separator, stays escaped.
    """
    return "/".join(map(_readable_part, address.split("/"))) if "%" in address else address


def _readable_part(part: str) -> str:
    name = name_in(part)
    ends = 0, len(name) - 1
    return "".join(
        segment(each)
        if each == "/" or not each.isprintable() or (each == " " and at in ends)
        else each
        for at, each in enumerate(name)
    )


def bytes_in(part: str) -> bytes:
    """Return the bytes that one part of an address stands for."""
    return unquote_to_bytes(_to_bytes(part))


def _to_bytes(name: str) -> bytes:
    return name.encode("utf-8", "surrogateescape")


def number_in(part: str) -> int | None:
    """Return the decimal number that one part of an address is, or None."""
    return int(part) if part.isascii() and part.isdigit() and len(part) < 10 else None


def code_in(part: str) -> int:
    """Return the character code that a part such as `0x41` stands for, or raise."""
    try:
        code = int(part, 16)
    except ValueError:
        code = -1
    if not (part.lower().startswith("0x") and 0 <= code <= 0xFFFF):
        raise NotFoundError(f"{part} is not a character code such as 0x41")
    return code


def address_of(owner: str, part: str) -> str:
    """Return the address of a part of an owner. With no part, that is the owner's own."""
    return f"{owner}/{part}" if part else owner


def is_under(address: str, ancestor: str) -> bool:
    """Return whether an address is `ancestor` itself or lies below it."""
    return address == ancestor or address.startswith(ancestor + "/")


def level_prefix(level: int | None) -> str:
    return "" if level is None else f"level{level}/"


def sort_key(address: str) -> tuple[int, str]:
    """Return a key that sorts addresses by their level's number, and then by their instance."""
    first, _, rest = address.partition("/")
    level = number_in(first.removeprefix("level").partition("_")[0])
    has_level = first.startswith("level") and level is not None
    return (level or 0, rest.partition("/")[0]) if has_level else (0, address)


def stem_of(file_name: str) -> str:
    """Return the name that a file stands for: its own, less its suffix and OniSplit's escapes."""
    stem = file_name.rpartition(".")[0]
    return name_in(stem) if "%" in stem else stem
