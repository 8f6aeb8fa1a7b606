"""Finding names, keys and words, ignoring case and colour codes."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from oni.base.address import name_in
from oni.base.progress import Progress, stepping
from oni.container.instance import Instance
from oni.container.level import Level
from oni.container.loose import OniFile
from oni.encoding.code_pages import printable
from oni.encoding.releases import Release
from oni.errors import collecting
from oni.opening import Source
from oni.source.packages import folders_above
from oni.texts import Text


class Hit(NamedTuple):
    """One search result: an address, and the words to show beside it."""

    address: str
    words: str


class Shard(NamedTuple):
    """Many lines as one case-folded string, so that each hit costs a single `str.find`."""

    folded: str
    hit: Callable[[int], Hit]

    @classmethod
    def of(cls, lines: Iterable[str], hit: Callable[[int], Hit]) -> "Shard":
        """Return a shard of lines. `hit` makes the result for a line's index."""
        return cls("\n".join(map(printable, lines)).casefold(), hit)

    def matching_lines(self, query: str) -> Iterator[int]:
        """Yield the index of each line that contains a case-folded query."""
        line = counted = 0
        while (at := self.folded.find(query, counted)) >= 0:
            line += self.folded.count("\n", counted, at)
            yield line
            line, counted = line + 1, self.folded.find("\n", at) + 1
            if not counted:
                return


class SearchIndex:
    """The texts and names of a source, prepared for fast substring search."""

    def __init__(self, shards: list[Shard]) -> None:
        self._shards = shards

    @classmethod
    def of(
        cls,
        source: Source,
        texts: Sequence[Text],
        release: Release,
        progress: Progress | None = None,
    ) -> "SearchIndex":
        """Return an index of these texts and of all the names in a source."""
        shards = [_text_shard(texts, release)]
        if ta := source.ta:
            hits = [Hit(copy.address, ta.status(copy)) for copy in ta.copies([]) if copy.is_listed]
            shards.append(Shard.of([hit.address for hit in hits], hits.__getitem__))
        if oni := source.oni:
            shards.append(_loose_shard(oni.loose))
            for level in stepping(oni.levels, progress):
                with collecting([]):
                    shards.append(_name_shard(level))
        return cls(shards)

    @classmethod
    def among(cls, addresses: list[str], texts: Sequence[Text], release: Release) -> "SearchIndex":
        """Return an index of only these addresses' names and the texts under them."""
        starts = {f"{address}/" for address in addresses}
        inside = [
            text for text in texts if not starts.isdisjoint(folders_above(f"{text.address}/"))
        ]
        names = (name_in(address.rpartition("/")[2]) for address in addresses)
        return cls(
            [_text_shard(inside, release), Shard.of(names, lambda at: Hit(addresses[at], ""))]
        )

    def search(self, query: str, most: int = 500) -> list[Callable[[], Hit]]:
        """Return the first hits, texts before names. Each is built only when it is called."""
        query = query.casefold()
        found: list[Callable[[], Hit]] = []
        for shard in self._shards if query else ():
            lines = islice(shard.matching_lines(query), most - len(found))
            found += (partial(shard.hit, line) for line in lines)
        return found


def _text_shard(texts: Sequence[Text], release: Release) -> Shard:
    words = [text.plain(release) for text in texts]
    keys = (text.encoding(release).show(text.key or b"") for text in texts)
    lines = [f"{key}  {plain}" if key else plain for key, plain in zip(keys, words, strict=True)]
    return Shard.of(lines, lambda line: Hit(texts[line].address, words[line]))


def _loose_shard(files: Sequence[OniFile]) -> Shard:
    names, addresses = [file.stem for file in files], [file.path_address for file in files]
    for line, file in enumerate(files):
        with collecting([]):
            names[line], addresses[line] = file.name, file.main.address
    return Shard.of(names, lambda line: Hit(addresses[line], ""))


def _name_shard(level: Level) -> Shard:
    names = level.names()
    indices = array("I", names)
    return Shard.of(names.values(), lambda line: Hit(Instance(level, indices[line]).address, ""))
