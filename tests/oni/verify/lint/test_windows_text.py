import pytest

from oni import RELEASES, open_source
from oni.verify.lint import lint
from tests.support import ONI, PC
from tests.writer import console, subtitles

# Each of these tells its encoding even as the only line of a file.
TELLING = """\
Die Tür klemmt.
Öffne [c.den Hebel].
Über uns ist nichts.
Ärger im Anmarsch.
Ich weiß es nicht.
Die Straße ist gesperrt.
„Halt“, rief er.
Wie geht’s dir?
ZUGANG GEWÄHRT
TÜR ÖFFNEN
SCHLIEßEN
Warte – nicht so schnell.
Va jusqu’à la porte.
Il n’y a qu’à attendre.
C’est l’heure.
D’accord.
L’école est fermée.
Retourne à la base.
À bientôt !
Ça va mal.
Où es-tu ?
Écoutez bien.
Le garçon dort.
Mon cœur bat.
Êtes-vous là ?
Il est naïf.
S’il vous plaît.
Joyeux Noël
« Ouvrez la porte »
Attention\xa0!
ACCÈS REFUSÉ
DÉFENSE D’ENTRER
FENÊTRE
L’ENNEMI APPROCHE
¿Dónde está la llave?
¡Alto!
¿Vienes?
Buenos días.
Ven aquí.
El país cae.
La línea está rota.
Mañana, señor.
Misión cumplida.
Él no lo sabe.
El último piso.
Tú y yo.
Había un río.
Sí, mi tío.
MISIÓN CUMPLIDA
SEÑAL PERDIDA
ENERGÍA BAJA
ESTÁ CERRADO
La porta è chiusa.
È troppo tardi.
Non c’è più tempo.
Perché no?
Così sia.
Però aspetta un po’.
La città dorme.
La fine dell’anno.
PIÙ VELOCE
CITTÀ
Não há saída.
Atenção às instruções.
Isto é tudo.
Você vem?
Água fria.
A irmã do avô.
O 1º andar.
ATENÇÃO
OPÇÕES
NÃO
Wait…
Well… maybe.
…and then she left.
It’s locked.
I don’t know.
We’ll see, you’re late.
“Run,” she said.
‘Run,’ she said.
• First item
It is 20° outside.""".splitlines()
# These make sense either way, or in neither.
DOUBTFUL = [
    "CAFÉ",
    "NO…",
    "WAIT…WHAT?",
    "I—I can.",
    "I…I can.",
    "Stop—now.",
    "Konoko’s gun",
    "É tarde.",
    "El día",
    "Vivís en París.",
]


def blamed(path, game=PC):
    report = lint(open_source(path, game), RELEASES["europe"])
    assert report.errors == []
    return [each for each in report.findings if each.rule == "windows-text"]


def blamed_lines(folder, lines, game=PC):
    data = b"".join(b"k%d=%s\r\n" % each for each in enumerate(lines))
    (folder / "SUBTmessages.txt").write_bytes(data)
    return [each.line for each in blamed(folder, game)]


def saved(lines, codec):
    return [line.encode(codec) for line in lines]


def test_each_spoilt_line_of_a_german_mod_is_an_error():
    found = blamed(ONI / "mods/windows-german")
    assert [(each.line, each.severity) for each in found] == [(n, "error") for n in (1, 2, 3, 4)]


# The rule needs no game, whose fonts are slow to read. The lines meet one together, below.
@pytest.mark.parametrize("line", TELLING)
def test_one_line_of_windows_1252_is_found(tmp_path, line):
    assert blamed_lines(tmp_path, [b"plain", line.encode("cp1252")], game=None) == [2]


@pytest.mark.parametrize("line", TELLING + DOUBTFUL)
def test_one_line_of_mac_roman_is_clean(tmp_path, line):
    assert blamed_lines(tmp_path, [line.encode("mac_roman")], game=None) == []


def test_doubtful_lines_go_with_their_file(tmp_path):
    lines = TELLING + DOUBTFUL
    assert blamed_lines(tmp_path, saved(lines, "mac_roman")) == []
    assert blamed_lines(tmp_path, saved(lines, "cp1252")) == list(range(1, len(lines) + 1))


@pytest.mark.parametrize(
    "pasted",
    [b"Die T\xfcr", b"\xd6ffne sie", b"Wait\x85", b"C\x92est \xe7a", b"d\x8ej\x88 Caf\xe9"],
)
def test_a_pasted_line_is_blamed_alone(tmp_path, pasted):
    assert blamed_lines(tmp_path, [pasted, *saved(TELLING + DOUBTFUL, "mac_roman")]) == [1]


def test_mac_roman_among_windows_1252_is_spared(tmp_path):
    assert blamed_lines(tmp_path, [b"T\xfcr", b"T\x9fr", b"gr\xfcn", b"\xa9 2001"]) == [1, 3]


def test_each_table_of_a_level_is_judged_apart(small_game):
    lines = ["Die Tür", "CAFÉ"]
    game = small_game(
        subtitles("messages", list(zip("ab", saved(lines, "cp1252"), strict=True))),
        subtitles("subtitles", {"a": "Die Tür", "b": "NO…"}),
        console("a", ["NO…"]),
    )
    assert [each.address for each in blamed(game)] == [f"level0/SUBTmessages/{k}" for k in "ab"]


def test_the_advice_names_what_mac_roman_lacks(tmp_path):
    (tmp_path / "SUBTmessages.txt").write_bytes("a=Zwölf Stück für 5 €\n".encode("cp1252"))
    (finding,) = blamed(tmp_path)
    assert "replace '€', which Mac Roman lacks" in finding.message
