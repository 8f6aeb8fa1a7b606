import pytest

from oni import open_oni
from oni.container.write import exported
from oni.translation.copies import InstanceCopy
from tests.support import MAC, PC, SPLIT

COPIED = [path for path in sorted(SPLIT.rglob("*.oni")) if path.name[:4] not in ("SUBT", "TXMP")]


@pytest.mark.parametrize("game", [PC, MAC], ids=["windows", "mac"])
def test_copies_hold_what_onisplit_wrote(run, tmp_path, game):
    source = open_oni(game)
    for path in SPLIT.rglob("*.oni"):
        target = tmp_path / path.relative_to(SPLIT)
        target.parent.mkdir(exist_ok=True)
        original = source.locate(f"{path.parent.name}/{path.stem}")[0]
        target.write_bytes(
            exported(InstanceCopy(original).main) if path in COPIED else path.read_bytes()
        )
    assert len(COPIED) > 10
    assert run("diff", SPLIT, tmp_path, "--all").status == 0
