"""The XML form of each tag, derived from the XML names that its template gives its fields."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from oni.base.records import Array, Field, Nested, Record, Words, Xml, u32
from oni.templates import TEMPLATES


class ValueForm(NamedTuple):
    """An element that holds a number, a colour, a text or a link."""

    xml: Xml
    offset: int
    field: object  # a `Field`, which a type checker would take for a descriptor of this class


class GroupForm(NamedTuple):
    """An element that holds a fixed sequence of other elements."""

    xml: Xml
    members: tuple[Form, ...]
    constants: Mapping[int, bytes] = {}  # fixed bytes that OniSplit adds, by offset


class ListForm(NamedTuple):
    """An element that holds any number of items of one form."""

    xml: Xml
    offset: int
    item: Form
    item_size: int
    fixed_length: int | None
    count_bytes: range  # where the items' number is stored, unless it is fixed


Form = ValueForm | GroupForm | ListForm


def _record_form(record: type[Record], xml: Xml, base: int = 0) -> GroupForm:
    named = [(field, field.xml) for field in record.FIELDS if field.xml]
    members: list[Form] = []
    for group, fields in groupby(named, lambda pair: pair[1].name.rpartition("/")[0]):
        forms = [form for field, own in fields for form in _field_forms(field, own, base)]
        members += [GroupForm(Xml(group), tuple(forms))] if group else forms
    constants = {base + offset: data for offset, data in record.XML_CONSTANTS.items()}
    return GroupForm(xml, tuple(members), constants)


def _field_forms(field: Field[Any], xml: Xml, base: int) -> Iterator[Form]:
    xml, offset = xml._replace(name=xml.name.rpartition("/")[2]), base + field.offset
    match field:
        case Nested() if xml.is_inline:
            for member in _record_form(field.kind, xml, offset).members:
                yield member._replace(xml=Xml(xml.name + member.xml.name))
        case Nested():
            yield _record_form(field.kind, xml, offset)
        case Array():
            (item,) = _field_forms(field.item, xml, 0)
            yield _list_form(xml, base, field, item, field.item.size)
        case Words():
            word = u32()
            yield _list_form(xml, base, field, ValueForm(Xml("Int32"), 0, word), word.size)
        case _:
            yield ValueForm(xml, offset, field)


def _list_form(
    xml: Xml, base: int, field: Array[Any] | Words, item: Form, item_size: int
) -> ListForm:
    offset, count = base + field.offset, field.count
    if isinstance(count, int):
        return ListForm(xml, offset, item, item_size, count, range(0))
    count_at = base + count.offset
    return ListForm(xml, offset, item, item_size, None, range(count_at, count_at + count.size))


FORMS = {
    tag: form for tag, each in TEMPLATES.items() if (form := _record_form(each, Xml(tag))).members
}
