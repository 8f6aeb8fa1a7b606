"""The game's drawn texts as a PO file, with a mod's versions of them as the translations."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from oni.drafts.po import CODEPAGE_KEY, RELEASE_KEY
from oni.encoding.code_pages import printable
from oni.encoding.releases import RELEASES, Release
from oni.errors import OniError, collecting
from oni.query.references.index import ReferenceIndex
from oni.source.layers import LoadOrder
from oni.source.oni import OniSource
from oni.texts import OniText, texts_of
from oni.translation.originals import translatable

_REFERENCES_SHOWN = 5


def _as_base_game(game: OniSource) -> OniSource:
    """Return the game as a translation will be laid over it: without its loose files."""
    layers = [each for each in game.plan.layers if each.load_order is not LoadOrder.LOOSE]
    is_whole = game.plan.has_final(0) and len(layers) < len(game.plan.layers)
    return game.derive(game.plan._replace(layers=layers)) if is_whole else game


class PoFile:
    """The entries to be exported as a PO: the game's texts, and a mod's changes to them."""

    def __init__(self, source: OniSource, release: Release, levels: Iterable[int] = ()) -> None:
        self.errors: list[OniError] = list(source.plan.errors)
        is_mod = bool(source.game_files and source.without_mod)
        self._game = source.without_mod if is_mod and source.without_mod else _as_base_game(source)
        self._source, self._release = source if is_mod else self._game, release
        files = set(self._game.select(levels))
        texts = translatable(self._game, self.errors)
        self.originals = [text for text in texts if text.owner.file in files]
        self.translations: dict[str, bytes] = {}  # by the original's address
        self.left_out: list[str] = []  # the mod's texts for which the game has no original
        if is_mod:
            self._match(levels)

    def _match(self, levels: Iterable[int]) -> None:
        """Pair the mod's texts with the game's originals, and note those that have none."""
        used = set()
        originals = {text.address: text for text in self.originals}
        for owner in dict.fromkeys(text.owner for text in self.originals):
            with collecting(self.errors):
                own = self._source.find(owner.name or "", owner.file.level)
                for text in texts_of(own) if own and self._source.is_mod(own.file) else ():
                    address = owner.address + text.address.removeprefix(text.owner.address)
                    if original := originals.get(address):
                        used.add(text.address)
                        if text.data != original.data:
                            self.translations[address] = text.data
        files = set(filter(self._source.is_mod, self._source.select(levels, with_game=True)))
        own_texts = translatable(self._source, self.errors)
        self.left_out = [
            x.address for x in own_texts if x.owner.file in files and x.address not in used
        ]

    def text(self) -> str:
        """Return the content of the PO file."""
        import polib

        encoding, index = self._release.encoding, ReferenceIndex(self._source)
        file = polib.POFile(wrapwidth=0)
        file.metadata = {
            "Project-Id-Version": "Oni",
            "Language": "",
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            RELEASE_KEY: self._release.name,
        }
        if encoding != RELEASES[self._release.name].encoding:
            file.metadata[CODEPAGE_KEY] = encoding.codec
        for text in self.originals:
            entry = polib.POEntry(
                msgctxt=text.address,
                msgid=encoding.show(text.data),
                msgstr=self._typed(self.translations.get(text.address, b"")),
                comment="\n".join(map(printable, self._comments(text, index))),
            )
            file.append(entry)
        return str(file)

    def _typed(self, data: bytes) -> str:
        """Return a translation as text. No-break spaces are not escaped, since French uses them."""
        encoding = self._release.encoding
        shown, (space, _) = encoding.show(data), encoding.type("\xa0")
        return shown.replace(encoding.show(space), "\xa0") if space else shown

    def _comments(self, text: OniText, index: ReferenceIndex) -> Iterator[str]:
        """Yield a text's comments for the translator: its box, font, room and references."""
        room = [f"{text.capacity - 1} bytes"] if text.capacity else []
        place = f"Box: {text.place}"
        with suppress(OniError):  # without the fonts or dialogs, less is known
            box = text.box(self._game.stage)
            if not box.doubt:
                place += f", {box.width} x {box.height} px"
            font = box.state.resolve()[1]
            place += f"\nFont: {box.state.family_name} {font.name}"
            if not box.doubt and font.line_height > 0:
                lines = max(1, box.height // font.line_height)
                shared = ", shared with the rest of its page" if text.page else ""
                room.append(f"{lines} line{'s' * (lines > 1)} of {box.width} px{shared}")
        yield from place.split("\n", 1)
        if room:
            yield f"Room: {'; '.join(room)}"
        own = self._source.find(text.owner.name or "", text.owner.file.level) or text.owner
        sites = index.of(own, own.address + text.address.removeprefix(text.owner.address))
        yield from (f"Used by: {site.where}" for site in sites[:_REFERENCES_SHOWN])
        if more := sites[_REFERENCES_SHOWN:]:
            yield f"Used by: {len(more):,} more"
