"""What the views of an instance share: a heading with its hash and what uses it."""

from functools import cached_property
from zlib import crc32

from oni.container.instance import Instance
from oni.errors import OniError
from oni.query.describe import standing
from oni.query.usage import owner_of
from oni.templates import TAG_NAMES
from tui.drawing.rows import Row, muted, row, spread, wrap
from tui.keys import Key
from tui.views.base import Host, Prose, View


class InstanceView(View):
    def __init__(self, host: Host, instance: Instance) -> None:
        super().__init__(host)
        self.instance = instance
        self.address = instance.address
        self.title = instance.name or f"{instance.tag} {instance.index}"

    def body(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Row]:
        size = f"#{self.instance.index}  {self.instance.size:,} B  crc32 {self.crc}"
        heading = [spread(self._users(), [muted(size)], width)]
        if status := standing(self.instance):
            heading.append(row((f"! {status}", "warning")))
        return heading + self.body(width, height - len(heading))

    @cached_property
    def crc(self) -> str:
        return f"{crc32(self.instance.body()):08x}"

    def _users(self) -> Row:
        uses = self.session.uses().result
        users = list(dict.fromkeys(use.user for use in (uses or {}).get(self.instance, [])))
        if not users:
            return row(muted(TAG_NAMES.get(self.instance.tag, "unknown tag")))
        others = f" +{len(users) - 1}" if users[1:] else ""
        return row(muted("used by "), (owner_of(users[0]).address, "accent"), muted(others))

    def subject(self) -> Instance:
        return self.instance

    def copies(self) -> dict[str, str]:
        return {**super().copies(), "hash": self.crc}


class Unreadable(Prose):
    """Keeps its address, so that a reload comes back to it."""

    def __init__(self, host: Host, address: str, error: OniError, instance: Instance | None = None):
        hint = "This is read again when the file is next saved."
        super().__init__(
            host, "Cannot be read", lambda: [row((f"✗ {error}", "error")), [], row(muted(hint))]
        )
        self.address = address
        self._instance = instance

    def subject(self) -> Instance | None:
        return self._instance


class Placeholder(View):
    title = "Placeholder"

    def __init__(self, host: Host, instance: Instance) -> None:
        super().__init__(host)
        self.address = instance.address
        self._instance = instance

    def draw(self, width: int, height: int) -> list[Row]:
        if used := self._instance.in_use:
            meaning = row("A name with no data. Links to it reach ", (used.address, "accent"), ".")
        else:
            meaning = row("A name that no file holds. Links to it count as none; that is no error.")
        return wrap(meaning, width)

    def keys(self) -> list[Key]:
        return [Key("enter", self._follow, "go to what it stands for", "follow")]

    def _follow(self) -> None:
        if used := self._instance.in_use:
            self.host.go(used.address)
