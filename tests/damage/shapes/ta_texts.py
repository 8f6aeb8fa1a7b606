"""Total Annihilation's texts."""

from tests import writer as w
from tests.damage.command import refused
from tests.damage.shapes.registry import MIB, shape
from tests.writer.container import write_sparse


def translations(folder, data):
    (path := folder / "Translate.tdf").write_bytes(data)
    return path


@shape(refused("limit of 4,194,304", "text SOURCE", "lint SOURCE"))
def tdf_in_a_hole(folder):
    write_sparse(path := folder / "Translate.tdf", {0: b"[a]{}"}, 2000 * MIB)
    return path


@shape(refused("sections in one another", "lint SOURCE"))
def tdf_nested_without_end(folder):
    return translations(folder, b"[a]{" * MIB)


@shape(refused("sections and keys", "lint SOURCE"))
def tdf_of_empty_keys(folder):
    return translations(folder, b"[a]{%s}" % (b"=;" * MIB))


@shape(refused("languages", "text SOURCE", "lint SOURCE"))
def tdf_of_many_languages(folder):
    return translations(folder, b"[a]{%s}" % b"".join(b"l%d=x;" % n for n in range(60_000)))


@shape(refused("marks of colour", "lint SOURCE"))
def briefing_of_ampersands(folder):
    (path := folder / "a.hpi").write_bytes(w.hpi({"camps/briefs/a.txt": b"&" * 4 * MIB}))
    return path
