"""`python -m tests.benchmarks.limits`: the commands on oversized files, under a 1 GiB cap."""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.damage.command import run
from tests.damage.shapes import SHAPES, level

timings = {"refusals": [], "results": []}
for name, (build, commands) in SHAPES.items():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paths = {"SOURCE": build(folder), "SOUND": level(folder / "sound"), "OUT": folder / "out"}
        for command in commands:
            start = time.perf_counter()
            outcome = "refusals" if run(command, **paths).returncode == 2 else "results"
            timings[outcome].append((time.perf_counter() - start, f"{name}: {command}"))

for outcome, timed in timings.items():
    seconds, which = max(timed)
    middle = median(each for each, _ in timed)
    print(f"{len(timed)} {outcome}: median {middle:.2f} s, slowest {seconds:.2f} s ({which})")
