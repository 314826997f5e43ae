"""Times `identity` on strains that are made from real genomes, beside its peers. It needs NumPy.

Usage: identity.py WARPBENCH FOLDER GENOME [FASTANI]. skani is timed too if Python has pyskani.
"""

import importlib
import importlib.util
import json
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

np: Any = importlib.import_module("numpy")
THREADS = 16


def write_strain(folder: Path, genome: Path, strains_each: int, number: int) -> None:
    """Each has 0.1% to 2.5% of SNPs, indels, 4% of bases of its own, and 60 contigs. Other species are shuffled."""
    text = b"".join(line.strip() for line in genome.open("rb") if line[:1] != b">").upper()
    bases = np.searchsorted(list(b"ACGT"), np.frombuffer(text, "u1")).astype("u1") % 4
    if species := number // strains_each:
        np.random.default_rng(species).shuffle(bases)
    random = np.random.default_rng(10_000 + number)
    count = int(len(bases) * random.uniform(0.001, 0.025))
    bases[random.integers(0, len(bases), count)] += random.integers(1, 4, count, dtype="u1")
    bases = np.delete(bases, random.integers(0, len(bases), count // 10))
    for start in random.integers(0, len(bases) - 10_000, len(bases) // 250_000):
        bases[start : start + 10_000] = random.integers(0, 4, 10_000)
    letters = np.frombuffer(b"ACGT", "u1")[bases % 4]
    contigs = np.split(letters, np.sort(random.integers(0, len(letters), 59)))
    (folder / f"{number}.fa").write_bytes(
        b"".join(b">c%d\n%b\n" % (at, one.tobytes()) for at, one in enumerate(contigs))
    )


def make(folder: Path, genome: Path, count: int, strains_each: int) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(write_strain, folder, genome, strains_each), range(count)))
    return sorted(str(path) for path in folder.iterdir())


def time_ours(warpbench: str, folder: Path, device: str) -> object:
    start = time.perf_counter()
    text = subprocess.run([warpbench, "identity", folder, "--json", "--device", device], capture_output=True).stdout
    seconds = time.perf_counter() - start
    run = json.loads(text)
    host = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10
    print(
        f"{folder.name} on {device}: {run['aligned_pairs']} of {len(run['pairs'])} pairs in {seconds:.2f} s,", end=" "
    )
    print(f"{len(run['groups'])} groups, GPU {run['peak_gpu_bytes'] >> 20} MiB, host at most {host} MiB", flush=True)
    return run["pairs"]


def time_skani(paths: list[str]) -> None:
    def contigs_of(path: str) -> list[bytes]:
        return Path(path).read_bytes().splitlines()[1::2]

    start = time.perf_counter()
    database = importlib.import_module("pyskani").Database()
    for path in paths:
        database.sketch(Path(path).name, *contigs_of(path))
    sketched = time.perf_counter()
    with ThreadPoolExecutor(THREADS) as pool:
        hits = sum(pool.map(lambda path: len(database.query(Path(path).name, *contigs_of(path))), paths))
    seconds = time.perf_counter() - sketched
    print(f"skani: {sketched - start:.2f} s to sketch on one thread, {seconds:.2f} s for {hits} hits")


def time_fastani(program: str, folder: Path, paths: list[str]) -> None:
    """Two of the queries, since it takes long."""
    for name, some in ("references", paths), ("queries", paths[::50]):
        (folder / name).write_text("\n".join(some))
    start = time.perf_counter()
    command = [program, "--ql", "queries", "--rl", "references", "-t", str(THREADS), "-o", "fastani"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    print(f"FastANI: {len(paths) * len(paths[::50])} comparisons in {time.perf_counter() - start:.2f} s", flush=True)


def main() -> None:
    warpbench, folder, genome = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    paths = make(folder / "related", genome, 100, 100)
    on_gpu = [time_ours(warpbench, folder / "related", "gpu") for _ in range(3)]
    make(folder / "species", genome, 1000, 10)
    time_ours(warpbench, folder / "species", "gpu")
    print("The CPU gives the same:", time_ours(warpbench, folder / "related", "cpu") == on_gpu[0], flush=True)
    if importlib.util.find_spec("pyskani"):
        time_skani(paths)
    for program in sys.argv[4:]:
        time_fastani(program, folder, paths)


if __name__ == "__main__":
    main()
