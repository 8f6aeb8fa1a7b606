"""OniSplit's `.oni`: one named instance with its unnamed parts and raw data."""

from functools import cached_property

from oni.base.address import level_prefix, path_segments, segment
from oni.base.files import Region
from oni.container.binary import ONI_VERSION, BinaryContainer, Header
from oni.container.instance import (
    DESCRIPTOR,
    INSTANCE_HEADER,
    PLACEHOLDER,
    FileKind,
    Instance,
)
from oni.errors import DamagedError, OniError


def with_tag(tag: str, stem: str) -> str:
    """Return an instance's full name: the stem, with the tag in front unless it is there."""
    return stem if stem.startswith(tag) else tag + stem


class OniFile(BinaryContainer):
    """A `.oni` file, whose name is the name of its instance 0.

    The sizes that it declares are only upper limits.
    """

    KIND, VERSION = FileKind.ONI, ONI_VERSION

    @property
    def main(self) -> Instance:
        """Instance 0, which the file is named after."""
        if not self.count:
            raise DamagedError.at(self.path, "holds no instance")
        return Instance(self, 0)

    @cached_property
    def name(self) -> str:
        """The main instance's name, or the file's stem if the file cannot be read."""
        try:
            return with_tag(self.main.tag, self.stem)
        except OniError:
            return self.stem

    @property
    def twin_address(self) -> str:
        """An address with its folder, which tells it from the other platform's copy."""
        return path_segments(self.entry.label.rpartition(".")[0])

    def named(self, name: str) -> Instance | None:
        return self.main if name == self.name else None

    def name_of(self, instance: Instance, name_offset: int | None) -> str | None:
        return super().name_of(instance, name_offset) if instance.index else self.name

    @cached_property
    def _address(self) -> str:
        if self.scope.has_plain_address(self, self.name):
            return level_prefix(self.level) + segment(self.name)
        return self.twin_address if self.scope.why_not_loaded(self) else self.path_address

    def address_of(self, instance: Instance) -> str:
        return f"{self._address}/@{instance.index}" if instance.index else self._address

    def _check_extent(self, header: Header) -> None:
        size = header.descriptor_count * DESCRIPTOR.size
        rows = DESCRIPTOR.iter_unpack(self.stored.read(Header.SIZE, size, "the descriptors"))
        starts = (at for _, at, _, size, flags in rows if size and not flags & PLACEHOLDER)
        if last := max((at for at in starts if at <= header.data_size), default=0):
            self.stored.require(header.data_offset, last, "the last instance's header")

    def _body_size(self, instance: Instance) -> int:
        if instance.offset > self.header.data_size:
            raise DamagedError.at(str(instance), "it starts past the end of the data block")
        return min(instance.size - INSTANCE_HEADER, self._data_size - instance.offset)

    @cached_property
    def _data_size(self) -> int:
        return min(self.header.data_size, self.stored.size - self.header.data_offset)

    def cut_instances(self) -> list[Instance]:
        header, size = self.header, self.stored.size
        is_raw_cut = header.raw_size and header.raw_offset + header.raw_size > size
        room = -1 if is_raw_cut else size - header.data_offset + INSTANCE_HEADER
        rows = enumerate(DESCRIPTOR.iter_unpack(self.descriptors))
        cut = (Instance(self, index) for index, (_, at, _, length, _) in rows if at + length > room)
        return [each for each in cut if each.has_data]

    def raw(self) -> Region:
        return Region(self.stored, self.header.raw_offset, self.header.raw_size)

    def pixels(self, raw_offset: int, sep_offset: int, size: int, what: str) -> bytes:
        return self.raw().read(raw_offset or sep_offset, size, what)
