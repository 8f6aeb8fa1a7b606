"""The nodes of the tree. A node's children are made when it is opened, and its label when seen."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from oni import templates
from oni.base.trees import found_order
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.errors import OniError
from oni.query.describe import standing
from oni.source import Source, oni_part
from oni.source.oni import OniSource
from oni.source.packages import Package
from oni.source.ta import Copy, TaSource
from oni.ta.hpi import Archive
from oni.templates import TAG_NAMES, TEMPLATES
from oni.templates.fonts import Family, StoredFont
from oni.templates.subtitles import Subtitles
from tui.drawing.rows import Row, muted, row
from tui.session import Session

_UNTAGGED = "…"  # loose files whose names do not say their tag


class Node:
    """A group. `key` tells it from its siblings, and lasts through a reload."""

    is_family = False

    def __init__(
        self,
        key: str,
        label: Row,
        children: Callable[[], Sequence["Node"]],
        count: int | None = None,
    ):
        self.key, self._given, self._children, self.count = key, label, children, count

    @property
    def opens(self) -> bool:
        return True

    @property
    def address(self) -> str | None:
        return None

    def label(self) -> Row:
        try:
            return self._label()
        except OniError as error:
            self.error = error
            return row(self.key)

    def _label(self) -> Row:
        return self._given

    def check(self) -> None:
        """Raise if what the node stands for cannot be read."""

    @cached_property
    def error(self) -> OniError | None:
        try:
            self.check()
        except OniError as error:
            return error
        return None

    @cached_property
    def children(self) -> Sequence["Node"]:
        try:
            return self._children()
        except OniError as error:
            self.error = error
            return []


class LevelNode(Node):
    def __init__(self, session: Session, level: Level) -> None:
        super().__init__(level.entry.label, row((level.label, "title")), self._tags)
        self._session, self.level = session, level

    def check(self) -> None:
        self.count = self.level.header.descriptor_count

    def _tags(self) -> list[Node]:
        return _tag_nodes(
            self.level.tag_counts(), partial(_instance_nodes, self._session, self.level)
        )


class InstanceNode(Node):
    def __init__(self, session: Session, file: Container, index: int) -> None:
        super().__init__(str(index), [], self._parts)
        self._session, self._file, self._index = session, file, index

    @cached_property
    def instance(self) -> Instance:
        return Instance(self._file, self._index)

    @property
    def opens(self) -> bool:
        return not self.error and self.is_family

    @property
    def address(self) -> str:
        return self.instance.address

    def check(self) -> None:
        template = templates.read(self.instance) if self.instance.has_data else None
        self.is_family = isinstance(template, Family)
        if template:
            template.require_readable()
        if isinstance(template, Subtitles):
            self.count = len(template.entries)

    def _label(self) -> Row:
        instance = self.instance
        name = (instance.name or "").removeprefix(instance.tag)
        if not instance.has_data:
            return row(muted(f"→ {name}"))
        if name:
            return row(name) if self.error or not standing(instance) else _hidden(name)
        number = muted(f"{instance.index} ")
        template = None if self.error else templates.read(instance)
        caption = template.caption if template else ""
        if isinstance(caption, bytes):
            return row(number, self._session.encoding.show(caption[:60]))
        return row(number, caption or muted(instance.tag))

    def _parts(self) -> Sequence[Node]:
        family = self.instance.read(Family)
        fonts: list[Node] = [FontNode(self.address, font) for font in family.members.values()]
        return fonts + [
            BrokenNode(str(number), error) for number, error in enumerate(family.damage)
        ]


class LooseNode(InstanceNode):
    """A loose file, which opens into its unnamed parts."""

    def __init__(self, session: Session, file: OniFile) -> None:
        super().__init__(session, file, 0)
        self.key, self._loose = file.entry.label, file

    @cached_property
    def instance(self) -> Instance:
        return self._loose.main

    @property
    def opens(self) -> bool:
        return not self.error and self._file.count > 1

    @property
    def address(self) -> str:
        return self._loose.path_address if self.error else self.instance.address

    def _label(self) -> Row:
        return row(self._loose.stem) if self.error else super()._label()

    def _parts(self) -> Sequence[Node]:
        if self.is_family:
            return super()._parts()
        return [
            InstanceNode(self._session, self._file, index) for index in range(1, self._file.count)
        ]


class Leaf(Node):
    def __init__(self, key: str, label: Row, address: str | None = None) -> None:
        super().__init__(key, label, list)
        self._address = address

    @property
    def opens(self) -> bool:
        return False

    @property
    def address(self) -> str | None:
        return self._address


class FontNode(Leaf):
    def __init__(self, family_address: str, font: StoredFont) -> None:
        key = f"{font.size}.{font.style}"
        super().__init__(key, row(font.label), f"{family_address}/{key}")
        self._font = font

    def check(self) -> None:
        self._font.glyph_arrays()


class BrokenNode(Leaf):
    def __init__(self, key: str, error: OniError) -> None:
        super().__init__(key, row("unreadable font"))
        self.error = error


class CopyNode(Leaf):
    def __init__(self, source: TaSource, copy: Copy) -> None:
        super().__init__(copy.address, row(copy.path), copy.address)
        self._source, self._copy = source, copy

    def check(self) -> None:
        _ = self._copy.fnt

    def _label(self) -> Row:
        if self._source.used(self._copy.path) is not self._copy:
            return _hidden(self._copy.path)
        return row(("● ", "good"), self._copy.path) if self._source.archives else self._given


class ArchiveNode(Node):
    def __init__(self, source: TaSource, archive: Archive) -> None:
        super().__init__(archive.path.name, row((archive.path.name, "title")), self._fonts)
        self._source, self.archive = source, archive

    def check(self) -> None:
        self.count = len(self._fonts())

    def _fonts(self) -> list[Node]:
        copies = self._source.packed(self.archive).values()
        return [CopyNode(self._source, copy) for copy in copies if copy.is_font]


def _hidden(name: str) -> Row:
    return row(muted("○ "), (name, "unreachable"))


def _instance_nodes(session: Session, level: Level, tag: str) -> list[Node]:
    return [InstanceNode(session, level, index) for index in level.indices(tag)]


def _tag_nodes(counts: dict[str, int], members: Callable[[str], Sequence[Node]]) -> list[Node]:
    """Font and text tags first; the others fold into one node."""

    def node(tag: str) -> Node:
        name = "untagged names" if tag == _UNTAGGED else TAG_NAMES.get(tag, "unknown")
        return Node(tag, row((tag, "accent"), f" {name}"), partial(members, tag), counts[tag])

    nodes = [node(tag) for tag in (*TEMPLATES, _UNTAGGED) if tag in counts]
    if others := sorted(counts.keys() - TEMPLATES.keys() - {_UNTAGGED}):
        total = sum(counts[tag] for tag in others)
        nodes.append(
            Node("other", row(muted("other")), lambda: [node(tag) for tag in others], total)
        )
    return nodes


def _folder_node(session: Session, folder: str, files: list[OniFile]) -> Node:
    def tags() -> list[Node]:
        by_tag: dict[str, list[OniFile]] = {}
        for file in files:
            by_tag.setdefault(file.claimed_tag or _UNTAGGED, []).append(file)
        counts = {tag: len(tagged) for tag, tagged in by_tag.items()}
        return _tag_nodes(counts, lambda tag: [LooseNode(session, file) for file in by_tag[tag]])

    return Node(f"{folder}/", row((f"{folder or '.'}/", "title")), tags, len(files))


class PackageNode(Node):
    def __init__(self, package: Package, children: list[Node]) -> None:
        super().__init__(package.name, row((package.name, "title")), lambda: children)
        self.package = package


def _place(source: OniSource, file: OniFile) -> tuple[Package | None, str]:
    package = source.stack.layer_of[file].package
    folder = file.entry.label.rpartition("/")[0]
    return package, folder.removeprefix(f"{package.name}/") if package else folder


def roots(session: Session) -> list[Node]:
    nodes: list[Node] = [Leaf("", row("Overview"))]
    if oni := session.source.oni:
        nodes += (LevelNode(session, level) for level in oni.levels)
        folders: dict[tuple[Package | None, str], list[OniFile]] = {}
        for file in sorted(oni.loose, key=lambda file: found_order(file.entry.label)):
            folders.setdefault(_place(oni, file), []).append(file)
        for package in (*oni.plan.packages, None):
            held = [
                _folder_node(session, folder, files)
                for (holder, folder), files in folders.items()
                if holder is package
            ]
            extras = (extra for extra in oni.extras.listed if extra.package is package)
            held += (Leaf(each.address, row(each.entry.name), each.address) for each in extras)
            nodes += [PackageNode(package, held)] if package else held
    if ta := session.source.ta:
        nodes += (CopyNode(ta, copy) for copy in ta.loose)
        nodes += (ArchiveNode(ta, archive) for archive in ta.archives)
    return nodes


def path_to(source: Source, address: str) -> list[str]:
    """The keys of the nodes from a root down to the one that holds an address."""
    if source.ta and (not source.oni or source.ta.may_hold(address)):
        copy, _ = source.ta.locate(address)
        return [copy.archive.path.name, copy.address] if copy.archive else [copy.address]
    oni = oni_part(source)
    if extra := oni.extras.at(address):
        return [*([extra.package.name] if extra.package else []), extra.address]
    instance, parts = oni.locate(address)
    file = instance.file
    if isinstance(file, OniFile):
        package, folder = _place(oni, file)
        above = [*([package.name] if package else []), f"{folder}/"]
        tag, own = file.claimed_tag or _UNTAGGED, [file.entry.label]
        own += [str(instance.index)] if instance.index else []
    else:
        above, tag, own = [file.entry.label], instance.tag, [str(instance.index)]
    folded = [] if tag in (*TEMPLATES, _UNTAGGED) else ["other"]
    return [*above, *folded, tag, *own, *(parts[:1] if instance.tag == Family.TAG else [])]
