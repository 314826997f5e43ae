#!/usr/bin/env python3
"""Compares the answers of `warpbench map` with those of minimap2 or lastz, and with a planted truth."""

import argparse
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

COMPLEMENT = str.maketrans("ACGT", "TGCA")


@dataclass
class Row:
    query: str
    begin: int
    end: int
    reference: str
    reference_begin: int
    reference_end: int
    quality: int

    def overlaps(self, reference: str, begin: int, end: int) -> bool:
        """By a tenth of both, as paftools' mapeval asks."""
        shared = min(end, self.reference_end) - max(begin, self.reference_begin)
        whole = max(end, self.reference_end) - min(begin, self.reference_begin)
        return reference == self.reference and 10 * shared >= whole


def primary_rows(command: list[str]) -> tuple[list[Row], float]:
    """Runs a program that writes PAF, and times it."""
    start = time.monotonic()
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout
    seconds = time.monotonic() - start
    lines = (line.split("\t") for line in text.splitlines() if "\ttp:A:S" not in line and "\ttp:A:i" not in line)
    return [Row(c[0], int(c[2]), int(c[3]), c[5], int(c[7]), int(c[8]), int(c[11])) for c in lines], seconds


def query_bases(rows: Iterable[Row]) -> int:
    total, name, reached = 0, "", 0
    for row in sorted(rows, key=lambda row: (row.query, row.begin)):
        reached = reached if row.query == name else 0
        total += max(0, row.end - max(row.begin, reached))
        name, reached = row.query, max(reached, row.end)
    return total


def at_same_places(theirs: list[Row], ours: list[Row]) -> Iterable[Row]:
    """The parts of the peer's sure rows that one of ours puts on the same part of the reference."""
    by_query = defaultdict(list)
    for row in ours:
        by_query[row.query].append(row)
    for row in theirs:
        for own in by_query[row.query]:
            meets = own.reference_begin < row.reference_end and row.reference_begin < own.reference_end
            if own.reference == row.reference and meets:
                yield Row(row.query, max(row.begin, own.begin), min(row.end, own.end), "", 0, 0, 0)


def peer_command(options: argparse.Namespace, query: str) -> list[str]:
    if options.lastz:
        return [
            options.lastz,
            options.reference + "[multiple,unmask]",
            query + "[unmask]",
            "--ambiguous=iupac",
            "--format=paf",
        ]
    return [options.minimap2, "-c", "-x", options.preset, "-t", str(options.threads), options.reference, query]


def own_command(options: argparse.Namespace, query: str) -> list[str]:
    return [options.warpbench, "map", "--threads", str(options.threads), options.reference, query]


def compare(options: argparse.Namespace) -> None:
    theirs, their_seconds = primary_rows(peer_command(options, options.query))
    ours, seconds = primary_rows(own_command(options, options.query))
    sure = [row for row in theirs if row.quality > 0]
    print(
        f"bases {query_bases(ours)} of the peer's {query_bases(theirs)}"
        f" ({100 * query_bases(ours) / max(1, query_bases(theirs)):.2f}%),"
        f" at its places {100 * query_bases(at_same_places(sure, ours)) / max(1, query_bases(sure)):.2f}%,"
        f" rows {len(ours)} against {len(theirs)}, {seconds:.1f} s against {their_seconds:.1f} s"
    )


def with_errors(bases: str, rate: float, generator: random.Random) -> str:
    """A third each are substitutions, insertions and deletions."""
    parts, position = [], 0
    while position < len(bases):
        error = position + int(generator.expovariate(rate))
        parts.append(bases[position:error])
        kind = generator.randrange(3)
        parts.append("" if kind == 0 else generator.choice([b for b in "ACGT" if b != bases[error : error + 1]]))
        position = error + (kind < 2)
    return "".join(parts)


def simulate(options: argparse.Namespace) -> None:
    """Reads from the first record of a plain FASTA file, of lengths around the one given."""
    header, _, lines = Path(options.reference).read_text().split(">")[1].partition("\n")
    name, genome = header.split()[0], lines.replace("\n", "").upper()
    generator = random.Random(options.seed)
    with tempfile.NamedTemporaryFile("w", suffix=".fq") as file:
        for number in range(options.reads):
            bases = "N"
            while "N" in bases:
                length = max(200, int(options.length * generator.lognormvariate(0, 0.6)))
                begin = generator.randrange(len(genome) - length)
                bases = genome[begin : begin + length]
            read = with_errors(bases if number % 2 else bases.translate(COMPLEMENT)[::-1], options.errors, generator)
            file.write(f"@{number}_{begin}_{begin + length}\n{read}\n+\n{'5' * len(read)}\n")
        file.flush()
        for label, command in (("peer", peer_command), ("warpbench", own_command)):
            rows, seconds = primary_rows(command(options, file.name))
            best = {row.query: row for row in reversed(rows)}.values()
            wrong = [row for row in best if not row.overlaps(name, *map(int, row.query.split("_")[1:]))]
            print(
                f"{label}: placed {len(best)}, wrong {len(wrong)}; at quality 30 and above"
                f" {sum(row.quality >= 30 for row in best)}, wrong {sum(row.quality >= 30 for row in wrong)};"
                f" {seconds:.1f} s"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpbench", default="warpbench")
    parser.add_argument("--minimap2", default="minimap2")
    parser.add_argument("--preset", default="asm20", help="minimap2's. Warpbench chooses its own")
    parser.add_argument("--lastz", help="compare with this program instead")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--reads", type=int, default=10_000, help="these four are for simulated reads")
    parser.add_argument("--length", type=int, default=5000)
    parser.add_argument("--errors", type=float, default=0.003)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("reference")
    parser.add_argument("query", nargs="?", help="without it, reads are simulated")
    options = parser.parse_args()
    (compare if options.query else simulate)(options)


if __name__ == "__main__":
    main()
