"""The texts that a PO file can translate: the game's, and those of the source's other files."""

from contextlib import suppress

from oni.errors import OniError
from oni.source.oni import OniSource
from oni.texts import OniText, all_texts


def translatable(game: OniSource, errors: list[OniError]) -> list[OniText]:
    """Return the drawn texts that a mod can replace, which it does by their instance's name."""
    texts = [x for x in all_texts(game.select(), errors) if x.is_drawn and x.data]
    owners = {x for x in {text.owner for text in texts} if x.name and game.stack.is_used(x)}
    return [text for text in texts if text.owner in owners]


def with_game_listed(source: OniSource) -> OniSource:
    """Return a source in which the game's files are listed along with the mod's."""
    plan = source.plan
    return source.derive(plan._replace(layers=[x._replace(is_listed=True) for x in plan.layers]))


def _versions_of(source: OniSource) -> list[object]:
    return [source.stack.platform, source.plan.drafting, *source.versions().values()]


class Originals:
    """A source's translatable texts by address. They can be kept while only a PO changes."""

    def __init__(self, source: OniSource) -> None:
        self.source = game = with_game_listed(source)
        self._versions = _versions_of(source)
        self.errors: list[OniError] = []
        self.texts = {text.address: text for text in translatable(game, self.errors)}

    def are_of(self, source: OniSource) -> bool:
        """Return whether a source that was opened anew still has the files that these are from."""
        return self._versions == _versions_of(source)

    def at(self, address: str) -> OniText | None:
        """Return the text at an address, even if the game has since been split or has a plugin."""
        if address and address not in self.texts:
            without_level = address.partition("/")[2]
            for attempt in address, without_level:
                with suppress(OniError):
                    owner, parts = self.source.locate(attempt)
                    return self.texts.get("/".join([(owner.in_use or owner).address, *parts]))
        return self.texts.get(address)
