"""Sets the counters of `kernel run --counters` beside ncu's, for the same code on the same data.

Usage: counters.py WARPBENCH FOLDER. It needs a GPU, nvcc and ncu.
"""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path

KERNELS = ["strided", "conflicts", "divergent", "spills", "looping"]
MAIN = """
#include "flaws.cu"
#include <vector>
int main() {
    const int n = 1 << 24;
    const std::vector<float> values(n, 0.25f);
    float *in, *out;
    cudaMalloc(&in, 4 * n), cudaMalloc(&out, 4 * n), cudaMemcpy(in, values.data(), 4 * n, cudaMemcpyDefault);
    for (auto kernel : {strided, conflicts, divergent, spills, looping})
        kernel<<<kernel == looping ? 8 : n / 256, 256>>>(out, in, n);
    return cudaDeviceSynchronize();
}
"""


def timed(command: list[str]) -> tuple[str, float]:
    start = time.perf_counter()
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout, time.perf_counter() - start


def matters(name: str, value: float) -> bool:
    """A share of under 5%, a stall of under a cycle and a count of under a million are mostly noise."""
    return value >= (5 if "pct" in name else 1 if "ratio" in name else 0 if "duration" in name else 1e6)


def values_from(ncu: list[str]) -> dict[str, float]:
    rows = csv.DictReader(line for line in timed(ncu)[0].splitlines() if line.startswith('"'))
    return {row["Metric Name"]: float(row["Metric Value"].replace(",", "")) for row in rows}


def agreement(values: dict[str, float], theirs: dict[str, float]) -> str:
    errors = {name: values[name] / value - 1 for name, value in theirs.items() if matters(name, value)}
    misses = {name: f"{error:+.1%}" for name, error in errors.items() if abs(error) > 0.03}
    return f"{len(errors) - len(misses)} of {len(errors)} within 3% {misses}"


def main() -> None:
    warpbench, folder = sys.argv[1], Path(sys.argv[2])
    program, capture = str(folder / "flaws"), str(folder / "flaws.wbcapture")
    (folder / "main.cu").write_text(MAIN)
    data = Path(__file__).parent.parent / "data"
    timed(["nvcc", "-arch=native", f"-I{data}", "-o", program, str(folder / "main.cu")])
    for kernel in KERNELS:
        timed([warpbench, "kernel", "capture", "--name", kernel, "-o", capture, "--", program])
        text, seconds = timed([warpbench, "kernel", "run", capture, "--counters", "--json"])
        ours = json.loads(text)["counters"]["values"]
        ncu = ["ncu", "--clock-control", "none", "-k", kernel]
        asked = [*ncu, "--csv", "--print-units", "base", "--metrics", ",".join(ours), program]
        theirs = values_from(asked)
        print(f"{kernel}: {agreement(ours, theirs)}\n  ncu again: {agreement(values_from(asked), theirs)}")
        basic = timed([*ncu, "--set", "basic", program])[1]
        print(f"  {seconds:.2f} s, and ncu's basic set {basic:.2f} s", flush=True)


if __name__ == "__main__":
    main()
