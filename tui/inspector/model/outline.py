"""How a source is arranged as a tree, and where in it an address lies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from oni.base.trees import found_order
from oni.container.instance import Container, Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.errors import OniError
from oni.opening import Source
from oni.source.layers import OtherFile, Role
from oni.source.oni import OniSource
from oni.source.other_files import script_folder
from oni.source.packages import Package
from oni.ta.file import TaFile
from oni.ta.formats.hpi import Archive
from oni.ta.game import TextKind
from oni.ta.install import TaSource
from oni.templates import TAG_NAMES, TEMPLATES
from oni.templates.fonts import Family
from tui.drawing.rows import muted, row
from tui.inspector.model.nodes import CopyNode, Facts, Group, InstanceNode, Leaf, LooseNode, Node

Trail = tuple[str, ...]  # the keys of the nodes from a root down
_UNTAGGED = "…"  # loose files whose names do not say their tag
_REST = "parts and other"


class Outline:
    """The tree of one source."""

    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def roots(self) -> list[Node]:
        nodes: list[Node] = []
        if oni := self._source.oni:
            nodes += map(_level_node, oni.levels)
            nodes += (self._package_node(oni, package) for package in oni.plan.packages)
            nodes += self._contents(oni, None)
        if ta := self._source.ta:
            nodes += _copy_nodes(ta, ta.loose)
            nodes += (_archive_node(ta, archive) for archive in ta.archives)
        return nodes

    @cached_property
    def named(self) -> list[str]:
        """The addresses of all the nodes but those under "parts and other" in a level."""

        def under(nodes: Iterable[Node]) -> Iterator[str]:
            for node in nodes:
                if node.address:
                    yield node.address
                elif node.key != _REST:
                    yield from under(node.children.values())

        return list(under(self.roots))

    def position(self, trail: Trail) -> tuple[int, ...]:
        """Return a value by which nodes sort as the tree shows them. An empty trail is last."""
        node: Node = self._root
        indices = []
        for key in trail:
            if key not in node.children:
                break
            indices.append(node.indices[key])
            node = node.children[key]
        return tuple(indices) or (len(self.roots),)

    @cached_property
    def _root(self) -> Node:
        return Group("", [], lambda: self.roots)

    def trail(self, address: str) -> Trail:
        """Return the trail to the node that holds an address, or to its unreadable file."""
        try:
            return self._located(address)
        except OniError:
            for file in self._source.oni.files if self._source.oni else ():
                if file.path_address == address:
                    return self._file_trail(file)
            raise

    def _located(self, address: str) -> Trail:
        source = self._source
        if source.ta and (not source.oni or source.ta.may_hold(address)):
            copy, _ = source.ta.locate(address)
            holder = [copy.archive.path.name] if copy.archive else []
            return *holder, *_ta_folder(copy), copy.address
        oni = source.require_oni()
        if package := next((x for x in oni.plan.packages if x.address == address), None):
            return (package.name,)
        if located := oni.other_files.locate(address):
            other_file, _ = located
            return *_package_key(other_file.package), *_extra_folder(other_file), other_file.address
        instance, parts = oni.locate(address)
        font = parts[:1] if instance.tag == Family.TAG else []
        if isinstance(file := instance.file, OniFile):
            return *self._file_trail(file), *([str(instance.index)] if instance.index else font)
        rest = [] if _comes_first(instance) else [_REST]
        return file.entry.label, *rest, instance.tag, str(instance.index), *font

    def _file_trail(self, file: Container) -> Trail:
        if not isinstance(file, OniFile):
            return (file.entry.label,)
        oni, tag = self._source.require_oni(), file.claimed_tag or _UNTAGGED
        above = *_package_key(oni.stack.layer_of[file].package), *self._folder(oni, file)
        return *above, *([] if tag in (*TEMPLATES, _UNTAGGED) else [_REST]), tag, file.entry.label

    def _package_node(self, source: OniSource, package: Package) -> Node:
        def facts() -> Facts:
            return {"number": str(package.number or "none"), "version": package.value("ModVersion")}

        contents, label = partial(self._contents, source, package), row((package.name, "title"))
        return Group(
            package.name, label, contents, None, facts, lambda: Package.shown(package.info)
        )

    def _folder(self, source: OniSource, file: OniFile) -> Trail:
        """Return a file's folder, for which in a package its level and platform stand."""
        layer = source.stack.layer_of[file]
        if layer.package:
            return (f"level{layer.level}" + (f" {layer.platform}" if layer.platform else ""),)
        folder = file.entry.label.rpartition("/")[0]
        return (f"{folder}/",) if folder else ()

    def _contents(self, source: OniSource, package: Package | None) -> list[Node]:
        folders: dict[Trail, list[OniFile]] = {}
        own = (file for file in source.loose if source.stack.layer_of[file].package is package)
        for file in own:
            folders.setdefault(self._folder(source, file), []).append(file)
        nodes, order = _loose_tags(folders.pop((), [])), _by_level if package else _by_place
        for (name,), files in sorted(folders.items(), key=lambda pair: order(pair[1][0])):
            nodes.append(Group(name, row((name, "title")), partial(_loose_tags, files), len(files)))
        return [
            *nodes,
            *_extra_nodes([x for x in source.other_files.listed if x.package is package]),
        ]


def _by_level(file: OniFile) -> tuple[object, ...]:
    return file.level, file.entry.label


def _by_place(file: OniFile) -> tuple[object, ...]:
    return (found_order(file.entry.label),)


def _package_key(package: Package | None) -> Trail:
    return (package.name,) if package else ()


def _comes_first(instance: Instance) -> bool:
    return instance.tag in TEMPLATES and instance.has_data and instance.name is not None


def _tag_node(tag: str, members: Callable[[], Sequence[Node]], count: int) -> Node:
    name = "untagged names" if tag == _UNTAGGED else TAG_NAMES.get(tag, "unknown")
    return Group(tag, row((tag, "accent"), f" {name}"), members, count, lambda: {"tag": tag})


def _with_rest(first: list[Node], rest: list[Node]) -> list[Node]:
    total = sum(node.count or 0 for node in rest)
    return [*first, Group(_REST, row(muted(_REST)), lambda: rest, total)] if rest else first


def _level_node(level: Level) -> Node:
    def members(tag: str, named: set[int], are_first: bool) -> list[Node]:
        indices = (index for index in level.indices(tag) if (index in named) == are_first)
        return [InstanceNode(level, index, tag) for index in indices]

    def tags() -> list[Node]:
        first, rest, counts = [], [], level.tag_counts()
        for tag in (*filter(counts.__contains__, TEMPLATES), *sorted(counts.keys() - TEMPLATES)):
            candidates = level.descriptors_of(tag) if tag in TEMPLATES else ()
            if named := {each.index for each in candidates if _comes_first(each)}:
                first.append(_tag_node(tag, partial(members, tag, named, True), len(named)))
            if others := counts[tag] - len(named):
                rest.append(_tag_node(tag, partial(members, tag, named, False), others))
        return _with_rest(first, rest)

    def facts() -> Facts:
        instances = f"{level.header.descriptor_count:,}"
        return {"instances": instances, "format": level.platform, "bytes": f"{level.stored.size:,}"}

    return Group(level.entry.label, row((level.label, "title")), tags, None, facts)


def _loose_tags(files: list[OniFile]) -> list[Node]:
    by_tag: dict[str, list[OniFile]] = {}
    for file in sorted(files, key=lambda file: file.entry.label):
        by_tag.setdefault(file.claimed_tag or _UNTAGGED, []).append(file)

    def node(tag: str) -> Node:
        return _tag_node(tag, lambda: list(map(LooseNode, by_tag[tag])), len(by_tag[tag]))

    first = [tag for tag in (*TEMPLATES, _UNTAGGED) if tag in by_tag]
    return _with_rest(list(map(node, first)), list(map(node, sorted(by_tag.keys() - first))))


def _extra_folder(other_file: OtherFile) -> Trail:
    if other_file.role is Role.SCRIPT:
        return "scripts", script_folder(other_file).name
    return () if other_file.role in (Role.INFO, Role.APPLIED) else (f"{other_file.role}s",)


def _extra_nodes(other_files: list[OtherFile], depth: int = 0) -> list[Node]:
    groups: dict[Trail, list[OtherFile]] = {}
    for other_file in other_files:
        groups.setdefault(_extra_folder(other_file)[depth : depth + 1], []).append(other_file)
    leaves = [
        Leaf(x.address, row(x.entry.name), x.address, x.entry.label) for x in groups.pop((), [])
    ]
    folders = (
        Group(name, row((name, "title")), partial(_extra_nodes, held, depth + 1), len(held))
        for (name,), held in groups.items()
    )
    return [*folders, *leaves]


def _ta_folder(copy: TaFile) -> Trail:
    """Return the group of a font, a unit or a briefing, of each of which a game has many."""
    folder = copy.path.rpartition("/")[0]
    is_one_of_many = copy.is_font or copy.game_path.text_kind not in (None, TextKind.TRANSLATIONS)
    return (f"{folder}/",) if folder and is_one_of_many else ()


def _copy_nodes(source: TaSource, copies: Iterable[TaFile]) -> list[Node]:
    def named(members: list[TaFile]) -> list[Node]:
        return [CopyNode(source, copy, copy.path.rpartition("/")[2]) for copy in members]

    folders: dict[Trail, list[TaFile]] = {}
    for copy in sorted(copies, key=lambda copy: not copy.is_font):
        folders.setdefault(_ta_folder(copy), []).append(copy)
    alone = [CopyNode(source, copy) for copy in folders.pop((), [])]
    groups = [
        Group(name, row((name, "title")), partial(named, members), len(members))
        for (name,), members in folders.items()
    ]
    return [*groups, *alone]


def _archive_node(source: TaSource, archive: Archive) -> Node:
    def listed() -> list[Node]:
        return _copy_nodes(source, (x for x in source.packed(archive).values() if x.is_listed))

    def facts() -> Facts:
        copies = source.packed(archive).values()
        return {"files": f"{len(copies):,}", "fonts": str(sum(copy.is_font for copy in copies))}

    def preface() -> list[tuple[str, str]]:
        return [("skipped", reason)] if (reason := source.why_skipped(archive)) else []

    name = archive.path.name
    return Group(name, row((name, "title")), listed, None, facts, preface)
