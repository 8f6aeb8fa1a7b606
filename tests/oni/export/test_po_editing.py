"""Saving one translation changes its entry, and no other byte of the PO."""

import os
import random
import re
from codecs import BOM_UTF8

import polib
import pytest

from oni.encoding.releases import RELEASES
from oni.errors import OniError
from oni.export.po_editing import entry_for, next_to_do
from oni.query.locate import target_at
from tests.support import PC, over
from tui.request import Request

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={}\\n"\n'
TIP = "level0/SUBTmessages/xtip"
WORDS = [
    "Tür",
    "auf",
    '"so"',
    "a\\b",
    "\\303",
    "\t",
    "\n",
    "[r.rot]",
    "#,",
    "msgstr",
    " ",
    "x" * 60,
]


@pytest.fixture(scope="module")
def originals(run):
    return {x.msgctxt: x.msgid for x in polib.pofile(run("text", PC, "--format", "po").out)}


def opened(path):
    return Request([str(path)], over(PC, release=RELEASES["europe"])).open()[0]


def entry_at(path, address=TIP):
    source = opened(path)
    return entry_for(source.oni, target_at(source, address).text)


def random_text(rng):
    return "".join(rng.choices(WORDS, k=rng.randrange(6)))


def random_entries(rng, originals):
    for address in rng.sample(sorted(originals), 8):
        entry = polib.POEntry(msgctxt=address, msgid=originals[address], msgstr=random_text(rng))
        entry.msgid += " once" * (rng.random() < 0.2)
        entry.flags = rng.sample(["fuzzy", "c-format", "no-wrap"], rng.randrange(3))
        entry.tcomment = rng.choice(["", 'für später: msgid "x"'])
        entry.previous_msgid = rng.choice([None, "older"])
        entry.obsolete = rng.random() < 0.1
        yield entry


def as_written(rng, entries):
    """The header and each entry, as gettext wraps them, as polib does not, or as Notepad saves."""
    width, charset = rng.choice([0, 40, 78]), rng.choice(["UTF-8", "UTF-8", "windows-1252"])
    end = rng.choice(["\n", "\r\n"])
    blocks = [HEADER.format(charset), *(each.__unicode__(width) for each in entries)]
    blocks = [(each + "\n").replace("\n", end).encode(charset) for each in blocks]
    blocks[0] = BOM_UTF8 * (charset == "UTF-8" and rng.random() < 0.3) + blocks[0]
    blocks[-1] = blocks[-1].rstrip() if rng.random() < 0.5 else blocks[-1]
    return blocks, charset


def read_by_polib(data, charset):
    file = polib.pofile(data.removeprefix(BOM_UTF8).decode(charset).replace("\r\n", "\n"))
    return {x.msgctxt: (x.msgid, x.msgstr, x.flags, x.tcomment) for x in file if not x.obsolete}


@pytest.mark.parametrize("seed", range(40 * int(os.environ.get("ONISCOPE_SEEDS", 1))))
def test_saving_changes_only_its_entry(tmp_path, originals, seed):
    rng, path = random.Random(seed), tmp_path / "de.po"
    originals = {address: text for address, text in originals.items() if text.isascii()}
    entries = list(random_entries(rng, originals))
    blocks, charset = as_written(rng, entries)
    path.write_bytes(before := b"".join(blocks))
    address = rng.choice([*(each.msgctxt for each in entries), rng.choice(sorted(originals))])
    expected = read_by_polib(before, charset)
    _, written, flags, comment = expected.get(address, ("", "", [], ""))
    entry, text = entry_at(path, address), random_text(rng)
    assert entry.written == written
    entry.save(text)

    after, is_new = path.read_bytes(), address not in expected
    expected[address] = originals[address], text, [x for x in flags if x != "fuzzy"], comment
    assert read_by_polib(after, charset) == expected
    at = len(blocks) if is_new else 1 + [each.msgctxt for each in entries].index(address)
    assert after.startswith(b"".join(blocks[:at]))
    assert after.endswith(b"".join(blocks[at + 1 :]))
    assert set(re.findall(rb"\r?\n", after)) == set(re.findall(rb"\r?\n", before))
    comments = re.compile(rb"^#[^,].*", re.MULTILINE)
    assert [x.strip() for x in comments.findall(after)] == [
        x.strip() for x in comments.findall(before)
    ]


@pytest.fixture
def po(tmp_path, originals):
    entries = (polib.POEntry(msgctxt=x, msgid=originals[x]) for x in sorted(originals)[:12])
    tip = polib.POEntry(msgctxt=TIP, msgid=originals[TIP], msgstr="alt")
    blocks = [HEADER.format("ISO-8859-1"), *(str(x) for x in entries if x.msgctxt != TIP), str(tip)]
    (path := tmp_path / "de.po").write_text("\n".join(blocks), "latin-1")
    return path


def test_anothers_change_survives_unless_it_is_to_this_entry(po):
    entry = entry_at(po)
    theirs = po.read_bytes().replace(b'msgstr ""\n\n', b'msgstr "theirs"\n\n# new\n', 2)
    po.write_bytes(theirs)
    entry.save("neu")
    assert po.read_bytes() == theirs.replace(b'"alt"', b'"neu"')
    with pytest.raises(OniError, match="changed on disk"):
        entry.save("neuer")
    assert b'"neu"' in po.read_bytes()


def test_what_the_file_cannot_hold_is_refused(po):
    before = po.read_bytes()
    with pytest.raises(OniError, match="ISO-8859-1 has no 'Д'"):
        entry_at(po).save("Да")
    assert po.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="it has other permissions")
def test_permissions_and_a_link_are_kept_and_a_read_only_file_is_refused(po):
    (link := po.parent / "links/de.po").parent.mkdir()
    link.symlink_to(po)
    po.chmod(0o640)
    entry_at(link).save("neu")
    assert (link.is_symlink(), po.stat().st_mode & 0o777) == (True, 0o640)
    assert sorted(each.name for each in po.parent.iterdir()) == ["de.po", "links"]
    po.chmod(0o440)
    with pytest.raises(OniError, match="read-only"):
        entry_at(link).save("neuer")
    assert b'"neu"' in po.read_bytes()


def test_every_text_is_reached_from_a_po_with_no_entries(tmp_path, originals):
    (path := tmp_path / "de.po").write_text(HEADER.format("UTF-8"))
    originals = [address for address, text in originals.items() if text.strip()]
    translation, reached = entry_at(path).translation, [None]
    for _ in originals:
        reached.append(next_to_do(translation, reached[-1], lambda _: False).address)
    assert reached[1:] == originals
