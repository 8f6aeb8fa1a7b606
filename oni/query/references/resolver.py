"""Which text a level gets when a script, the level's data or the executable refers to one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import NamedTuple

from oni.base.address import stem_of
from oni.base.spelling import ANY, closest
from oni.container.instance import Instance
from oni.errors import OniError, Remedy
from oni.scripts.commands import ReferenceKind, TextReference
from oni.source.layers import Role
from oni.source.oni import OniSource
from oni.templates.pages import Console, DiaryPage, Objectives
from oni.templates.pictures import BigPicture
from oni.templates.subtitles import MESSAGES, SUBTITLES, TABLES, TableEntry, answers_sound

TAGS = {ReferenceKind.CONSOLE: Console.TAG, ReferenceKind.SPLASH: BigPicture.TAG}
_MOST_SUGGESTIONS = 200  # each is a search of every name


class Resolved(NamedTuple):
    """What a reference resolves to: an instance, or one part of it."""

    owner: Instance
    part: str = ""  # an entry of a table, or a page of objectives

    @property
    def address(self) -> str:
        return f"{self.owner.address}/{self.part}" if self.part else self.owner.address


class Resolver:
    """Resolves references to texts as the game does. A level of None stands for any level."""

    def __init__(self, source: OniSource) -> None:
        self._source = source
        self._in_use: dict[str, list[Instance]] = {}
        self._keys: dict[str, dict[bytes, tuple[int, TableEntry]]] = {}
        self._nearest: dict[tuple[TextReference, int | None], bytes | None] = {}

    def find(self, reference: TextReference, level: int | None) -> list[Resolved]:
        """Return all that a reference lets the player read, starting with what it names."""
        kind, name = reference
        if name is None:
            return []
        if kind is ReferenceKind.MESSAGE:
            return self._message(name) or self._subtitle(name)
        if kind is ReferenceKind.SPEECH:
            return self._subtitle(name)
        if kind is ReferenceKind.OBJECTIVE:
            return [
                Resolved(owner, str(number))
                for owner, count in self.objectives(level)
                for number in range(min(int(name), count), 0, -1)
            ]
        if kind is ReferenceKind.DIARY:
            pages = (each.read(DiaryPage) for each in self._seen_from(level, DiaryPage.TAG))
            own = [x for x in pages if level in (None, x.level) and x.number <= int(name)]
            return [Resolved(page.origin) for page in sorted(own, key=lambda page: -page.number)]
        full = TAGS[kind] + name.decode("utf-8", "surrogateescape")
        levels = [level] if level else [None, *sorted(self._source.scripts.whole_levels)]
        found = dict.fromkeys(self._source.find(full, each) for each in levels)
        return [Resolved(owner) for owner in found if owner]

    def lacks(self, reference: TextReference, level: int | None) -> bool:
        """Return whether a level does not have what a reference names."""
        if reference.kind is ReferenceKind.OBJECTIVE:
            most = max((count for _, count in self.objectives(level)), default=0)
            return int(reference.name or 0) > most
        return not self.find(reference, level)

    def _keys_of(self, table: str) -> dict[bytes, tuple[int, TableEntry]]:
        """Return the position and the first entry of each key of a table, in upper case."""
        if table not in self._keys:
            array = self._source.subtitles(table)
            entries = reversed(list(enumerate(array.entries if array else ())))
            self._keys[table] = {entry.key.upper(): (at, entry) for at, entry in entries}
        return self._keys[table]

    def _message(self, name: bytes) -> list[Resolved]:
        return self._entry(MESSAGES, self._keys_of(MESSAGES).get(name.upper()))

    def _subtitle(self, name: bytes) -> list[Resolved]:
        keys, upper = self._keys_of(SUBTITLES), name.upper()
        starts = (upper[skip : skip + size] for skip, size in product((0, 1), self._key_sizes))
        answers = (keys[key] for key in starts if key in keys and answers_sound(key, name))
        return self._entry(SUBTITLES, min(answers, default=None))

    @cached_property
    def _key_sizes(self) -> set[int]:
        return set(map(len, self._keys_of(SUBTITLES)))

    def _entry(self, table: str, answer: tuple[int, TableEntry] | None) -> list[Resolved]:
        owner = self._source.find_anywhere(table)
        return [Resolved(owner, answer[1].part)] if owner and answer else []

    def _seen_from(self, level: int | None, tag: str) -> Iterator[Instance]:
        if tag not in self._in_use:
            self._in_use[tag] = list(self._source.in_use(tag))
        return (x for x in self._in_use[tag] if not level or x.file.level in (None, 0, level))

    def objectives(self, level: int | None) -> list[tuple[Instance, int]]:
        """Return the OPge that the level uses, or that each level does, with its page count."""
        first: dict[int, Objectives] = {}
        for each in self._seen_from(level, Objectives.TAG):
            own = each.read(Objectives)
            if level in (None, own.level) and each.file.level in (None, 0, own.level):
                first.setdefault(own.level, own)
        return [(own.origin, len(own.page_list())) for own in first.values()]

    def may_play(self, name: bytes) -> bool:
        """Return whether a sound may exist. It may unless the game's sounds are here without it."""
        return not self._sounds or b"osbd%b.amb" % name.lower() in self._sounds

    @cached_property
    def _sounds(self) -> set[bytes]:
        names = (each.name_bytes.lower() for each in self._seen_from(None, "OSBD"))
        return {name for name in names if name.endswith(b".amb")}

    def doubt(self, kind: ReferenceKind, level: int | None) -> str | None:
        """Return why the player's game may have a text that is not found here, if it may."""
        source, is_line = self._source, kind.is_line
        owners = (
            [x.name for x, _ in self.objectives(level)] if kind is ReferenceKind.OBJECTIVE else []
        )
        if patch := self._patched.intersection(TABLES if is_line else owners):
            return f"a patch may add to {min(patch)}; install it, and lint the game that results"
        if (is_line and all(map(source.find_anywhere, TABLES))) or (level and owners):
            return None
        if not source.stack.has_game:
            return f"the game's texts are not at hand; {Remedy.LEND_GAME}"
        if is_line or self._has_all_of(level):
            return None
        absent = f"level {level}" if level else "level but level 0"
        return f"the game at hand has no {absent}; lend a game that has"

    def _has_all_of(self, level: int | None) -> bool:
        whole = self._source.scripts.whole_levels
        is_split = any(
            x.level is None and not x.is_mod for x in self._source.stack.layer_of.values()
        )
        return is_split or (level in whole if level else bool(whole))

    @cached_property
    def _patched(self) -> set[str]:
        other_files = filter(
            self._source.other_files.is_for_platform, self._source.plan.other_files
        )
        return {
            stem_of(other_file.entry.name)
            for other_file in other_files
            if other_file.role is Role.PATCH
        }

    def nearest(self, reference: TextReference, level: int | None) -> bytes | None:
        """Return the level's name that is most like a reference's, as a suggestion."""
        if (reference, level) not in self._nearest and len(self._nearest) < _MOST_SUGGESTIONS:
            names: list[bytes] = []
            with suppress(OniError):
                if reference.kind is ReferenceKind.MESSAGE:
                    names += (entry.key for _, entry in self._keys_of(MESSAGES).values())
                else:
                    names += (
                        x.name_bytes[4:] for x in self._seen_from(level, TAGS[reference.kind])
                    )
            known = (name.decode("latin-1") for name in names)
            meant = closest((reference.name or b"").decode("latin-1"), known, ANY)
            self._nearest[reference, level] = meant.encode("latin-1") if meant else None
        return self._nearest.get((reference, level))
