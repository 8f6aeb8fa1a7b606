"""What the user asked to open, which the inspector opens again after each save."""

import os
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from oni.drafts.draft import Drafting
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.opening import Source, open_path, open_ta
from oni.source.packages import Platform
from oni.source.planning import is_whole_game
from oni.ta.game import DEFAULT_OPTIONS, TaOptions

GAME_VARIABLE = "ONISCOPE_GAME"
CODEPAGE_NEEDS_RELEASE = "--codepage has no effect on Oni's files without --release europe|russia"


def _is_game(source: Source) -> bool:
    return source.oni is not None and is_whole_game(source.oni.plan, source.path)


def _game_for(source: Source, compared: Sequence[Source]) -> str | None:
    """Return the game that a mod is compared with. A level file has its own beside it."""
    if source.oni is None or _is_game(source) or source.path.suffix.lower() == ".dat":
        return None
    return next((str(other.path) for other in compared if _is_game(other)), None)


class Request(NamedTuple):
    """The paths and options that the user gave, from which the sources can be opened again."""

    paths: Sequence[str]  # the source, and perhaps one to compare it with
    game: str | None = None
    platform: Platform | None = None
    whole: bool = False  # whether the differences include what a mod leaves out
    drafting: Drafting = Drafting()
    choice: TaOptions = DEFAULT_OPTIONS

    def open(self, earlier: Sequence[Source] = ()) -> list[Source]:
        """Open the sources. With those from before a save, the game is not always read again."""
        game = self.game or os.environ.get(GAME_VARIABLE) or None
        try:
            opened = [self._open_one(path, game) for path in self.paths]
            for side, path in enumerate(self.paths):
                if not game and (other := _game_for(opened[side], opened)):
                    opened[side] = self._open_one(path, other)
            return [self._drafted(new, old) for new, old in zip_longest(opened, earlier)]
        except OniError as error:
            if game and not self.game and str(error).startswith(os.path.normpath(game)):
                raise type(error)(f"{error} ({GAME_VARIABLE} names it)") from None
            raise

    def opens_the_same(self, other: "Request") -> bool:
        """Return whether another request names the same files, however it reads them."""
        return (list(self.paths), self.game) == (list(other.paths), other.game)

    def _open_one(self, path: str, game: str | None) -> Source:
        is_built = self.drafting.all_sources
        return open_path(path, game, self.platform, self.choice, is_build_source=is_built)

    def _drafted(self, source: Source, earlier: Source | None) -> Source:
        oni = source.oni
        if not (oni and (self.drafting.all_sources or oni.plan.unapplied_translations)):
            return source
        from oni.translation.drafting import drafted  # most sources do without it

        return source._replace(oni=drafted(oni, self.drafting, earlier.oni if earlier else None))

    def require_effect(
        self, sources: Sequence[Source], release: Release, *, tries_fonts: bool = False
    ) -> None:
        """Raise if an option has no effect. With `tries_fonts`, a game serves for its texts."""
        of_oni = [source.oni for source in sources if source.oni]
        of_ta = [source.ta for source in sources if source.ta]
        if self.game and not of_oni and (tries_fonts or any(each.has_texts for each in of_ta)):
            if not any(each.game for each in of_ta):
                open_ta(self.game)  # says what is wrong with it
        elif self.game and all(is_whole_game(each.plan, each.path) for each in of_oni):
            what = "a whole game" if of_oni else "Total Annihilation's files"
            raise OniError(f"--game has no effect on {what}; leave it out")
        has_po = any(each.plan.translation for each in of_oni)
        has_drafts = (file.KIND.is_draft for each in of_oni for file in each.loose)
        if self.drafting[1:] != Drafting()[1:] and not (has_po or any(has_drafts)):
            flag = "--draft" if self.drafting.all_sources else "--glyphs-from"
            raise OniError(f"{flag} has no effect without a .po, .xml or .txt; leave it out")
        if self.platform and not any(each.plan.packages or each.has_platforms for each in of_oni):
            raise OniError("--platform has no effect without a package; leave it out")
        if (self.choice.language or self.choice.gp3) and not of_ta:
            flag = "--language" if self.choice.language else "--gp3"
            raise OniError(f"{flag} has no effect on Oni's files; leave it out")
        if self.choice.code_page and not of_ta:
            raise OniError(CODEPAGE_NEEDS_RELEASE)
        if release.stated and not of_oni:
            raise OniError("--release has no effect on Total Annihilation's files; leave it out")
