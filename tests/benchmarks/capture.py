"""Captures kernels of real libraries, and sets each replay's time beside its time in a trace.

Usage: capture.py WARPBENCH FOLDER [CAPTURED_PROGRAM]. It needs a GPU, PyTorch, Triton and CuPy.
"""

import csv
import json
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# A part of each kernel's name.
KERNELS = {
    "elementwise": "GeluCUDAKernelImpl",
    "reduction": "reduce_kernel",
    "layer_norm": "vectorized_layer_norm",
    "product_bf16": "nvjet",
    "product_fp32": "gemm",
    "triton": "row_softmax",
    "cupy": "cupy_hypot",
}


def work() -> None:
    import cupy  # type: ignore[import]
    import torch  # type: ignore[import]
    import triton  # type: ignore[import]
    import triton.language as tl  # type: ignore[import]

    globals()["tl"] = tl  # Triton looks names up there.

    @triton.jit  # type: ignore[misc]
    def row_softmax(out, data, width: tl.constexpr):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
        places = tl.program_id(0) * width + tl.arange(0, width)
        row = tl.load(data + places)
        powers = tl.exp(row - tl.max(row, 0))
        tl.store(out + places, powers / tl.sum(powers, 0))

    torch.randn(1 << 29, device="cuda")  # The allocator keeps these 2 GiB, and cuts the rest from them.
    x = torch.randn(8192, 4096, device="cuda")
    weights = torch.randn(4096, 1024, device="cuda")
    small, small_weights = x.bfloat16(), weights.bfloat16()
    other = cupy.asarray(x)
    for _ in range(10):
        torch.nn.functional.gelu(x)
        x.sum(dim=1)
        torch.nn.functional.layer_norm(x, (4096,), x[0], x[1])
        small @ small_weights
        x @ weights
        row_softmax[(8192,)](torch.empty_like(x), x, 4096)
        cupy.hypot(other, other)
    torch.cuda.synchronize()


def traced_ms(warpbench: str, folder: Path, command: list[str]) -> list[tuple[str, float]]:
    trace, table = folder / "t.wbtrace", folder / "t.csv"
    subprocess.run([warpbench, "trace", "record", "--quiet", "--force", "-o", trace, "--", *command], check=True)
    subprocess.run([warpbench, "trace", "export", trace, "--force", "-o", table], check=True)
    with table.open() as file:
        rows = [row for row in csv.DictReader(file) if row["kind"] == "kernel"]
    return [(row["name"], int(row["duration_ns"]) / 1e6) for row in rows]


def main() -> None:
    warpbench, folder = sys.argv[1], Path(sys.argv[2])
    python = [sys.executable, __file__, "work"]
    cases = [(case, name, python) for case, name in KERNELS.items()]
    cases += [("sort", "Onesweep", [program, "sort"]) for program in sys.argv[3:]]
    commands = {tuple(command) for _, _, command in cases}
    traces = {command: traced_ms(warpbench, folder, list(command)) for command in commands}

    def capture(case: tuple[str, str, list[str]]) -> subprocess.CompletedProcess[str]:
        label, name, command = case
        options = ["--name", name, "--launch", "5", "-o", str(folder / f"{label}.wbcapture"), "--json"]
        return subprocess.run(
            [warpbench, "kernel", "capture", *options, "--", *command], capture_output=True, text=True
        )

    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(capture, cases))
    print("case verified trace_ms cold_ms hot_ms captured_ms reached_MiB kept_MiB file_MiB")
    for (label, name, command), outcome in zip(cases, outcomes):
        if outcome.returncode != 0:
            print(label, "no", outcome.stderr[-400:])
            continue
        path = folder / f"{label}.wbcapture"
        run = json.loads(subprocess.run([warpbench, "kernel", "run", path, "--json"], capture_output=True).stdout)
        traced = statistics.median(time for kernel, time in traces[tuple(command)] if name in kernel)
        origin = run["capture"]
        times = [f"{time or 0:.4f}" for time in (traced, run["time_ms"], run["hot_ms"], origin["time_ms"])]
        sizes = [size >> 20 for size in (origin["reached_bytes"], origin["kept_bytes"], path.stat().st_size)]
        print(label, run["correct"], *times, *sizes, flush=True)


if __name__ == "__main__":
    work() if sys.argv[1] == "work" else main()
