"""Keys, pairs and cuts, and what each release is told to do about a fault."""

import pytest

from oni import PLAIN, RELEASES, open_oni
from oni.verify.lint import lint
from tests.writer import block_font, console, family, subtitles


@pytest.fixture
def found(small_game):
    def findings(rule, release, *instances):
        report = lint(open_oni(small_game(*instances)), RELEASES[release])
        return [each for each in report.findings if each.rule == rule]

    return findings


def message(data, key="x"):
    return subtitles("messages", [(key, data)])


def tahoma(**metrics):
    return family("Tahoma", [block_font(7, PLAIN), block_font(12, PLAIN, **metrics)])


@pytest.mark.parametrize("codec", ["utf-8", "cp1252", "mac_roman"])
@pytest.mark.parametrize(
    ("key", "word"),
    [
        ('"xdoor"', "quotes"),
        ("'xdoor'", "quotes"),
        ("“xdoor”", "quotes"),
        ("xdoor\xa0", "space"),
        ("xtür", "not ASCII"),
    ],
)
def test_a_key_that_no_script_names(found, key, word, codec):
    (finding,) = found("bad-key", "us", message("a", key.encode(codec)))
    assert word in finding.message


def test_a_zero_width_space_is_named_by_its_bytes(found):
    (finding,) = found("bad-key", "us", message("a", "x\u200bdoor".encode()))
    assert "E2 80 8B" in finding.message


@pytest.mark.parametrize("key", [b"01_01", b"a-b c.d", b"it's", b"\xef\xbb\xbfx"])
def test_other_keys_are_not_bad(found, key):
    assert found("bad-key", "us", message("a", key)) == []


@pytest.mark.parametrize(
    ("keys", "advice"),
    [("01 01_a", "move"), ("01 c01", "rename or remove"), ("01 01_a 01_a", "keep one")],
)
def test_a_hidden_key_is_moved_only_if_that_helps(found, keys, advice):
    table = subtitles("subtitles", [(key, "a") for key in keys.split()])
    assert advice in found("hidden-key", "us", table)[-1].message


@pytest.mark.parametrize(
    ("tail", "advice"),
    [
        (b"OK", "'Ｏ'"),
        (b" ", "A1 A1"),
        (b"[r.", "colour codes"),
        (b"\t", "delete"),
        (b"\xce", "half a pair"),
        (b"\x81\x40", "81 40"),
        (b"\xb0\xa0", "B0 A0"),
        (b"\xb0\xff", "B0 FF"),
    ],
)
def test_china_reads_only_pairs(found, tail, advice):
    sound = "温室".encode("gb2312") + b"\xa1\xa0"
    assert found("bad-pair", "china", message(sound)) == []
    (finding,) = found("bad-pair", "china", message(sound + tail))
    assert (finding.span.start, advice in finding.message) == (6, True)
    assert found("swallowed-character", "china", message(sound + tail)) == []


@pytest.mark.parametrize(
    ("release", "data", "advice"),
    [
        ("europe", "Café".encode(), "; save this text as Mac Roman"),
        ("europe", "Café Łódź".encode(), "replace 'Ł', 'ź', which Mac Roman lacks"),
        ("europe", b"d\x8ej\x88 " + "Café".encode(), "retype it in Mac Roman"),
        ("russia", "Привет, Zoë".encode(), "replace 'ë'"),
        ("us", b"Caf\xef\xbf\xbd", "in ASCII"),
    ],
)
def test_advice_on_utf8_fits_the_release(found, release, data, advice):
    (finding,) = found("utf8-text", release, message(data))
    assert advice in finding.message


def test_nobody_is_told_to_cut_a_text_to_no_lines(found):
    (finding,) = found("overflow", "us", message("a"), tahoma(ascent=130))
    assert "lower line height" in finding.message


def test_entries_must_fit_together_and_the_first_is_lost(found):
    """At 5 px a character, 501 bytes are 8 lines of 12 px, and the box has 120."""
    assert found("overflow", "us", message("a" * (501 + 68)), tahoma(advance=5)) == []
    (finding,) = found("overflow", "us", message("a" * (501 + 69)), tahoma(advance=5))
    assert finding.span == range(501)
    assert all(each in finding.message for each in ("124 px", "first 501 bytes", "to 9 lines"))


@pytest.mark.parametrize(
    ("before", "tail", "split"),
    [
        (500, b"\x89\xb7", "two-byte"),
        (499, b"\x89\xb7a", None),
        (500, b"[r.a]", "colour"),
        (496, b"[r.abc]", "colour"),
        (496, b"[r.a]b", None),
        (501, b"[r.a]", None),
        (1001, b"\x89\xb7", "two-byte"),
    ],
)
def test_a_cut_inside_a_pair_or_a_colour_code(found, before, tail, split):
    findings = found("bad-cut", "japan", message(b"a" * before + tail))
    assert [split in each.message for each in findings] == ([True] if split else [])


def test_a_page_is_told_to_split_a_string_and_a_message_is_not(found):
    runs = "[r.a]" * 25
    assert "split" in found("too-many-runs", "us", console("a", [runs]))[0].message
    assert "split" not in found("too-many-runs", "us", message(runs))[0].message
