"""PO files, OniSplit's XML, and subtitle sources that are to be encoded."""

from tests.damage.command import answered, refused
from tests.damage.shapes.registry import MIB, shape
from tests.writer.container import write_sparse

TEXT, DRAFT = "text SOURCE --game SOUND", "lint SOURCE --game SOUND --draft"
ENTRY = b'msgid "a"\nmsgstr "b"\n'
FONT = b"<Font><a/><b>0</b><c>0 0 0</c><d>0</d><e/></Font>"


def po(folder, data):
    (path := folder / "a.po").write_bytes(data)
    return path


def xml(folder, instances):
    (path := folder / "a.xml").write_bytes(b"<Oni>%s</Oni>" % instances)
    return path


def string(text):
    return b'<IGSt id="0">%s<Text>%s</Text></IGSt>' % (FONT, text)


@shape(refused("limit of 16,777,216", TEXT))
def po_in_a_hole(folder):
    write_sparse(path := folder / "a.po", {0: ENTRY}, 2000 * MIB)
    return path


@shape(refused("lines is past the limit of 500,000", TEXT))
def po_of_blank_lines(folder):
    return po(folder, b"\n" * MIB + ENTRY)


@shape(refused("characters in line 2 is past the limit of 131,072", TEXT))
def po_of_one_long_line(folder):
    return po(folder, b'msgid "a"\nmsgstr "%s"' % (b"b" * MIB))


@shape(refused("characters in line 2 is past the limit of 131,072", TEXT))
def po_of_one_long_text_in_many_lines(folder):
    return po(folder, ENTRY + b'"%s"\n' % (b"b" * 30) * 100_000)


@shape(refused("charset punycode is unknown", TEXT))
def po_in_a_slow_encoding(folder):
    header = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=punycode"\n'
    return po(folder, header + b"-" + b"a" * 4 * MIB)


@shape(answered(1, DRAFT))
def po_of_many_unknown_addresses(folder):
    return po(folder, b"".join(b'msgctxt "level0/TxtC%d"\n' % n + ENTRY for n in range(3000)))


@shape(refused("marks on one letter", TEXT))
def po_of_endless_accents(folder):
    """Unicode's order is the other way round, and Python sorts them by insertion."""
    accents = ("\u0301" * 30_000 + "\u0323" * 30_000).encode()
    return po(folder, b'msgid "a"\nmsgstr "a%s"\n' % accents * 100)


@shape(refused("limit of 33,554,432", TEXT))
def xml_in_a_hole(folder):
    write_sparse(path := folder / "a.xml", {0: b"<Oni>"}, 2000 * MIB)
    return path


@shape(refused("nested elements is past the limit of 16", TEXT))
def xml_nested_without_end(folder):
    return xml(folder, b"<a>" * MIB)


@shape(refused("elements is past the limit of 1,000,000", TEXT))
def xml_of_empty_elements(folder):
    return xml(folder, b"<a/>" * 2 * MIB)


@shape(refused("has a DOCTYPE", TEXT))
def xml_of_entities_in_entities(folder):
    entities = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
    path = xml(folder, string(b"&e9;"))
    path.write_bytes(b'<!DOCTYPE Oni [<!ENTITY e0 "a">%s]>' % entities + path.read_bytes())
    return path


@shape(refused("characters in line 1 is past the limit of 131,072", TEXT, DRAFT))
def xml_of_one_long_text(folder):
    return xml(folder, string("é".encode() * MIB))


@shape(refused("characters in line 1 is past the limit of 131,072", TEXT))
def xml_of_one_long_text_in_many_pieces(folder):
    return xml(folder, string(b"<![CDATA[%s]]>" % (b"a" * 20) * 300_000))


@shape(refused("marks on one letter", DRAFT))
def xml_of_endless_accents(folder):
    return xml(folder, string(("a" + "\u0301" * 30_000 + "\u0323" * 30_000).encode()))


@shape(refused("characters of a link in line 1 is past the limit of 1,024", TEXT))
def xml_of_links_of_slashes(folder):
    link = b"<Link>%s</Link>" % (b"/" * 60_000)
    return xml(folder, b'<IGSA id="0"><Strings>%s</Strings></IGSA>' % (link * 20))


@shape(refused("bytes of arrays is past the limit of 67,108,864", TEXT))
def xml_of_empty_glyph_arrays(folder):
    """Each is 5 KiB when stored."""
    return xml(folder, b"".join(b'<TSGA id="%d"><a/></TSGA>' % n for n in range(20_000)))


@shape(refused("marks on one letter", DRAFT))
def subtitles_of_endless_accents(folder):
    line = ("a=a" + "\u0301" * 4000 + "\u0323" * 4000 + "\n").encode()
    (path := folder / "SUBTa.txt").write_bytes(line * 200)
    return path
