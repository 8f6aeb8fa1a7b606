"""Coverage-guided fuzzing, outside CI: python -m tests.damage.fuzz FORMAT SECONDS [FLAG...]

The flags are libFuzzer's. Install atheris first.
An input that fails is saved in the current folder; pass its name as a flag to run it again.
"""

import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["oni"]):
    from oni import RELEASES
    from tests.damage.exercise import STEPS, exercise, opened
    from tests.damage.samples import FORMATS, samples, with_sums_mended

# An input is a byte each for the sample, the step, and how it is opened; then the file.
PREFIX = 3


def fuzz(kind, seconds, flags, folder):
    chosen = [sample for sample in samples(folder) if sample.format == kind]
    releases, game = list(RELEASES.values()), folder / "game0"
    sound = [
        opened(sample.write(folder / f"sound{number}", sample.data), game)
        for number, sample in enumerate(chosen)
    ]

    def run(data):
        if len(data) >= PREFIX:
            number, content = data[0] % len(chosen), data[PREFIX:]
            if kind == "hpi" and data[2] < 0x80:
                content = with_sums_mended(content)
            path = chosen[number].write(folder / f"damaged{number}", content)
            step, release = STEPS[data[1] % len(STEPS)], releases[data[2] % len(releases)]
            lent, all_sources = None if data[2] & 0x40 else game, bool(data[2] & 0x20)
            exercise(path, sound[number], lent, release, [step], all_sources)

    def mutate(data, most, seed):
        """Blind changes mostly hit padding and pixels, so two in three aim at a field."""
        rng = random.Random(seed)
        if len(data) < PREFIX or rng.random() < 1 / 3:
            return atheris.Mutate(data, most)
        if rng.random() < 1 / 2:  # the corpus keeps small inputs, and would forget whole levels
            number = rng.randrange(len(chosen))
            data = bytes([number] * PREFIX) + chosen[number].data
        sample, content = chosen[data[0] % len(chosen)], bytearray(data[PREFIX:])
        spot = rng.choice(rng.choice(sample.groups))
        spot.put(content, rng.choice(rng.choice(spot.values(sample.data, sample.spots))))
        return (data[:1] + rng.randbytes(PREFIX - 1) + content)[:most]

    corpus = folder / "corpus"
    corpus.mkdir()
    for number, sample in enumerate(chosen):
        for step in range(len(STEPS)):
            (corpus / f"{number}-{step}").write_bytes(bytes([number, step, 0]) + sample.data)
    inputs = [flag for flag in flags if not flag.startswith("-")] or [str(corpus)]
    options = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=1024"]
    options += [flag for flag in flags if flag.startswith("-")]
    atheris.Setup([sys.argv[0], *options, *inputs], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in FORMATS:
        sys.exit(f"{__doc__}FORMAT is one of: {', '.join(FORMATS)}")
    with tempfile.TemporaryDirectory() as scratch:
        fuzz(sys.argv[1], int(sys.argv[2]), sys.argv[3:], Path(scratch))
