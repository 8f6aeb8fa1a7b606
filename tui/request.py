"""What the user asked to open, which the inspector opens again after each save."""

import os
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from oni.encoding.releases import DEFAULT_RELEASE, Release
from oni.errors import DamagedError, NotFoundError, OniError
from oni.opening import Source, open_path, open_ta
from oni.opening.settings import Settings, settings_path, user_path
from oni.source.planning import is_whole_game

GAME_VARIABLE = "ONISCOPE_GAME"
CODEPAGE_NEEDS_RELEASE = "--codepage has no effect on Oni's files without --release europe|russia"


def release_of(sources: Sequence[Source]) -> Release:
    """Return the release that texts are shown in: the first that any source's settings name."""
    return next((x.settings.oni_release for x in sources if x.settings.release), DEFAULT_RELEASE)


def _is_game(source: Source) -> bool:
    return source.oni is not None and is_whole_game(source.oni.plan, source.path)


def _game_for(source: Source, compared: Sequence[Source]) -> Path | None:
    """Return the game that a mod is compared with. A level file has its own beside it."""
    if source.oni is None or _is_game(source) or source.path.suffix.lower() == ".dat":
        return None
    return next((other.path for other in compared if _is_game(other)), None)


def _remembered(path: str) -> Settings:
    """Return the settings of a source's `oniscope.toml`, if it has one."""
    if not os.path.lexists(file := settings_path(Path(path))):
        return Settings()
    from oni.opening.settings_file import read_settings

    settings = read_settings(file)
    if settings.ignore:
        from oni.verify.lint.selection import require_ignorable

        try:
            require_ignorable(settings.ignore)
        except OniError as error:
            raise DamagedError.at(file, f"lint: ignore: {error}") from None
    return settings


def _recorded(source: Source) -> Settings:
    """Return the release that a source was built for, if it is packages that agree on one."""
    releases = {x.record.release for x in source.oni.plan.packages} if source.oni else set()
    return Settings(release=releases.pop() if len(releases) == 1 else None)


def _drafted(source: Source, earlier: Source | None) -> Source:
    oni, drafting = source.oni, source.settings.drafting
    if not (oni and (drafting.all_sources or oni.plan.unapplied_translations)):
        return source
    from oni.translation.drafting import drafted  # most sources do without it

    return source._replace(oni=drafted(oni, drafting, earlier.oni if earlier else None))


class Request(NamedTuple):
    """The paths and options that the user gave, from which the sources can be opened again."""

    paths: Sequence[str]  # the source, and perhaps one to compare it with
    options: Settings = Settings()
    whole: bool = False  # whether the differences include what a mod leaves out

    def open(self, earlier: Sequence[Source] = ()) -> list[Source]:
        """Open the sources. With those from before a save, the game is not always read again."""
        variable = os.environ.get(GAME_VARIABLE)
        opened = [self._open_one(path, variable and user_path(variable)) for path in self.paths]
        for side, path in enumerate(self.paths):
            if not opened[side].settings.game and (other := _game_for(opened[side], opened)):
                opened[side] = self._open_one(path, other)
        return [_drafted(new, old) for new, old in zip_longest(opened, earlier[: len(opened)])]

    def opens_the_same(self, other: "Request") -> bool:
        """Return whether another request names the same files, however it reads them."""
        return (list(self.paths), self.options.game) == (list(other.paths), other.options.game)

    def with_options(self, **options: object) -> "Request":
        """Return this request with some of its options replaced."""
        return self._replace(options=Settings._make((self.options._asdict() | options).values()))

    def _open_one(self, path: str, usual_game: str | Path | None) -> Source:
        """Open a source. An option beats a build's record, that the file, and that `usual_game`."""
        file = _remembered(path)
        weaker = file.over(Settings(game=(Path(usual_game),) if usual_game else ()))
        try:
            source = open_path(path, self.options.over(weaker))
            # A misspelt game that lies inside the project would make that pass for a game itself.
            for game in file.game if _is_game(source) and not self.options.game else ():
                if not os.path.exists(game):
                    raise NotFoundError.at(game, "no such file or directory")
        except OniError as error:
            if not self.options.game and error.place.startswith(tuple(map(str, weaker.game))):
                namer = file.file if file.game else GAME_VARIABLE
                raise type(error)(f"{error} ({namer} names it)") from None
            raise
        return source._replace(settings=self.options.over(_recorded(source).over(weaker)))

    def require_effect(self, sources: Sequence[Source], *, tries_fonts: bool = False) -> None:
        """Raise if an option has no effect. With `tries_fonts`, a game serves for its texts."""
        options = self.options
        of_oni = [source.oni for source in sources if source.oni]
        of_ta = [source.ta for source in sources if source.ta]
        if options.game and not of_oni and (tries_fonts or any(each.has_texts for each in of_ta)):
            if not any(each.game for each in of_ta):
                open_ta(options.game[0])  # says what is wrong with it
        elif options.game and all(is_whole_game(each.plan, each.path) for each in of_oni):
            what = "a whole game" if of_oni else "Total Annihilation's files"
            raise OniError(f"--game has no effect on {what}; leave it out")
        has_po = any(each.plan.translations for each in of_oni)
        has_drafts = (file.KIND.is_draft for each in of_oni for file in each.loose)
        if (options.draft or any(options.faces)) and not (has_po or any(has_drafts)):
            flag = "--draft" if options.draft else "--glyphs-from"
            raise OniError(f"{flag} has no effect without a .po, .xml or .txt; leave it out")
        if options.platform and not any(x.plan.packages or x.has_platforms for x in of_oni):
            raise OniError("--platform has no effect without a package; leave it out")
        if (options.language or options.gp3) and not of_ta:
            flag = "--language" if options.language else "--gp3"
            raise OniError(f"{flag} has no effect on Oni's files; leave it out")
        if options.codepage is not None and not (of_ta or release_of(sources).is_one_byte):
            raise OniError(CODEPAGE_NEEDS_RELEASE)
        if options.release and not of_oni:
            raise OniError("--release has no effect on Total Annihilation's files; leave it out")
