"""An XML file as elements that know their lines."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from oni.base import limits
from oni.errors import DamagedError, UnsupportedError


@dataclass(slots=True)
class Element:
    """An XML element, with the line on which it starts."""

    name: str
    attributes: dict[str, str]
    line: int
    keeps_space: bool  # by `xml:space`, or because it holds CDATA
    text: str = ""
    children: list["Element"] = field(default_factory=list)


def root_of(data: bytes, path: Path) -> Element:
    """Parse an XML file within the limits, and return its root element."""
    parser = expat.ParserCreate()
    parser.buffer_text, parser.buffer_size = True, len(data) + 1
    opened, count = [Element("", {}, 0, keeps_space=False)], 0
    pieces: list[str] = []  # of text, since the last tag

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal count
        limits.XML_ELEMENTS.check(count := count + 1, path)
        limits.XML_DEPTH.check(len(opened), path)
        take_text()
        parent, space = opened[-1], attributes.get("xml:space")
        keeps_space = space == "preserve" if space else parent.keeps_space
        opened.append(Element(name, attributes, parser.CurrentLineNumber, keeps_space))
        parent.children.append(opened[-1])

    def end(_: str) -> None:
        take_text()
        opened.pop()

    def take_text() -> None:
        if pieces and not (element := opened[-1]).children:
            element.text = "".join(pieces)
            limits.TYPED_TEXT.check(len(element.text), path, element.line)
        pieces.clear()

    def keep_space() -> None:
        opened[-1].keeps_space = True

    def refuse_doctype(*_: object) -> None:
        problem = "has a DOCTYPE, which Oni's XML has no use for; remove it"
        raise UnsupportedError.at(path, f"line {parser.CurrentLineNumber}: {problem}")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = pieces.append
    parser.StartCdataSectionHandler = keep_space
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = _cause(data, parser.ErrorByteIndex, error.code)
        raise DamagedError.at(path, f"line {error.lineno}: {cause}") from None
    except (LookupError, ValueError):
        problem = "line 1 declares an encoding that cannot be read; declare UTF-8, and save it so"
        raise UnsupportedError.at(path, problem) from None
    return opened[0].children[0]


def _cause(data: bytes, offset: int, code: int) -> str:
    reason = expat.ErrorString(code)
    if reason == expat.errors.XML_ERROR_INVALID_TOKEN:
        if not data[offset : offset + 1].isascii():
            return "its bytes are not in the encoding that the file declares; save it as UTF-8"
        return "not well-formed XML; in a text, write &amp; for & and &lt; for <"
    return f"not well-formed XML ({reason})"
