import pytest

from oni import RELEASES
from oni.encoding.detection import release_advice, stray_utf8, utf8_advice
from oni.encoding.releases import DEFAULT_RELEASE

US, EUROPE, RUSSIA = RELEASES["us"], RELEASES["europe"], RELEASES["russia"]


@pytest.mark.parametrize(
    ("high", "plain", "advised"), [(3, 8, True), (3, 9, False), (2, 0, False), (3, 0, True)]
)
def test_a_release_is_advised_past_a_quarter_of_the_texts_and_from_three(high, plain, advised):
    advice = release_advice([b"\xcf\xee\xeb"] * high + [b"plain"] * plain, DEFAULT_RELEASE)
    assert ("name the data's release" in (advice or "")) == advised


def test_no_release_is_advised_for_utf8_or_once_one_was_given():
    assert release_advice(["Café".encode()] * 5, DEFAULT_RELEASE) is None
    assert release_advice([b"\xcf\xee\xeb"] * 5, US) is None


@pytest.mark.parametrize(("plain", "advised"), [(0, True), (2, True), (3, False)])
def test_utf8_is_named_past_a_quarter_of_the_texts(plain, advised):
    assert bool(utf8_advice(["Привет".encode()] + [b"plain"] * plain)) == advised


@pytest.mark.parametrize(
    ("release", "words"),
    [
        (EUROPE, "L’école où l’on goûte… « À l’Étage », c’est Noël — déjà."),
        (EUROPE, "Größe „Übung“ für Ärzte, ‚süß‘; ¿Año? ¡Sí! È più così."),
        (RUSSIA, "Её вёл Гёте — «Вёрсты», в… РСФСР №5, Рё."),
    ],
    ids=["French", "others", "Russian"],
)
def test_text_in_its_releases_encoding_raises_no_suspicion(release, words):
    data = words.encode(release.encoding.codec)
    assert stray_utf8(data, release) is None
