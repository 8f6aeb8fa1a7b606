import pytest

from oni import DamagedError, UnsupportedError
from oni.ta.formats.briefing import Briefing
from oni.ta.formats.tdf import Tdf


def only(data):
    (section,) = Tdf.of(data, "a.tdf").sections
    return section


def test_names_keys_and_values_are_trimmed_and_run_across_lines():
    section = only(b"\r\n[ A b ]\r\n\t{\r\n\tKey one\t= x\r\ny \\n = ;\r\n\t[In]{k=v;}\r\n}")
    assert (section.name, section.line) == (b"A b", 2)
    assert section.fields == [(b"Key one", b"x\r\ny \\n =", 4)]
    assert section.sections == [(b"In", 6, [(b"k", b"v", 6)], [])]


def test_comments_are_blanked_inside_values_too():
    section = only(b"/* [no] {\n} */ [a]{k=x/*;*/y; // j=z;\n m=1;} /* never closed [b]{}")
    assert section.fields == [(b"k", b"x     y", 2), (b"m", b"1", 3)]


def test_keys_ignore_case_and_the_last_wins():
    assert only(b"[a]{Key=1;KEY=2;}").value(b"key") == b"2"


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"\n[a", "line 2: this name has no ']'"),
        (b"[a]\nk=v;}", "line 1: this section has no '{'"),
        (b"[a]{\nk;}", "line 2: this key has no '='"),
        (b"[a]{\n\nk=v}", "line 3: this value has no ';'"),
        (b"[z]{}\n[a]{k=v;\n[b]{k=v;}", "line 2: this section has no '}'"),
    ],
)
def test_a_mark_that_never_comes_is_named_with_its_line(data, problem):
    with pytest.raises(DamagedError, match=problem):
        Tdf.of(data, "a.tdf")


@pytest.mark.parametrize("kind", [Tdf, Briefing])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("[a]{}".encode("utf-16"), "UTF-16"),
        ("[a]{}".encode("utf-16-be"), "UTF-16"),
        (b"// a\r[a]{}\r", "CR alone"),
    ],
)
def test_what_is_not_plain_text_is_refused(kind, data, cause):
    with pytest.raises(UnsupportedError, match=cause):
        kind.of(data, "a")


def test_a_briefing_is_paragraphs_whose_runs_go_on_across_lines():
    paragraphs = Briefing.of(b"a&Yb&c\r\n\r\n&rd\ne&f", "a.txt").paragraphs
    assert [(each.line, each.data, each.colours) for each in paragraphs] == [
        (1, b"a&Yb&c", b" \0\0Y\0 "),
        (3, b"&rd", b"\0\0R"),
        (4, b"e&f", b"R\0 "),
    ]
