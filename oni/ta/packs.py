"""Open Annihilation's language packs: a manifest, and files of texts in UTF-8."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from oni.base import limits
from oni.base.address import path_segments
from oni.base.caching import remembered
from oni.base.trees import Entry, Folder, Tree
from oni.encoding.code_pages import Encoding
from oni.errors import DamagedError, OniError, UnsupportedError
from oni.ta.game import LANGUAGE

MANIFEST, PACK_SUFFIX = "language.yaml", ".oalang"
_UTF8 = Encoding("utf-8", "UTF-8")
UNKNOWN_FONTS = "Open Annihilation may draw a pack's texts in outline fonts, which are not at hand"
BY_ENGLISH, UNITS = ("translate.tdf", "interface.tdf"), "units.tdf"
# The keys that hold texts in each file. The first two files have one, which the manifest names.
_KEYS = {
    "translate.tdf": ("{word}",),
    "interface.tdf": ("{tag}",),
    UNITS: ("name", "description"),
    "missions.tdf": ("missionname",),
    "pictures.tdf": ("text",),
}
_EXAMPLES = {"tag": "pt-BR", "word": "Portuguese"}
_MISNAMED = "language.yml", "language.yaml.txt"
_BRIEFING = re.compile(r"files/camps/briefs[^/]*/[^/]+\.txt")


class Manifest(NamedTuple):
    """What a pack's `language.yaml` says."""

    tag: str
    word: str
    shows_unicode: bool  # or else the engine garbles all but ASCII

    def keys_in(self, file_name: str) -> list[bytes]:
        """Return the keys that hold the texts of one of a pack's files, in lower case."""
        return [
            key.format(word=self.word, tag=self.tag).lower().encode() for key in _KEYS[file_name]
        ]


class LanguagePack:
    """One pack. Its entries are labelled by their paths from the source's root."""

    def __init__(self, tree: Tree, manifest: str, paths: Sequence[str], prefix: str = "") -> None:
        self.folder = manifest[: manifest.rfind("/") + 1]  # in its tree
        self.manifest_file = Entry(tree, manifest, prefix + manifest)
        self.label = self.manifest_file.label
        self.address = path_segments(self.label)
        inside = (x for x in paths if x.startswith(self.folder))
        self.entries = [
            Entry(tree, x, prefix + x) for x in inside if _is_text(x[len(self.folder) :])
        ]

    @property
    def language(self) -> str:
        """Its word in lower case, or a stand-in if the manifest cannot be read."""
        with suppress(OniError):
            return self.manifest.word.lower()
        return "unknown"

    @property
    def encoding(self) -> Encoding:
        """The encoding of its texts. This raises if the manifest leaves them unknown."""
        _ = self.manifest
        return _UTF8

    @remembered
    def manifest(self) -> Manifest:
        import yaml  # only a source with a pack waits for it

        place = self.manifest_file.location
        if self.manifest_file.path.lower().endswith(_MISNAMED):
            raise UnsupportedError.at(place, f"a pack's manifest must be named {MANIFEST}")
        try:
            text = self.manifest_file.open().whole(limits.SETTINGS_BYTES).decode("utf-8-sig")
            found = yaml.safe_load(text)
        except UnicodeDecodeError:
            raise DamagedError.at(place, "is not UTF-8; save it so") from None
        except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
            mark, why = getattr(error, "problem_mark", None), getattr(error, "problem", None)
            where = f"line {mark.line + 1}: " if mark else ""
            raise DamagedError.at(place, f"{where}is not YAML ({why or 'a bad value'})") from None
        if not isinstance(found, dict) or found.get("oalang") not in (1, "1"):
            raise UnsupportedError.at(
                place, "is no manifest of a known format, which has oalang: 1"
            )
        needs = table.get("needs") if isinstance(table := found.get("text"), dict) else None
        shows_unicode = found.get("unicode") is True or needs == "modern-fonts"
        return Manifest(_word(found, "tag", place), _word(found, "word", place), shows_unicode)


def _word(manifest: dict[object, object], key: str, place: Path) -> str:
    value = manifest.get(key)
    value = "no" if value is False else value  # YAML takes Norwegian's tag for false
    if not (isinstance(value, str) and LANGUAGE.fullmatch(value)):
        raise DamagedError.at(place, f"needs a {key} of ASCII, as in {key}: {_EXAMPLES[key]}")
    return value


def _is_text(path: str) -> bool:
    return path.lower() in _KEYS or bool(_BRIEFING.fullmatch(path.lower()))


def packs_in(tree: Folder, paths: Sequence[str]) -> Iterator[LanguagePack]:
    """Yield the packs among a folder's files, both folders and zips."""
    manifests: dict[str, str] = {}  # by folder
    for path in (x for x in paths if x.lower().endswith((MANIFEST, *_MISNAMED, PACK_SUFFIX))):
        folder, _, name = path.lower().rpartition("/")
        if name.endswith(PACK_SUFFIX):
            yield zipped_pack(tree.location(path), path)
        elif name == MANIFEST or (name in _MISNAMED and folder not in manifests):
            manifests[folder] = path
    packs = (LanguagePack(tree, path, paths) for path in manifests.values())
    yield from (pack for pack in packs if pack.entries)


def zipped_pack(path: Path, label: str) -> LanguagePack:
    """Open a `.oalang`, which is a zip of a pack's contents."""
    from oni.base.zips import Zip  # zipfile is slow to import

    paths = (archive := Zip(path)).paths()
    limits.PACK_FILES.check(len(paths), path)
    if (manifest := next((each for each in paths if each.lower() == MANIFEST), None)) is None:
        raise DamagedError.at(path, f"has no {MANIFEST} at its top; zip the folder's contents")
    pack = LanguagePack(archive, manifest, paths, f"{label}/")
    limits.ARCHIVE_TEXTS.check(sum(entry.open().size for entry in pack.entries), path)
    return pack
