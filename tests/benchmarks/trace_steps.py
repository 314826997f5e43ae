"""Checks the steps, operators and communication of PyTorch traces against a plain reading of their JSON.

Usage: trace_steps.py WARPBENCH TRACE...
"""

import gzip
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Event = dict[str, Any]
COLLECTIVES = ("nccl", "_all_reduce_kernel", "cross_device_reduce_")


def events_of(path: Path) -> dict[str, list[Event]]:
    data = path.read_bytes()
    events = json.loads(gzip.decompress(data) if path.suffix == ".gz" else data, strict=False)["traceEvents"]
    groups = defaultdict(list)
    for event in events:
        if event.get("ph") == "X":
            groups[event.get("cat", "").lower()].append(event)
    return groups


def holds(outer: Event, inner: Event) -> bool:
    return bool(outer["ts"] <= inner["ts"] < outer["ts"] + outer["dur"])


def exposed_us(kernels: list[Event]) -> float:
    edges = sorted(
        (kernel["args"].get("device"), kernel["ts"] + end * kernel["dur"], 1 - 2 * end, is_collective)
        for kernel in kernels
        for is_collective in [any(mark in kernel["name"] for mark in COLLECTIVES)]
        for end in (0, 1)
    )
    running, last, total = [0, 0], 0.0, 0.0
    for _, time, change, is_collective in edges:
        total += time - last if running[1] > 0 and running[0] == 0 else 0
        running[is_collective] += change
        last = time
    return total


def expected(path: Path) -> dict[str, float]:
    groups = events_of(path)
    calls = groups["cuda_runtime"] + groups["runtime"] + groups["cuda_driver"]
    launches = {call["args"].get("correlation"): call for call in calls}
    ranges = groups["cpu_op"] + groups["operator"] + groups["user_annotation"]
    steps = [event for event in ranges if event["name"].startswith("ProfilerStep#")]
    operators = defaultdict(list)
    for event in groups["cpu_op"] + groups["operator"]:
        if "#" not in event["name"]:
            operators[str(event["tid"])].append(event)

    figures: dict[str, float] = defaultdict(float, exposed=exposed_us(groups["kernel"]))
    for kernel in groups["kernel"]:
        launch = launches.get(kernel["args"].get("correlation"))
        if launch is None:
            continue
        for step in (step for step in steps if holds(step, launch)):
            figures[f"{step['name']} time"] = step["dur"]
            figures[f"{step['name']} kernels"] += 1
            figures[f"{step['name']} GPU"] += kernel["dur"]
        around = [event for event in operators[str(launch["tid"])] if holds(event, launch)]
        if around:
            figures[min(reversed(around), key=lambda event: float(event["dur"]))["name"]] += kernel["dur"]
    return figures


def found(program: str, path: Path) -> dict[str, float]:
    run = json.loads(subprocess.check_output([program, "trace", "summary", "--json", "--quiet", path]))
    figures = {"exposed": run["communication"]["exposed_ns"] / 1000}
    for step in run["steps"]:
        if step["kernels"] > 0 and step["name"].startswith("ProfilerStep#"):
            figures[f"{step['name']} time"] = step["duration_ns"] / 1000
            figures[f"{step['name']} kernels"] = step["kernels"]
            figures[f"{step['name']} GPU"] = step["gpu_ns"] / 1000
    return figures | {entry["name"]: entry["gpu_ns"] / 1000 for entry in run["operators"]}


def main() -> int:
    failures = 0
    for path in map(Path, sys.argv[2:]):
        wanted, got = expected(path), found(sys.argv[1], path)
        names = sorted(wanted.keys() | got.keys())
        wrong = [name for name in names if abs(got.get(name, 0) - wanted[name]) > 0.01 * wanted[name]]
        print(f"{path.name}: {len(names) - len(wrong)} of {len(names)} figures agree within 1%")
        for name in wrong:
            print(f"  {name}: {got.get(name)} against {wanted[name]}")
        failures += len(wrong)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
