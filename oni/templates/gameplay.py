"""Level data that holds no text, read only for the scripts, messages and speech that it names."""

from collections.abc import Iterator

from oni.base.records import Array, Chars, Nested, Record, s16, u16, u32
from oni.container.template import Template
from oni.errors import DamagedError

NEUTRALS = "BINACJBONeutral"


class LevelSetup(Template):
    """A level's main instance, of which only the name of its script folder is read."""

    TAG = "ONLV"
    script_folder = Chars(0x00, 64)


class Prompt(Record):
    """An entry of the game's settings that names a message to show in some levels."""

    note = Chars(0x00, 32)
    first_level = s16(0x20)
    last_level = s16(0x22)
    message = Chars(0x24, 32)


class GameSettings(Template):
    """The game's settings, of which only the prompts are read."""

    TAG = "ONGS"
    count = u32(0xAF8)
    prompts = Array(0xAFC, Nested(0, Prompt), 16)

    def messages(self) -> list[bytes]:
        """Return the names of the messages that the prompts show."""
        return [prompt.message for prompt in self.prompts[: self.count] if prompt.message]


class Talk(Record):
    """One line of a bystander's conversation."""

    SIZE = 0x28
    sound = Chars(0x08, 32)


class Neutral(Record):
    """A bystander whom the player can talk to, which the game calls a neutral."""

    kind = Chars(0x00, 4)
    count = u16(0x46)
    hail = Chars(0x5C, 32)
    broken_off = Chars(0x7C, 32)
    enemy_near = Chars(0x9C, 32)
    lines = Array(0x100, Nested(0, Talk), count)

    def sounds(self) -> Iterator[bytes]:
        """Yield the names of the sounds that the bystander can speak."""
        talk = (line.sound for line in self.lines)
        return filter(None, (self.hail, self.broken_off, self.enemy_near, *talk))


class _ListHeader(Record):
    kind = Chars(0x00, 4)
    size = u32(0x04)
    version = u32(0x08)


class _Length(Record):
    value = u32(0x00)


class ObjectList(Template):
    """A block of binary data, read as a list of a level's objects."""

    TAG = "BINA"
    size = u32(0x00)
    raw_offset = u32(0x04)

    def neutrals(self) -> Iterator[Neutral]:
        """Yield the bystanders in the list."""
        # Its block lies where a texture's pixels would.
        block = self.origin.file.pixels(
            self.raw_offset, self.raw_offset, self.size, "an object list"
        )
        if _ListHeader.parse(block, self.origin).kind != b"CJBO":
            raise DamagedError.at(str(self.origin), "its block is no object list (no CJBO)")
        at = _ListHeader.SIZE
        while length := _Length.parse(block[at : at + _Length.SIZE], self.origin).value:
            start, at = at + _Length.SIZE, at + _Length.SIZE + length
            if block.startswith(b"TUEN", start):
                yield Neutral.parse(block[start:at], self.origin)
