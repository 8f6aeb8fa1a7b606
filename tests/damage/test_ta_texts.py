"""Any bytes as a text of Total Annihilation give texts and findings, or an OniError."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oni import OniError, open_ta
from oni.encoding.releases import DEFAULT_RELEASE
from oni.export.pictures import picture_at
from oni.opening import open_path
from oni.query.locate import target_at
from oni.ta.texts import ta_texts
from oni.verify.lint import lint
from tests.damage.test_properties import SEEDED
from tests.support import TA, over

WHOLE = [b"[UNITINFO]{", b"[a%s]{", b"German=", b"Name=", b"GermanName=", b"x;", b"}", b"&Ra&"]
PIECES = [*WHOLE, *(bytes([byte]) for byte in b"[]{}=;&/* \r\n\xe3\xff"), b"%d", "ä".encode()]
bodies = st.lists(st.sampled_from(PIECES) | st.binary(max_size=2), max_size=30).map(b"".join)


@pytest.fixture(autouse=True)
def _one_lent_game(monkeypatch):
    """Unpacking its fonts for each example would take most of the time."""
    game = open_ta(TA / "languages")
    monkeypatch.setattr("oni.opening.paths._ta_game", lambda _: game)


@pytest.mark.parametrize("name", ["Translate.tdf", "a.fbi", "briefs/a.txt"])
@SEEDED
@given(bodies)
def test_every_text_and_finding_has_its_place(tmp_path, name, body):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_bytes(data := b"[UNITINFO]{Name=%s;\nGerman=%s;}" % (body, body))
    source = open_path(path, over(TA / "languages"))
    for finding in lint(source).findings:
        assert target_at(source, finding.address).address == finding.address
        assert finding.is_unchecked or 1 <= finding.line <= data.count(b"\n") + 1
    try:
        texts = ta_texts(source.ta)
    except OniError:
        return
    for text in texts[:3]:
        assert target_at(source, text.address).text.data == text.data
        assert picture_at(source, text.address, DEFAULT_RELEASE, None, None).size
