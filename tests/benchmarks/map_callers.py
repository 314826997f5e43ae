#!/usr/bin/env python3
"""Feeds variant callers from `warpbench map` and from minimap2, and compares their calls.

With --plant, QUERY is plain FASTQ, and Sniffles and cuteSV look for changes planted in the reference's first record.
Without it, QUERY is an assembly, and bcftools calls its SNPs.
"""

import argparse
import itertools
import random
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

COMPLEMENT = str.maketrans("ACGT", "TGCA")
SHORTEST, LONGEST = 60, 10_000


@dataclass(frozen=True)
class Event:
    position: int
    kind: str
    length: int

    def is_among(self, events: list["Event"]) -> bool:
        """Within 500 bases and 70% of the length, as Truvari asks."""
        return any(
            other.kind == self.kind
            and abs(other.position - self.position) <= 500
            and min(other.length, self.length) >= 0.7 * max(other.length, self.length)
            for other in events
        )


def run(*command: str | Path, given: bytes | None = None) -> bytes:
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr.decode()}")
    return done.stdout


def map_both(options: argparse.Namespace, reference: Path, query: Path, folder: Path) -> tuple[Path, Path]:
    theirs, ours, threads = folder / "minimap2.bam", folder / "warpbench.bam", str(options.threads)
    sam = run(options.minimap2, "-a", "-x", options.preset, "-t", threads, reference, query)
    run(options.samtools, "sort", "-o", theirs, given=sam)
    run(options.samtools, "index", theirs)
    run(options.warpbench, "map", "--threads", threads, reference, query, "-o", ours)
    return theirs, ours


def records(vcf: Path) -> list[list[str]]:
    return [line.split("\t") for line in vcf.read_text().splitlines() if not line.startswith("#")]


def plant(genome: str, count: int, generator: random.Random) -> tuple[str, list[Event]]:
    """The changed genome, and what reads of the original show on it: bases cut out of it are their insertion."""
    changed, truth, step = "", [], len(genome) // count
    if step < 4 * LONGEST:
        raise SystemExit("The reference is too short for so many changes.")
    for number in range(count):
        part = genome[number * step : (number + 1) * step]
        kind = ("INS", "DEL", "INV")[number % 3]
        length = round(SHORTEST * (LONGEST / SHORTEST) ** (number / max(1, count - 1)))
        begin = generator.randrange(LONGEST, step - 2 * LONGEST)
        truth.append(Event(len(changed) + begin, kind, length))
        old = part[begin : begin + length]
        extra = "".join(generator.choices("ACGT", k=length))
        new = {"INS": "", "DEL": extra + old, "INV": old.translate(COMPLEMENT)[::-1]}[kind]
        changed += part[:begin] + new + part[begin + length :]
    return changed + genome[count * step :], truth


def structural_calls(options: argparse.Namespace, caller: str, reference: Path, bam: Path) -> list[Event]:
    vcf, threads = bam.with_suffix(f".{caller}.vcf"), str(options.threads)
    if caller == "sniffles":
        run(options.sniffles, "--threads", threads, "--allow-overwrite", "--input", bam, "--vcf", vcf)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            run(
                options.cutesv,
                "--threads",
                threads,
                "--min_support",
                str(options.support),
                bam,
                reference,
                vcf,
                scratch,
            )
    calls = []
    for record in records(vcf):
        info = dict(field.split("=", 1) for field in record[7].split(";") if "=" in field)
        calls.append(Event(int(record[1]), info["SVTYPE"], abs(int(info.get("SVLEN", 0)))))
    return calls


def compare_structural(options: argparse.Namespace, folder: Path) -> None:
    header, _, lines = options.reference.read_text().split(">")[1].partition("\n")
    genome, truth = plant(lines.replace("\n", "").upper(), options.plant, random.Random(options.seed))
    reference, reads = folder / "planted.fa", folder / "reads.fq"
    reference.write_text(f">{header}\n{genome}\n")
    (folder / "truth.tsv").write_text("".join(f"{e.position}\t{e.kind}\t{e.length}\n" for e in truth))
    with options.query.open() as source, reads.open("w") as sample:
        for read in itertools.islice(zip(source, source, source, source, strict=True), 0, None, options.every):
            sample.writelines(read)
    bams = map_both(options, reference, reads, folder)
    for caller in ("sniffles", "cutesv"):
        theirs, ours = (structural_calls(options, caller, reference, bam) for bam in bams)
        for label, calls in (("minimap2", theirs), ("warpbench", ours)):
            missed = [f"{e.kind} {e.length}" for e in truth if not e.is_among(calls)]
            print(
                f"{caller} from {label}: found {len(truth) - len(missed)} of {len(truth)},"
                f" other calls {sum(not call.is_among(truth) for call in calls)}; missed {', '.join(missed) or 'none'}"
            )
        print(
            f"{caller}: warpbench has {sum(call.is_among(ours) for call in theirs)} of minimap2's {len(theirs)} calls"
        )


def snps(options: argparse.Namespace, reference: Path, bam: Path) -> set[tuple[str, str, str]]:
    vcf = bam.with_suffix(".vcf")
    pileup = run(options.bcftools, "mpileup", "-B", "-Q0", "-m1", "-F0", "-Ou", "-f", reference, bam)
    run(options.bcftools, "call", "--ploidy", "1", "-mv", "-o", vcf, given=pileup)
    return {(record[0], record[1], record[4]) for record in records(vcf) if not record[7].startswith("INDEL")}


def compare_small(options: argparse.Namespace, folder: Path) -> None:
    reference = shutil.copyfile(options.reference, folder / "reference.fa")  # bcftools writes an index beside it.
    theirs, ours = (snps(options, reference, bam) for bam in map_both(options, reference, options.query, folder))
    print(f"SNPs from minimap2 {len(theirs)}, from warpbench {len(ours)}, shared {len(theirs & ours)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for program in ("warpbench", "minimap2", "samtools", "bcftools", "sniffles", "cuteSV"):
        parser.add_argument("--" + program.lower(), default=program)
    parser.add_argument("--preset", default="asm20", help="minimap2's. Warpbench chooses its own")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="leave the BAM and VCF files in this new folder")
    parser.add_argument("--plant", type=int, default=0, help="how many changes. The next three go with it")
    parser.add_argument("--every", type=int, default=1, help="take one read in so many")
    parser.add_argument("--support", type=int, default=3, help="the fewest reads for a call of cuteSV's")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("reference", type=Path)
    parser.add_argument("query", type=Path)
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        (compare_structural if options.plant else compare_small)(options, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
