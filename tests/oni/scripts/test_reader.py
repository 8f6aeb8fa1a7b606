import random
from string import ascii_letters, digits

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oni import OniError
from oni.scripts.reader import read_script

SEEDED = settings(max_examples=200, derandomize=True, database=None, deadline=None)


def asked(data):
    code = read_script(data, "a.bsl")
    wants = ((call.command.line, call.reference(code.variables)) for call in code.calls)
    return [(line, want.kind, want.name) for line, want in wants if want]


@pytest.mark.parametrize(
    ("script", "names"),
    [
        (b"message a 400", [b"a"]),
        (b'message ("a b", 60);', [b"a b"]),
        (b'message "a#b" # message c', [b"a#b"]),
        (b'message "to the end\nmessage b', [b"to the end", b"b"]),
        (b"message(\n a,\n 60)", [b"a"]),
        (b"{message a}message b;message c", [b"a", b"b", b"c"]),
        (b"if (f(x) eq 1) message(a) else message b", [b"a", b"b"]),
        (b"fork message a\nschedule message b at 60", [b"a", b"b"]),
        (b"\xef\xbb\xbfmessage a", [b"a"]),
        (b"message a\n\0message b", [b"a"]),
        (b"dprint message\ntrigvolume_enable save_game 0\nf(a,\nmessage, b)", []),
        (b"Message a\nmessage_remove a\nsound_dialog_play_pause a\nf(x) message a", []),
        (b"sound_dialog_play_block\nsound_dialog_play_block pause\nsound_dialog_play_block()", []),
        (b"save_game 1 autosave\nsave_game(2, autosave)\nsave_game 3", [b"autosave"] * 2),
        (b"objective_set (5, silent);", [b"5"]),
        (b"splash_screen " + b"a" * 40, [b"a" * 31]),
        (b'message a\nmessage "a"\nvar string a = "b";', [None, b"a"]),
        (b"func\nvoid f(string\na) { message a }\nfunc g { message a }", [None, b"a"]),
        (b"message(a + b)\nmessage(f(a))\nmessage 1a\nobjective_set n", [None] * 4),
    ],
)
def test_a_call_is_a_command_at_the_start_of_a_statement(script, names):
    assert [name for _, _, name in asked(script)] == names
    assert read_script(script, "a.bsl").unclosed is None


@pytest.mark.parametrize(
    ("script", "line"), [(b"\nfunc f {\nmessage xwel", 2), (b"message(a,", 1), (b"\n\nfunc vo", 3)]
)
def test_a_script_that_is_cut_off_says_what_is_open_and_asks_for_no_stump(script, line):
    assert read_script(script, "a.bsl").unclosed.line == line
    assert not any(name for _, _, name in asked(script))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (random.Random(1).randbytes(5000), "binary"),
        (bytes(100), "binary"),
        ("message a".encode("utf-16"), "UTF-16"),
        (b" " * (1 << 21), "past the limit"),
    ],
    ids=["noise", "zeros", "utf-16", "huge"],
)
def test_what_is_no_script_is_refused(data, cause):
    with pytest.raises(OniError, match=f"^a.bsl: .*{cause}"):
        read_script(data, "a.bsl")


KINDS = {"message": "message", "text_console": "console", "sound_dialog_play": "speech"}
CALLS = ["{} {}", "{} {} 60;", '\t{} "{}"', "{}({})", '{} ( "{}" , 1 );', "if (a eq (1)) {} {}"]
DECOYS = ["# {} {}", "dprint {} {}", 'dprint "; {} {}"', "x{} {}", "f({}, {})"]
statements = st.tuples(
    st.sampled_from(CALLS + DECOYS),
    st.sampled_from(list(KINDS)),
    st.text(f"{ascii_letters}{digits}_", max_size=8).map("x{}".format),
)


@SEEDED
@given(st.lists(statements, max_size=12), st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_call_that_is_written_is_read_on_its_line_and_no_other(written, line_end):
    lines = ["func void main(void) {", *(form.format(*rest) for form, *rest in written), "}"]
    assert asked(line_end.join(lines).encode()) == [
        (line, KINDS[command], name.encode())
        for line, (form, command, name) in enumerate(written, 2)
        if form in CALLS
    ]


PIECES = b'message objective_set func var string if else ( ) { } ; , " # a 1 -'.split()


@SEEDED
@given(st.lists(st.sampled_from([*PIECES, b" ", b" ", b"\n"]) | st.binary(max_size=2), max_size=40))
def test_any_bytes_give_calls_that_are_there_or_our_error(pieces):
    try:
        code = read_script(b"".join(pieces), "a.bsl")
    except OniError as error:
        assert str(error).startswith("a.bsl: ")
        return
    for call in code.calls:
        call.reference(code.variables)
        for token in filter(None, (call.command, *call.arguments)):
            assert code.lines[token.line - 1][token.start : token.end] == token.text
