"""Links between instances, resolved as the game resolves them."""

from typing import Any, Generic, TypeVar, cast

from oni.base.dependencies import depend_on_name
from oni.base.limits import Tally
from oni.base.records import Field, Record
from oni.container.instance import Instance
from oni.container.template import Template
from oni.errors import BrokenLinkError

T = TypeVar("T", bound=Template, covariant=True)
_NOT_FOLLOWED = None, None


class Link(Generic[T]):
    """The value of a link field: the id of a descriptor in the same file, or 0 if it is empty."""

    __slots__ = ("id", "offset", "source", "templates")

    def __init__(self, source: Instance, offset: int, id: int, templates: tuple[type[T], ...]):
        self.source = source
        self.offset = offset
        self.id = id
        self.templates = templates

    def __bool__(self) -> bool:
        return self.id != 0

    @property
    def field(self) -> str:
        """The name of the field that holds it."""
        return self.source.file.parsed[self.source.index].names_by_offset[self.offset]

    def descriptor(self) -> Instance | None:
        """Return the descriptor in the linking file, which may be a placeholder, or None."""
        if not self.id:
            return None
        index, file = self.id >> 8, self.source.file
        if self.id & 0xFF != 1 or index >= file.count:
            raise self._broken(f"{self.id:#x}, which is the id of none of {file.count} descriptors")
        known = file.parsed.get(index)
        return known.origin if known else Instance(file, index)

    @property
    def name(self) -> str | None:
        """The name that the link refers to, whether or not any file holds it."""
        descriptor = self.descriptor()
        return descriptor.name if descriptor else None

    def target(self, *, own_copy_first: bool = False) -> Instance | None:
        """Return the instance that the link leads to, or None if it is empty or unresolved.

        With `own_copy_first`, a copy in the linking file wins over one that hides it.
        """
        descriptor = self.descriptor()
        return _reached(descriptor, own_copy_first) if descriptor else None

    def why_absent(self) -> str:
        """Return a message, with advice, for a link that leads nowhere."""
        if name := self.name:
            return self.source.file.scope.why_absent(name)
        return f"{self.source.address} links to no {self.expected}; link it to one"

    def template(self) -> type[T] | None:
        """Return the template that the link's target is read with. Raise if it is broken."""
        descriptor = self.descriptor()
        return self._template(descriptor) if descriptor else None

    def _template(self, descriptor: Instance) -> type[T]:
        for template in self.templates:
            if descriptor.tag == template.TAG:
                return template
        raise self._broken(f"{descriptor.tag} {descriptor.name or descriptor.index}")

    def follow(self, tally: Tally | None = None, *, own_copy_first: bool = False) -> T | None:
        """Return the link's target, parsed, or None if it is empty or unresolved.

        One `tally` for many links limits how often they may lead to the same text.
        """
        followed = self.source.file.followed
        found, name = followed.get(self.id, _NOT_FOLLOWED) if not own_copy_first else _NOT_FOLLOWED
        if isinstance(found, self.templates):
            if name:
                depend_on_name(name)
        else:
            if (descriptor := self.descriptor()) is None:
                return None
            template = self._template(descriptor)
            if (target := _reached(descriptor, own_copy_first)) is None:
                return None
            found = target.read(template)
            if not own_copy_first:
                followed[self.id] = found, descriptor.name
        if tally:
            tally.use_text(found, found.weight, self.source.file.path)
        return found

    @property
    def expected(self) -> str:
        """The tags that the link may lead to, as words for a message."""
        return " or ".join(template.TAG for template in self.templates)

    def _broken(self, destination: str) -> BrokenLinkError:
        problem = f"a link to {self.expected} leads to {destination}"
        return BrokenLinkError.at(str(self.source), problem, self.offset)


def _reached(descriptor: Instance, own_copy_first: bool) -> Instance | None:
    return descriptor if own_copy_first and descriptor.has_data else descriptor.in_use


class LinkTo(Field[Link[T]]):
    """A field that links to an instance of one of the given templates."""

    def __init__(self, offset: int, *templates: type[T], xml: str | None = None) -> None:
        super().__init__(offset, 4, "link", xml)
        self.templates = templates

    def read(self, record: Record, at: int) -> Link[T]:
        id = int.from_bytes(record.data[at : at + 4], "little")
        return Link(cast(Instance, record.origin), at, id, self.templates)


def links_in(record: Record) -> list[Link[Any]]:
    """Return the links of a record that are not empty."""
    return [link for link in record.values_of(LinkTo) if link.id]
