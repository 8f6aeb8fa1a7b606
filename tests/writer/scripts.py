"""Scripts, and the level data that names scripts, messages and speech."""

from pathlib import Path

from .instance import Instance, Raw, chars, encoded, s16, u16, u32


def write_scripts(folder, files):
    """A str gets the line ends of the retail scripts; bytes are written as they are."""
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded(text.replace("\n", "\r\n") if isinstance(text, str) else text))
    return folder


def level_setup(name, script_folder):
    return Instance("ONLV", name, 0x300, {0: chars(script_folder, 64)})


def game_settings(messages, count=None):
    fields = {0xAF8: u32(len(messages) if count is None else count)}
    for number, key in enumerate(messages):
        at = 0xAFC + 0x44 * number
        fields |= {at: chars("a note", 32), at + 0x20: s16(0, 19), at + 0x24: chars(key, 32)}
    return Instance("ONGS", "game_settings", 0xAFC + 16 * 0x44, fields)


def bystander(hail="", broken_off="", enemy_near="", lines=()):
    calls = b"".join(encoded(name).ljust(32, b"\0") for name in (hail, broken_off, enemy_near))
    head = ((b"TUEN".ljust(0x46, b"\0") + u16(len(lines))).ljust(0x5C, b"\0") + calls).ljust(
        0x100, b"\0"
    )
    return head + b"".join(bytes(8) + encoded(name).ljust(32, b"\0") for name in lines)


def neutrals(*bystanders):
    objects = u32(39) + b"".join(u32(len(each)) + each for each in bystanders) + u32(0)
    block = b"CJBO" + u32(len(objects)) + objects
    return Instance("BINA", "CJBONeutral", 8, {0: u32(len(block)), 4: Raw(block)})
