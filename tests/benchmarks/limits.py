"""`python -m tests.benchmarks.limits`: the commands on oversized files, under a 1 GiB cap."""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.damage.command import REFUSED, run
from tests.damage.shapes import SHAPES, level

timings = {"refusals": [], "results": []}
for name, (build, cases) in SHAPES.items():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paths = {"SOURCE": build(folder), "SOUND": level(folder / "sound")}
        for number, case in enumerate(cases):
            start = time.perf_counter()
            done = run(case.command, **paths, OUT=folder / f"out{number}")
            seconds = time.perf_counter() - start
            assert done.returncode == case.status, (name, case.command, done.stderr)
            outcome = "refusals" if case.status == REFUSED else "results"
            timings[outcome].append((seconds, f"{name}: {case.command}"))

for outcome, timed in timings.items():
    seconds, which = max(timed)
    middle = median(each for each, _ in timed)
    print(f"{len(timed)} {outcome}: median {middle:.2f} s, slowest {seconds:.2f} s ({which})")
