"""How a source is read: the options that the user gives, or that `oniscope.toml` remembers."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from oni.drafts.draft import Drafting, Faces
from oni.encoding.code_pages import Encoding, code_page
from oni.encoding.releases import DEFAULT_RELEASE, RELEASES, Release
from oni.source.packages import Platform
from oni.ta.game import ENGLISH, TaOptions

SETTINGS_FILE = "oniscope.toml"


class Settings(NamedTuple):
    """Options by their long names. One that is None or empty was not given."""

    game: tuple[Path, ...] = ()  # the game, and then the mods that lie over it
    platform: Platform | None = None
    release: Release | None = None  # with any code page that was given along with it
    codepage: str | None = None  # one that was given without a release
    draft: bool | None = None
    glyphs_from: Path | None = None
    bold_glyphs_from: Path | None = None
    italic_glyphs_from: Path | None = None
    language: str | None = None
    gp3: str | None = None
    strict: bool | None = None
    ignore: frozenset[str] = frozenset()  # the names of rules
    package: Mapping[str, str] = {}  # values for `Mod_Info.cfg`, by its keys
    passed_over: tuple[Path, ...] = ()  # the file's own `game`, even if an option names another
    file: Path | None = None  # the `oniscope.toml` that was read

    def over(self, weaker: Settings) -> Settings:
        """Return these settings, with those of `weaker` for all that is not given here."""
        pairs = zip(self, weaker, strict=True)
        merged = Settings._make(own if own or own is False else other for own, other in pairs)
        # Naming the same release again does not undo the code page that goes with it.
        if weaker.release and self.release is RELEASES[weaker.release.name]:
            merged = merged._replace(release=weaker.release)
        return merged._replace(ignore=self.ignore | weaker.ignore)

    @property
    def oni_release(self) -> Release:
        """The release that Oni's files are read in."""
        release = self.release or DEFAULT_RELEASE
        takes_page = self.codepage is not None and release.is_one_byte
        return release.with_codepage(self.codepage or "") if takes_page else release

    @property
    def faces(self) -> Faces:
        return Faces(self.glyphs_from, self.bold_glyphs_from, self.italic_glyphs_from)

    @property
    def drafting(self) -> Drafting:
        return Drafting(self.oni_release, bool(self.draft), self.faces)

    @property
    def ta_options(self) -> TaOptions:
        page = None if self.codepage is None else code_page(self.codepage)
        return TaOptions(self.language, self.gp3, page)

    @property
    def ta_code_page(self) -> Encoding:
        """The code page that Total Annihilation's fonts are taken to be in."""
        return self.ta_options.page_of(self.language or ENGLISH)


def settings_path(source: Path) -> Path:
    """Return where a source's `oniscope.toml` would be: in its folder, or beside its file."""
    return (source if os.path.isdir(source) else source.parent) / SETTINGS_FILE


def user_path(typed: str) -> str:
    """Return a path with `~` expanded, which Windows's shells leave to programs."""
    return typed if os.path.lexists(typed) else os.path.expanduser(typed)
