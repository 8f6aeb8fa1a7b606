"""Which characters of a text each font lacks."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.files import read_whole
from oni.base.progress import Progress, stepping
from oni.container.instance import Instance
from oni.encoding.code_pages import MAC_ROMAN, Encoding
from oni.encoding.detection import is_unread_utf8
from oni.encoding.releases import Release
from oni.errors import NotFoundError, OniError, UnsupportedError, collecting
from oni.fonts.model import Font
from oni.fonts.recognition import Lack, Lettering
from oni.source.oni import OniSource
from oni.templates.fonts import Family
from oni.texts import OniText, all_texts
from oni.typeset.layout import stretches
from oni.typeset.state import NoFontError

_MARKED = {
    "utf-32": (BOM_UTF32_LE, BOM_UTF32_BE),  # first, since UTF-16's mark starts one of these
    "utf-16": (BOM_UTF16_LE, BOM_UTF16_BE),
}


class Gaps(NamedTuple):
    """The characters that one font lacks, draws as placeholder boxes, or draws as other letters."""

    address: str
    missing: str
    boxes: str
    wrong: str

    @classmethod
    def judged(cls, address: str, characters: str, lack: Callable[[str], Lack | None]) -> "Gaps":
        """Return a font's gaps, with `lack` telling what is wrong with each character."""
        lacks = {each: lack(each) for each in dict.fromkeys(characters)}
        return cls(address, *("".join(x for x in lacks if lacks[x] is kind) for kind in Lack))

    @property
    def lacking(self) -> dict[Lack, str]:
        """The characters by what is wrong with them, without the kinds that have none."""
        return {kind: found for kind, found in zip(Lack, self[1:], strict=True) if found}


@dataclass
class Coverage:
    """The gaps of several fonts, and what kept any from being checked."""

    fonts: list[Gaps] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why something could not be judged
    errors: list[OniError] = field(default_factory=list)  # what could not be read

    def add_family(self, family: Family, characters: str, release: Release) -> None:
        """Add the gaps of each font of a family. What cannot be read goes in `errors`."""
        with collecting(self.errors):
            for (size, style), stored in family.members.items():
                with collecting(self.errors):
                    address = f"{family.origin.address}/{size}.{style}"
                    self.fonts.append(gaps(address, stored.font, characters, release))
            self.errors += family.damage

    def doubt(self, reason: object) -> None:
        """Note a reason why something could not be checked, unless it is already noted."""
        if str(reason) not in self.doubts:
            self.doubts.append(str(reason))


def gaps(address: str, font: Font, characters: str, release: Release) -> Gaps:
    """Return which of some characters one of Oni's fonts cannot draw in a release."""
    lack = partial(Lettering.of(font).lack, release=release)
    return Gaps.judged(address, release.encoding.normalised(characters), lack)


def text_coverage(source: OniSource, text: str, release: Release) -> Coverage:
    """Return the gaps for a text in the source's own families, or else in the game's.

    Line breaks are ignored.
    """
    found, characters = Coverage(errors=list(source.plan.errors)), without_line_ends(text)
    if release.doubt:
        found.doubt(release.doubt)
        return found
    families: list[Instance] = []
    for file in source.select():
        with collecting(found.errors):
            families += filter(source.stack.is_used, file.instances(Family.TAG))
    for family in families:
        with collecting(found.errors):
            found.add_family(family.read(Family), characters, release)
    if not (families or found.errors):
        try:
            found.add_family(source.family(), characters, release)
        except NotFoundError as error:
            found.doubt(error)
    if not (found.fonts or found.errors or found.doubts):
        found.doubt("its families hold no font")
    return found


def own_coverage(source: OniSource, release: Release, progress: Progress | None = None) -> Coverage:
    """Return the gaps for the source's own texts, in each family that draws them."""
    found = Coverage(errors=list(source.plan.errors))
    if release.doubt:
        found.doubt(release.doubt)
        return found
    wanted: dict[Family, dict[str, None]] = {}
    for text in stepping(own_texts(source, found.errors), progress):
        with collecting(found.errors):
            try:
                family, font = text.box(source.stage).state.resolve()
            except NoFontError as error:
                found.doubt(error)
            else:
                characters = drawn_characters(text.data, release, font.glyphs)
                wanted.setdefault(family, {}).update(dict.fromkeys(characters))
    if len(source.plan.unapplied_translations) > 1:
        found.doubt("of these several PO files none is applied; lint says why")
    unstored = "".join(
        typed_characters(problem.unstored, release) for _, problem in source.encode_problems()
    )
    for family, used in wanted.items():
        found.add_family(family, "".join(used) + unstored, release)
    return found


def own_texts(source: OniSource, errors: list[OniError]) -> Sequence[OniText]:
    """Return the drawn texts of the mod, or of the game if there is no mod."""
    files = source.select()
    texts = all_texts(list(filter(source.is_mod, files)) or files, errors)
    texts = [text for text in texts if text.is_drawn and source.stack.is_used(text.owner)]
    if (game := source.without_mod) is None:
        return texts
    games = {text.data for text in all_texts(game.select(), [])}  # a mod may only repeat these
    return [text for text in texts if text.data not in games] or texts


def drawn_characters(data: bytes, release: Release, glyphs: Container[int] = ()) -> str:
    """Return the characters that a stored text was meant to show, without colour codes.

    Unless the release reads UTF-8, two-byte codes that are in `glyphs` are left out.
    """
    drawn = [each for stretch in stretches(data, release) for each in stretch.characters]
    if not release.reads_utf8:
        drawn = [each for each in drawn if each.code <= 0xFF or each.code not in glyphs]
    plain = b"".join(data[each.offset : each.end] for each in drawn)
    meant = plain.decode() if is_unread_utf8(plain, release) else release.encoding.decode(plain)
    return "".join("\ufffd" if "\udc80" <= each <= "\udcff" else each for each in meant)


def typed_characters(text: str, release: Release, glyphs: Container[int] = ()) -> str:
    """Return the `drawn_characters` of a typed text, and those that cannot be encoded."""
    data, rejected = release.encoding.type(text)
    return drawn_characters(data, release, glyphs) + "".join(text[at] for at in rejected)


def without_line_ends(text: str) -> str:
    return "".join(text.splitlines())


def read_text(path: Path, release: Release) -> tuple[str, Encoding | None]:
    """Return a file's text, and the release's encoding if the file is in that and not Unicode."""
    data = read_whole(path, limits.SUBTITLE_BYTES)
    codec = next((name for name, marks in _MARKED.items() if data.startswith(marks)), "utf-8")
    encoding = None
    try:
        text = data.decode(codec).replace("\ufeff", "")
    except UnicodeDecodeError:
        # An editor's "ANSI" may well be the code page that was named, but is never Mac Roman.
        is_named = codec == "utf-8" and release.is_one_byte and release.encoding != MAC_ROMAN
        encoding = release.encoding
        text = data.decode(encoding.codec, "replace") if is_named else "\ufffd"
    if "\0" in text or (encoding and "\ufffd" in text):
        raise UnsupportedError.at(path, "not text in UTF-8 or marked UTF-16; save it as UTF-8")
    return text, encoding
