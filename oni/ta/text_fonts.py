"""Which fonts Total Annihilation draws a text in, as far as that is known."""

import re
from typing import NamedTuple

from oni.errors import NotFoundError, Remedy
from oni.fonts.model import Font
from oni.ta.file import TaFile
from oni.ta.game import BRIEFING_FONTS, ENGLISH, MENU_FONTS, GamePath, TextKind
from oni.ta.install import TaSource
from oni.ta.packs import UNKNOWN_FONTS
from oni.ta.paragraphs import ColouredLine, set_lines
from oni.ta.texts import TaText

_SIDE_IN_NAME = re.compile(r"(arm|core)(?:camp|[^a-z])")


class Candidate(NamedTuple):
    """A font that the game may draw a text in."""

    path: str  # the path that the game asks for
    copy: TaFile | None  # the file that it gets, or None if that was not found

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class TextFonts(NamedTuple):
    """The candidate fonts of one text, the likeliest first."""

    surely: tuple[Candidate, ...]  # the game draws the text in one of these
    perhaps: tuple[Candidate, ...]  # it may draw it in these too

    @property
    def all(self) -> tuple[Candidate, ...]:
        return tuple(dict.fromkeys(self.surely + self.perhaps))


def fonts_of(source: TaSource, text: TaText) -> TextFonts:
    """Return the fonts that may draw a text, looked up in the source and its game."""
    order, language = source.over_game, text.shown_in
    sides = order.side_fonts(language)

    def found(*paths: str, asked_in: str = language) -> tuple[Candidate, ...]:
        candidates = (Candidate(path, order.used(GamePath.of(path), asked_in)) for path in paths)
        return tuple(dict.fromkeys(candidates))

    if text.copy.pack:
        return TextFonts((), ())
    if text.font_paths:
        known = found(*text.font_paths)
        # It is unsettled which screens are opened, and a translation may serve elsewhere too.
        is_sure = text.place in (TextKind.MAP, TextKind.FEATURE) and not text.rendering
        return TextFonts(known, ()) if is_sure else TextFonts((), known)
    match text.place:
        case TextKind.BRIEFING:
            named = _SIDE_IN_NAME.match(text.copy.game_path.name)
            own = [side for side in BRIEFING_FONTS if side in sides] or list(BRIEFING_FONTS)
            paths = [BRIEFING_FONTS[side] for side in ([named[1]] if named else own)]
            # It is not known whether the game uses a language's copy of these, so both count.
            plain = (each for each in found(*paths, asked_in=ENGLISH) if each.copy)
            return TextFonts(tuple(dict.fromkeys([*found(*paths), *plain])), ())
        case TextKind.UNIT:
            side = text.section.value(b"side").lower().decode("latin-1") if text.section else ""
            panel = found(sides[side]) if side in sides else found(*sides.values())
            return TextFonts(panel, found(*MENU_FONTS) if text.key == b"name" else ())
        case TextKind.CAMPAIGN:
            return TextFonts((), found(*reversed(MENU_FONTS)))
    return TextFonts((), found(*MENU_FONTS, *sides.values()))


def not_at_hand(source: TaSource, names: list[str]) -> str:
    """Return the message that none of these fonts was found, with advice."""
    advice = "lend a game folder that has it" if source.game else Remedy.LEND_GAME
    if source.is_install and source.path.is_dir():
        advice = f"add the archive that holds it, or {advice}"
    return f"there is no {' or '.join(names)} here; {advice}"


def preview_font(source: TaSource, text: TaText) -> TaFile:
    """Return the likeliest of a text's fonts that was found, or raise if none was."""
    if text.copy.pack:
        raise NotFoundError(UNKNOWN_FONTS)
    fonts = fonts_of(source, text).all
    if text.mounting:  # whose room holds only for its own font
        fonts = tuple(each for each in fonts if each.path == text.mounting.font)
    if file := next((each.copy for each in fonts if each.copy), None):
        return file
    raise NotFoundError(not_at_hand(source, [each.name for each in fonts]))


def set_text(source: TaSource, text: TaText) -> tuple[Font, list[ColouredLine]]:
    """Return the font of a text's preview, and the text's lines in that."""
    font = preview_font(source, text).font
    return font, set_lines(font, text.drawn, text.colours, text.mounting)
