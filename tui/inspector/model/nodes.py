"""The nodes of the tree. A node's children are made when it is opened, and its label when seen."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from oni import templates
from oni.container.instance import Container, Instance
from oni.container.loose import OniFile
from oni.errors import OniError
from oni.query.describe import standing
from oni.ta.file import TaFile
from oni.ta.game import TextKind
from oni.ta.install import TaSource
from oni.templates.fonts import Family
from tui.drawing.rows import Row, muted, row, words

Facts = dict[str, str]
Show = Callable[[bytes], str]


class Node:
    """A row of the tree, whose `key` tells it from its siblings and lasts through a reload."""

    opens = False
    count: int | None = None

    def __init__(self, key: str, label: Row, address: str = "") -> None:
        self.key, self._given, self._address = key, label, address

    @property
    def address(self) -> str:
        """The address of what it stands for, which is empty for a group."""
        return self._address

    def label(self, show: Show) -> Row:
        return self._given

    def name(self, show: Show) -> str:
        return words(self.label(show))

    def note(self, show: Show) -> str:
        """Return a few words on it, for its row in a table."""
        return ""

    def facts(self) -> Facts:
        return {}

    def check(self) -> None:
        """Raise if what the node stands for cannot be read."""

    def _children(self) -> Sequence["Node"]:
        return []

    @cached_property
    def error(self) -> OniError | None:
        try:
            self.check()
        except OniError as error:
            return error
        return None

    @cached_property
    def children(self) -> dict[str, "Node"]:
        try:
            return {child.key: child for child in self._children()}
        except OniError as error:
            self.error = error
            return {}

    @cached_property
    def indices(self) -> dict[str, int]:
        """The position of each child, by its key."""
        return {key: index for index, key in enumerate(self.children)}

    def addresses(self) -> Iterator[str]:
        """Yield its own address, or those of all that it groups."""
        if self.address:
            yield self.address
        else:
            yield from (each for child in self.children.values() for each in child.addresses())


class Group(Node):
    """A node that only holds others, such as a level, a tag or a folder."""

    opens = True

    def __init__(
        self,
        key: str,
        label: Row,
        children: Callable[[], Sequence[Node]],
        count: int | None = None,
        facts: Callable[[], Facts] = dict,
        preface: Callable[[], list[tuple[str, str]]] = list,
    ) -> None:
        super().__init__(key, label)
        self.count, self.preface = count, preface
        self._make, self._facts = children, facts

    def _children(self) -> Sequence[Node]:
        return self._make()

    def facts(self) -> Facts:
        return self._facts()

    def check(self) -> None:
        self.facts()

    def note(self, show: Show) -> str:
        return ", ".join(
            filter(None, (each.name(show) for each in list(self.children.values())[:12]))
        )


class Leaf(Node):
    """A node with no children, such as a family's font or a script."""

    def __init__(
        self, key: str, label: Row, address: str, note: str = "", check: Callable[[], object] = list
    ) -> None:
        super().__init__(key, label, address)
        self._note, self._check = note, check

    def note(self, show: Show) -> str:
        return self._note

    def check(self) -> None:
        self._check()


class InstanceNode(Node):
    """One of Oni's instances. A font family opens into its fonts."""

    def __init__(self, file: Container, index: int, tag: str = "") -> None:
        super().__init__(str(index), [])
        self._file, self._index = file, index
        self.opens = tag == Family.TAG

    @cached_property
    def instance(self) -> Instance:
        return Instance(self._file, self._index)

    @property
    def address(self) -> str:
        return self.instance.address

    def check(self) -> None:
        if self.instance.has_data and (template := templates.read(self.instance)):
            template.require_readable()

    def label(self, show: Show) -> Row:
        instance = self.instance
        name = (instance.name or "").removeprefix(instance.tag)
        if not instance.has_data:
            return row(muted(f"→ {name}"))
        if name:
            return row(name) if self.error or not standing(instance) else hidden(name)
        template = None if self.error else templates.read(instance)
        caption = template.caption if template else ""
        shown = show(caption[:60]) if isinstance(caption, bytes) else caption
        return row(muted(f"{instance.index} "), shown or muted(instance.tag))

    def note(self, show: Show) -> str:
        from oni.texts import texts_of

        if (status := standing(self.instance)) or not self.instance.has_data:
            return status
        if self.instance.tag == Family.TAG:
            return f"{len(self.children)} fonts"
        starts = (show(text.data[:80]).strip() for text in texts_of(self.instance, [])[:4])
        return " · ".join(filter(None, starts)) or f"{self.instance.size:,} bytes"

    def _children(self) -> Sequence[Node]:
        if not (self.instance.tag == Family.TAG and self.instance.has_data):
            return []
        family = self.instance.read(Family)
        fonts = [
            Leaf(key, row(font.label), f"{self.address}/{key}", check=font.require_readable)
            for font in family.members.values()
            if (key := f"{font.size}.{font.style}")
        ]
        for number, error in enumerate(family.damage):
            fonts.append(broken := Leaf(str(number), row("unreadable font"), ""))
            broken.error = error
        return fonts


class LooseNode(InstanceNode):
    """A loose file, which opens into its fonts or its unnamed parts."""

    def __init__(self, file: OniFile) -> None:
        super().__init__(file, 0)
        self.key, self._loose = file.entry.label, file
        self.opens = file.claimed_tag not in ("SUBT", "TXMP")

    @cached_property
    def instance(self) -> Instance:
        return self._loose.main

    @property
    def address(self) -> str:
        return self._loose.path_address if self.error else self.instance.address

    def label(self, show: Show) -> Row:
        return row(self._loose.stem) if self.error else super().label(show)

    def _children(self) -> Sequence[Node]:
        parts = range(1, self._file.count)
        return super()._children() or [InstanceNode(self._file, index) for index in parts]


class CopyNode(Node):
    """One copy of a file of Total Annihilation, marked by whether the game uses it."""

    def __init__(self, source: TaSource, copy: TaFile, name: str = "") -> None:
        self._source, self._copy, self._name = source, copy, name or copy.path
        super().__init__(copy.address, row(self._name), copy.address)

    def check(self) -> None:
        copy = self._copy
        is_briefing = copy.game_path.text_kind is TextKind.BRIEFING
        if not copy.why_unreadable_screen:  # which lint marks as not checked
            _ = copy.font if copy.is_font else copy.briefing if is_briefing else copy.tdf

    def label(self, show: Show) -> Row:
        source, copy = self._source, self._copy
        language = source.options.language or copy.game_path.language or source.language
        if not source.order.is_used(copy, language):
            return hidden(self._name)
        return row(("● ", "good"), self._name) if source.archives else self._given

    def note(self, show: Show) -> str:
        metrics = f"{self._copy.font.metrics}; " if self._copy.is_font else ""
        return metrics + self._source.status(self._copy)


def hidden(name: str) -> Row:
    return row(muted("○ "), (name, "unreachable"))
