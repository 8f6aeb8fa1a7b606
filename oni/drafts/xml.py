"""OniSplit's XML: one named instance and its parts, compiled to the bytes of `-create`."""

import re
from pathlib import Path
from typing import Any

from oni.base import limits
from oni.base.address import name_in
from oni.base.caching import remembered
from oni.base.records import Chars, Number, Xml, argb
from oni.container.instance import FileKind
from oni.container.links import LinkTo
from oni.container.loose import with_tag
from oni.container.write import Part, created
from oni.drafts.draft import Compiled, Draft, check_marks, encoded
from oni.drafts.elements import Element, root_of
from oni.drafts.forms import FORMS, Form, GroupForm, ListForm, ValueForm
from oni.drafts.problems import EncodeProblem, too_long
from oni.encoding.code_pages import printable
from oni.encoding.releases import Release
from oni.errors import DamagedError, OniError, UnsupportedError

_WHITE = " \t\r\n"
_DECIMAL = re.compile(r"[+-]?[0-9]{1,12}")
_PATH = re.compile(r"(?:.*[/\\])?([^/\\]*)\.(xml|tga|dae|obj)", re.IGNORECASE)


class XmlSource(Draft):
    """An XML file that stands for one `.oni`."""

    KIND = FileKind.XML

    @remembered
    def _compiler(self) -> "_Compiler":
        root = root_of(self.opened.whole(limits.XML_BYTES), self.path)
        return _Compiler(root, self.stem, self.path, self.release)

    def compile(self) -> Compiled:
        return self._compiler.compiled()

    def _written(self) -> str:
        return "".join(self._compiler.texts)


class _Compiler:
    """Turns the elements of one XML file into the parts of a `.oni`."""

    def __init__(self, root: Element, stem: str, path: Path, release: Release | None) -> None:
        self.texts: list[str] = []
        self.lost_spaces: dict[int, str] = {}
        self._path = path
        self._release = release
        self._parts: dict[str, Part] = {}  # by `#id` or name, in the order of first mention
        self._mentions: dict[str, Element] = {}
        self._untagged: set[str] = set()
        self._lines: dict[tuple[Part, int], int] = {}
        self._encode_problems: list[EncodeProblem] = []
        self._array_bytes = 0
        if root.name != "Oni" or not root.children:
            raise UnsupportedError.at(path, "not OniSplit's XML, which has instances in <Oni>")
        for element in root.children:
            self._define(element)
        for key, part in self._parts.items():
            if not part.tag:
                raise self._error(self._mentions[key], f"no instance has the id {key[1:]}")
        main = next(iter(self._parts.values()))
        main.name = with_tag(main.tag, stem)

    def compiled(self) -> Compiled:
        indices = {part: index for index, part in enumerate(self._parts.values())}
        lines = {(indices[part], at): line for (part, at), line in self._lines.items()}
        return Compiled(created(list(indices)), lines, self._encode_problems, self.lost_spaces)

    def _error(self, element: Element, problem: str) -> OniError:
        return DamagedError.at(self._path, printable(f"line {element.line}: {problem}"))

    def _define(self, element: Element) -> None:
        tag = element.attributes.get("type", "") if element.name == "Instance" else element.name
        if tag not in FORMS:
            why = "has no usable XML form; use its .txt" if tag == "SUBT" else "is not read as XML"
            raise UnsupportedError.at(self._path, printable(f"line {element.line}: {tag} {why}"))
        if (key := element.attributes.get("id")) is None:
            raise self._error(element, f"<{element.name}> has no id")
        self._part = self._parts.setdefault(f"#{key}", Part(""))
        if self._part.tag:
            raise self._error(element, f"a second instance has the id {key}")
        self._part.tag, self._fields = tag, bytearray()
        self._store(FORMS[tag], element, 0)
        self._part.fields = bytes(self._fields)

    def _put(self, offset: int, data: bytes) -> None:
        self._fields += bytes(max(0, offset - len(self._fields)))
        self._fields[offset : offset + len(data)] = data

    def _store(self, form: Form, element: Element, base: int) -> None:
        if isinstance(form, ValueForm):
            if element.children:
                problem = f"<{element.name}> holds elements; in a text, write &lt;"
                raise self._error(element, problem)
            self._store_value(form, element, base + form.offset)
        elif element.text.strip(_WHITE):
            raise self._error(element, f"<{element.name}> holds text, where fields belong")
        elif isinstance(form, GroupForm):
            self._store_group(form, element, base)
        else:
            self._store_list(form, element, base)

    def _store_value(self, form: ValueForm, element: Element, offset: int) -> None:
        match field := form.field:
            case Chars():
                self._lines[self._part, offset] = element.line
                self._put(offset, self._text(field, element).ljust(field.size, b"\0"))
            case LinkTo():
                self._put(offset, bytes(field.size))
                if element.text.strip(_WHITE):
                    self._part.links[offset] = self._target(field, element)
            case Number() if field.type_name == argb.name:
                self._put(offset, self._colour(element))
            case Number():
                self._put(offset, self._number(form.xml, field.size, element))

    def _store_group(self, group: GroupForm, element: Element, base: int) -> None:
        """Store the children by their position, whatever they are called, as OniSplit does."""
        if len(element.children) != len(group.members):
            names = ", ".join(member.xml.name for member in group.members)
            problem = f"<{element.name}> needs {names}, but has {len(element.children)} fields"
            raise self._error(element, problem)
        for member, child in zip(group.members, element.children, strict=True):
            self._store(member, child, base)
        for offset, data in group.constants.items():
            self._put(base + offset, data)

    def _store_list(self, form: ListForm, element: Element, base: int) -> None:
        count, start = len(element.children), base + form.offset
        if (room := form.fixed_length) is None:
            room = count
            stored = count.to_bytes(len(form.count_bytes), "little")
            self._put(base + form.count_bytes.start, stored)
        elif count > room:
            raise self._error(element, f"<{element.name}> has {count} entries, but holds {room}")
        self._array_bytes += (size := room * form.item_size)
        limits.XML_ARRAYS.check(self._array_bytes, self._path)
        self._put(start, bytes(size))
        for index, child in enumerate(element.children):
            if child.name != (usual := element.children[0].name):
                raise self._error(child, f"<{child.name}> is in a list of <{usual}>")
            self._store(form.item, child, start + index * form.item_size)

    def _number(self, xml: Xml, size: int, element: Element) -> bytes:
        value, text, bits = 0, element.text.strip(_WHITE), 8 * size
        for word in [each for each in text.split() if each != "None"] if xml.is_flags else [text]:
            if word not in xml.words and not _DECIMAL.fullmatch(word):
                wanted = " or ".join(filter(None, [", ".join(xml.words), "a whole number"]))
                raise self._error(element, f"{xml.name} is '{word[:40]}', but must be {wanted}")
            value |= xml.words[word] if word in xml.words else int(word)
        if not -(1 << bits - 1) <= value < 1 << bits:
            raise self._error(element, f"{xml.name} is {value}, which does not fit {bits} bits")
        return (value % (1 << bits)).to_bytes(size, "little")

    def _colour(self, element: Element) -> bytes:
        words = element.text.split()
        values = [int(word) for word in words if _DECIMAL.fullmatch(word) and 0 <= int(word) < 256]
        if not 3 <= len(values) == len(words) <= 4:
            raise self._error(element, "a colour is R G B or R G B A, each from 0 to 255")
        red, green, blue, alpha, *_ = *values, 255
        return bytes([blue, green, red, alpha])

    def _text(self, field: Chars, element: Element) -> bytes:
        text, line, release = element.text, element.line, self._release
        if text and not text.strip(_WHITE) and not element.keeps_space:
            is_indentation = "\n" in text
            if not (release or is_indentation):
                self.lost_spaces[line] = element.name
            text = text if release and not is_indentation else ""
        check_marks(text, self._path)
        self.texts.append(text)
        data = encoded(text, release, line, self._encode_problems) if release else text.encode()
        if len(data) > field.size - bool(release):  # OniSplit lets a text take the place of its NUL
            self._encode_problems.append(too_long(text, len(data), field.size - 1, release, line))
            data = data[: field.size + 1]
            ends = (each.end for each in release.characters(data)) if release else [field.size - 1]
            data = data[: max((end for end in ends if end < field.size), default=0)]
        return data

    def _target(self, link: LinkTo[Any], element: Element) -> Part:
        text = element.text.strip(_WHITE)
        limits.XML_LINK.check(len(text), self._path, element.line)
        if text.startswith("#"):
            self._mentions.setdefault(text, element)
            return self._parts.setdefault(text, Part(""))
        tags = tuple(template.TAG for template in link.templates)
        tag, name = None if tags[1:] else tags[0], text  # of several tags, the name picks one
        if path := _PATH.fullmatch(text):
            tag, name = "TXMP" if path[2].lower() == "tga" else tag, name_in(path[1])
        if tag is None and not name.startswith(tags):
            raise self._error(element, f"write the image's name with its tag, as in TXMP{name}")
        full = with_tag(tag or name[:4], name)
        if full != name and not path:
            if name in self._untagged and not self._release:
                raise self._error(element, f"OniSplit fails on {name} used twice; write {full}")
            self._untagged.add(name)
        return self._parts.setdefault(full, Part(full[:4], full))
