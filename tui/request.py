"""What the user asked to open, which the inspector opens again after each save."""

import os
from collections.abc import Sequence, Set
from itertools import zip_longest
from typing import NamedTuple

from oni.drafts.draft import Draft, Drafting
from oni.encoding.releases import Release
from oni.errors import OniError
from oni.opening import Source, open_source, open_ta
from oni.source.layers import Role
from oni.source.oni import OniSource
from oni.source.packages import Platform
from oni.source.planning import is_whole_game
from oni.ta.game import DEFAULT_OPTIONS, TaOptions

GAME_VARIABLE = "ONISCOPE_GAME"
CODEPAGE_NEEDS_RELEASE = "--codepage has no effect on Oni's files without --release europe|russia"


def _game_for(path: str, first: Source) -> str | None:
    """A mod that is compared with a game goes over it. A level file has its own beside it."""
    is_game = first.oni is not None and is_whole_game(first.oni.plan, first.path)
    return str(first.path) if is_game and not str(path).lower().endswith(".dat") else None


class Request(NamedTuple):
    paths: Sequence[str]  # the source, and perhaps one to compare it with
    game: str | None = None
    platform: Platform | None = None
    whole: bool = False  # whether the differences include what a mod leaves out
    drafting: Drafting = Drafting()
    choice: TaOptions = DEFAULT_OPTIONS

    def open(self, before: Sequence[Source] = (), saved: Set[str] = frozenset()) -> list[Source]:
        """After a save, with the sources as they were and the absolute paths that were saved."""
        if saved and all(path.lower().endswith(".oni") for path in saved):
            plain = [each for each in before if type(each) is OniSource and not each.ta]
            if len(plain) == len(self.paths):  # no need to walk their folders again
                return [OniSource(each.path, each.plan, each.chosen_platform) for each in plain]
        game = self.game or os.environ.get(GAME_VARIABLE) or None
        try:
            opened = [open_source(self.paths[0], game, self.platform, self.choice)]
            for path in self.paths[1:]:
                lender = game or _game_for(path, opened[0])
                opened.append(open_source(path, lender, self.platform, self.choice))
            return [self._drafted(new, old, saved) for new, old in zip_longest(opened, before)]
        except OniError as error:
            if game and not self.game and str(error).startswith(os.path.normpath(game)):
                raise type(error)(f"{error} ({GAME_VARIABLE} names it)") from None
            raise

    def _drafted(self, source: Source, before: Source | None, saved: Set[str]) -> Source:
        if not (source.oni and (self.drafting.all_sources or source.oni.plan.translations)):
            return source
        from oni.translation.drafting import drafted, translation_of

        earlier = translation_of(before.oni) if before and before.oni else None
        is_all = earlier is not None and saved == {os.path.abspath(earlier.entry.on_disk)}
        return drafted(source.oni, self.drafting, earlier if is_all else None)

    def require_effect(
        self, sources: Sequence[Source], release: Release, *, tries_fonts: bool = False
    ) -> None:
        """`tries_fonts` says that the command has a use for the texts of a game that is lent."""
        of_oni = [source.oni for source in sources if source.oni]
        of_ta = [source.ta for source in sources if source.ta]
        if self.game and not of_oni and (tries_fonts or any(each.has_texts for each in of_ta)):
            if not any(each.game for each in of_ta):
                open_ta(self.game)  # says what is wrong with it
        elif self.game and all(is_whole_game(each.plan, each.path) for each in of_oni):
            what = "a whole game" if of_oni else "Total Annihilation's files"
            raise OniError(f"--game has no effect on {what}; leave it out")
        has_po = any(x.role is Role.APPLIED for each in of_oni for x in each.plan.other_files)
        has_drafts = (isinstance(file, Draft) for each in of_oni for file in each.loose)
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
