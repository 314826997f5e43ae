"""Usage: search.py WARPBENCH CACHE... Scores the tuner's search on spaces that Kernel Tuner has recorded."""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile

TRIES = (100, 200)
SEEDS = int(os.environ.get("SEEDS", "40"))


def shares(program: str, cache: str, seed: int) -> list[float]:
    """The optimum's time over the best time found, after each number of tries."""
    with tempfile.TemporaryDirectory() as folder:
        table = f"{folder}/tries.csv"
        command = [program, "kernel", "tune", "--replay", cache, "--budget", str(max(TRIES)), "--seed", str(seed)]
        result = json.loads(subprocess.check_output([*command, "--json", "-o", table]))
        with open(table, newline="") as file:
            times = [float(row["time_ms"] or "inf") for row in csv.DictReader(file)]
    return [result["optimum_ms"] / min(times[:count]) for count in TRIES]


def main() -> None:
    program, *caches = sys.argv[1:]
    for cache in caches:
        scores = zip(*(shares(program, cache, seed) for seed in range(SEEDS)), strict=True)
        print(cache, *(f"{statistics.mean(column):.1%}" for column in scores))


if __name__ == "__main__":
    main()
