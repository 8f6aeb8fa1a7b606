"""Binary records, declared once as a table of fields.

    class Label(Record):
        text = Chars(0x00, 64)
        x = s16(0x40)

That one table gives the parser, the bounds errors, the field view and the hex dump's spans.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from struct import Struct
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, overload

from oni.base import limits
from oni.errors import DamagedError

T = TypeVar("T")
R = TypeVar("R", bound="Record")


class FieldValue(NamedTuple):
    """One field's place in its record's bytes, and what it holds."""

    name: str
    offset: int
    size: int
    type: str
    value: object
    is_compared: bool = True


class Xml(NamedTuple):
    """How OniSplit's XML writes a field. Consecutive fields may share a group."""

    name: str  # or `Group/Name`
    words: Mapping[str, int] = {}  # names that may be written in place of a number
    is_flags: bool = False  # several words may be given, and add up
    is_inline: bool = False  # a nested record's fields stand in its place, with `name` as a prefix


class Record:
    """A read-only view of bytes that decodes a field when it is first asked for."""

    FIELDS: ClassVar[tuple[Field[Any], ...]] = ()
    SIZE: ClassVar[int] = 0
    XML_CONSTANTS: ClassVar[Mapping[int, bytes]] = {}  # fixed bytes that OniSplit adds, by offset
    _COUNTED: ClassVar[tuple[Field[Any], ...]] = ()  # those whose size another field gives
    _ARRAYS: ClassVar[tuple[Array[Any], ...]] = ()

    def __init_subclass__(cls) -> None:
        declared = [value for value in vars(cls).values() if isinstance(value, Field)]
        cls.FIELDS = tuple(sorted([*cls.FIELDS, *declared], key=lambda field: field.offset))
        cls.SIZE = max([cls.SIZE, *(field.offset + field.size for field in declared)])
        cls._COUNTED = tuple(field for field in cls.FIELDS if not field.size)
        cls._ARRAYS = tuple(field for field in cls.FIELDS if isinstance(field, Array))

    def __init__(self, data: bytes, origin: object, base: int = 0) -> None:
        self.data = data
        self.origin = origin
        self.base = base

    @classmethod
    def parse(cls, data: bytes, origin: object) -> Self:
        """Return a record, or raise if a field lies outside `data`. Errors name `origin`."""
        record = cls(data, origin)
        for field in cls._COUNTED if len(data) >= cls.SIZE else cls.FIELDS:
            size = field.size_in(record)
            if field.offset + size > len(data):
                left = max(0, len(data) - field.offset)
                problem = f"{field.name} needs {size:,} bytes, but {left:,} are left"
                raise DamagedError.at(str(origin), problem, field.offset)
            if isinstance(field, Array):
                field.limit.check(field.length(record), origin, field.name)
        return record

    def item_count(self) -> int:
        """Return the number of fields in its arrays, as a measure of the work it can cause."""
        return sum([array.length(self) * array.item_fields for array in self._ARRAYS])

    @classmethod
    def packing(cls) -> Struct:
        """Return a struct for reading many records fast, if they are all numbers with no gaps."""
        return Struct(
            "<" + "".join(field.code for field in cls.FIELDS if isinstance(field, Number))
        )

    @classmethod
    @cache
    def fields_holding(cls, kind: type) -> tuple[Field[Any], ...]:
        """Return the fields that are of a class, or that contain a field of it."""
        return tuple(field for field in cls.FIELDS if field.holds(kind))

    def values_of(self, kind: type) -> list[Any]:
        """Return the value of each field of a class, including those in arrays and records."""
        found: list[Any] = []
        for field in self.fields_holding(kind):
            value = getattr(self, field.name)
            for each in value if isinstance(field, Array) else (value,):
                found += each.values_of(kind) if isinstance(each, Record) else (each,)
        return found

    @cached_property
    def names_by_offset(self) -> dict[int, str]:
        """The name of the field at each offset, such as `items[2].family`."""
        return {span.offset: span.name for span in self.spans()}

    def spans(self, prefix: str = "") -> Iterator[FieldValue]:
        """Yield each field's place and value in order, with arrays and records flattened."""
        for field in self.FIELDS:
            yield from field.spans(self, self.base + field.offset, prefix + field.name)


class Field(Generic[T]):
    """One field of a record, which reads its value from the record's bytes.

    `xml` is its name in OniSplit's XML, if it has one. `is_compared` is false for a field that
    diff passes over, because packing changes it or because it is compared in another form.
    """

    name = ""

    def __init__(
        self,
        offset: int,
        size: int,
        type_name: str,
        xml: Xml | str | None = None,
        *,
        is_compared: bool = True,
    ) -> None:
        self.xml = Xml(xml) if isinstance(xml, str) else xml
        self.is_compared = is_compared
        self.offset = offset
        self.size = size
        self.type_name = type_name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: Record, owner: type) -> T: ...
    def __get__(self, record: Record | None, owner: type) -> Self | T:
        if record is None:
            return self
        value = self.read(record, record.base + self.offset)
        if self.name:
            vars(record)[self.name] = value  # cached: later reads bypass this descriptor
        return value

    def read(self, record: Record, at: int) -> T:
        """Return the value that is stored at an offset of the record's data."""
        raise NotImplementedError

    def size_in(self, record: Record) -> int:
        """Return the field's size in one record, where it may depend on a count."""
        return self.size

    def holds(self, kind: type) -> bool:
        """Return whether the field is of a class, or contains a field of it."""
        return isinstance(self, kind)

    def spans(self, record: Record, at: int, name: str) -> Iterator[FieldValue]:
        """Yield the field's place and value, or those of each field in it."""
        size, value = self.size_in(record), self.read(record, at)
        yield FieldValue(name, at, size, self.type_name, value, self.is_compared)

    def _marked(self, spans: Iterator[FieldValue]) -> Iterator[FieldValue]:
        """Return the spans of this field's own parts, which are compared only if it is."""
        return spans if self.is_compared else (x._replace(is_compared=False) for x in spans)


class Number(Field[int]):
    """A little-endian integer field."""

    def __init__(
        self, offset: int, code: str, type_name: str, xml: Xml | str | None, *, is_compared: bool
    ) -> None:
        packing = Struct("<" + code)
        super().__init__(offset, packing.size, type_name, xml, is_compared=is_compared)
        self.code = code
        self._unpack = packing.unpack_from

    def read(self, record: Record, at: int) -> int:
        value: int = self._unpack(record.data, at)[0]
        return value


class NumberType(NamedTuple):
    """An integer type such as `u16`. Calling it with an offset declares a field."""

    code: str
    name: str

    def __call__(
        self, offset: int = 0, xml: Xml | str | None = None, *, is_compared: bool = True
    ) -> Number:
        return Number(offset, self.code, self.name, xml, is_compared=is_compared)


u8, s8 = NumberType("B", "u8"), NumberType("b", "s8")
u16, s16 = NumberType("H", "u16"), NumberType("h", "s16")
u32, s32 = NumberType("I", "u32"), NumberType("i", "s32")
u64, argb = NumberType("Q", "u64"), NumberType("I", "argb")


class Chars(Field[bytes]):
    """A text field of fixed size. The text ends at a NUL, or else at the field's end."""

    def __init__(self, offset: int, size: int, xml: str | None = None) -> None:
        super().__init__(offset, size, f"text[{size}]", xml)

    def read(self, record: Record, at: int) -> bytes:
        return record.data[at : at + self.size].partition(b"\0")[0]


class Words(Field[memoryview]):
    """A block of 4-byte words, whose number another field gives."""

    def __init__(self, offset: int, count: Number, xml: str | None = None) -> None:
        super().__init__(offset, 0, "bytes", xml)
        self.count = count
        count.is_compared = False  # it follows from the words

    def size_in(self, record: Record) -> int:
        return 4 * self.count.__get__(record, Record)

    def read(self, record: Record, at: int) -> memoryview:
        return memoryview(record.data)[at : at + self.size_in(record)]


class Nested(Field[R]):
    """A field that is itself a record."""

    def __init__(
        self, offset: int, kind: type[R], xml: Xml | str | None = None, *, is_compared: bool = True
    ) -> None:
        super().__init__(offset, kind.SIZE, kind.__name__, xml, is_compared=is_compared)
        self.kind = kind

    def read(self, record: Record, at: int) -> R:
        return self.kind(record.data, record.origin, at)

    def holds(self, kind: type) -> bool:
        return any(field.holds(kind) for field in self.kind.FIELDS)

    def spans(self, record: Record, at: int, name: str) -> Iterator[FieldValue]:
        return self._marked(self.read(record, at).spans(f"{name}."))


class Array(Field[list[T]]):
    """An array field, whose length is fixed or is given by another field."""

    def __init__(
        self,
        offset: int,
        item: Field[T],
        count: Number | int,
        xml: str | None = None,
        *,
        is_compared: bool = True,
    ) -> None:
        size = count * item.size if isinstance(count, int) else 0
        super().__init__(offset, size, "array", xml, is_compared=is_compared)
        if isinstance(count, Number):
            count.is_compared = False  # it follows from the items
        self.item = item
        self.count = count
        self.item_fields = len(item.kind.FIELDS) if isinstance(item, Nested) else 1
        self.limit = limits.Limit(limits.ARRAY_ITEMS // self.item_fields, "{}")

    def length(self, record: Record) -> int:
        return self.count if isinstance(self.count, int) else self.count.__get__(record, Record)

    def size_in(self, record: Record) -> int:
        return self.length(record) * self.item.size

    def holds(self, kind: type) -> bool:
        return self.item.holds(kind)

    def _starts(self, record: Record, at: int) -> range:
        return range(at, at + self.size_in(record), self.item.size)

    def read(self, record: Record, at: int) -> list[T]:
        return [self.item.read(record, start) for start in self._starts(record, at)]

    def used(self, record: Record) -> Iterator[tuple[int, T]]:
        """Yield the index and value of each item that is not all zeros."""
        unused = bytes(self.item.size)
        for position, start in enumerate(self._starts(record, record.base + self.offset)):
            if not record.data.startswith(unused, start):
                yield position, self.item.read(record, start)

    def spans(self, record: Record, at: int, name: str) -> Iterator[FieldValue]:
        sparse = isinstance(self.count, int)  # fixed tables are mostly unused slots
        for position, start in enumerate(self._starts(record, at)):
            if not sparse or any(record.data[start : start + self.item.size]):
                yield from self._marked(self.item.spans(record, start, f"{name}[{position}]"))
