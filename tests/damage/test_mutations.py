"""Cut and mutated files of every format give a result or an OniError, whatever is asked.

ONISCOPE_SEEDS=50 tries that many times as many.
"""

import os
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oni import RELEASES
from oni.query.describe import anatomy
from oni.verify.lint import lint
from tests.damage.exercise import STEPS, exercise, opened, subjects
from tests.damage.samples import DRAFT_FORMATS, FORMATS, MOD_FORMATS, samples, with_sums_mended

EXAMPLES = {"level": 70, "oni": 130, "txt": 40, "fnt": 60, "gaf": 120, "hpi": 150, "exe": 25}
EXAMPLES |= {"package": 8, "cfg": 3, "zip": 16, "plugin": 4, "bsl": 20, "po": 40, "xml": 40}
EXAMPLES |= {"tdf": 16, "briefing": 6, "pack": 20}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("damage")


@pytest.fixture(scope="module")
def sound(folder):
    """Each sample, with its undamaged source."""
    return [
        (sample, opened(sample.write(folder / f"sound{n}", sample.data), folder / "game0"))
        for n, sample in enumerate(samples(folder))
    ]


def damaged(sample, rng):
    """Mostly a few numbers changed; sometimes cut short, or with bytes put in or taken out."""
    data = bytearray(sample.data)
    for _ in range(rng.choice([1, 1, 2, 4, 8])):
        spot = rng.choice(rng.choice(sample.groups))
        if rng.random() < 0.9:
            spot.put(data, rng.choice(rng.choice(spot.values(sample.data, sample.spots))))
        else:
            data[spot.offset : spot.offset + rng.randrange(4)] = rng.randbytes(rng.randrange(4))
    if rng.random() < 0.15:
        del data[rng.choice([rng.randrange(len(sample.data)), spot.offset, -1]) :]
    return with_sums_mended(data) if sample.format == "hpi" and rng.random() < 0.8 else bytes(data)


def test_the_samples_are_sound(sound):
    """Else the mutations would only ever meet the first check."""
    for sample, source in sound:
        assert not lint(source).errors, sample.name
        for subject in subjects(source):
            if getattr(subject, "has_data", True):
                assert anatomy(subject).error is None
        if sample.format == "exe":
            assert source.colours.origin.startswith("from Oni.exe")


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_gives_a_result_or_our_error(kind, sound, folder):
    chosen, numbers = [pair for pair in sound if pair[0].format == kind], count()

    # A true generator spreads few examples over many fields; drawn choices stay near the first.
    @settings(
        max_examples=EXAMPLES[kind] * int(os.environ.get("ONISCOPE_SEEDS", 1)),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True))
    def check(rng):
        sample, source = rng.choice(chosen)
        path = sample.write(folder / f"{kind}{next(numbers)}", damaged(sample, rng))
        # Only pictures use the colours in Oni.exe.
        steps = [step for step in STEPS if kind != "exe" or step.__name__ == "typing"]
        if rng.random() < 0.9:  # the slowest step by far
            steps = [step for step in steps if step.__name__ != "reporting"]
        release = rng.choice(list(RELEASES.values()))
        exercise(path, source, folder / "game0", release, steps)
        if kind in MOD_FORMATS:
            exercise(path, source, None, release, steps)
        if kind in DRAFT_FORMATS:
            exercise(path, source, folder / "game0", release, steps, all_sources=True)

    check()
