#!/usr/bin/env python3
"""Scores `warpbench variants` against an answer that it did not make.

With --truth, against the VCF that `mutate` wrote, and beside the calls that follow from minimap2's alignments.
Without it, by the SNPs that dnadiff still finds once `bcftools consensus` has applied the calls.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

SHORTEST_EVENT = 50
SLACK = 30

Record = tuple[str, int, str, str, str]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return done


def records_in(text: str) -> list[Record]:
    rows = (line.split("\t") for line in text.splitlines() if not line.startswith("#"))
    return [(row[0], int(row[1]), row[3], row[4], row[7]) for row in rows if row[6] in (".", "PASS")]


def normalised(vcf: Path, reference: Path) -> list[Record]:
    return records_in(run("bcftools", "norm", "-f", reference, vcf).stdout)


def small(records: list[Record]) -> set[tuple[str, int, str, str]]:
    return {one[:4] for one in records if one[3][0] != "<" and max(len(one[2]), len(one[3])) <= SHORTEST_EVENT}


def minimap2_calls(options: argparse.Namespace, reference: Path, header: str, vcf: Path) -> Path:
    """The differences of its sure primary alignments, as paftools.js takes them."""
    records = (record.partition("\n") for record in reference.read_text().split(">")[1:])
    bases = {name.split()[0]: lines.replace("\n", "").upper() for name, _, lines in records}
    calls = []
    for line in run(options.minimap2, "-c", "--cs", "-x", options.preset, reference, options.query).stdout.splitlines():
        row = line.split("\t")
        if int(row[11]) < 5 or "tp:A:S" in row or "tp:A:i" in row:
            continue
        position = int(row[7])
        for kind, text in re.findall(r"([-+*:])(\w+)", next(tag for tag in row if tag.startswith("cs:"))[5:].upper()):
            before = bases[row[5]][position - 1]
            if kind == "*" and "N" not in text:
                calls.append((row[5], position + 1, text[0], text[1]))
            elif kind in "+-":
                calls.append((row[5], position, before + text * (kind == "-"), before + text * (kind == "+")))
            position += int(text) if kind == ":" else {"*": 1, "+": 0, "-": len(text)}[kind]
    vcf.write_text(header + "".join(f"{r}\t{p}\t.\t{a}\t{b}\t.\t.\t.\n" for r, p, a, b in sorted(calls)))
    return vcf


def score_events(truth: list[Record], events: list[dict[str, str | int]]) -> None:
    planted = []
    for record, position, old, new, info in truth:
        if new == "<INV>":
            planted.append(("inversion", record, position + 1, int(info.removeprefix("END="))))
        elif max(len(old), len(new)) > SHORTEST_EVENT:
            kind = "deletion" if len(old) > len(new) else "insertion"
            planted.append((kind, record, position + (kind == "deletion"), position + len(old) - 1))
    false = list(events)
    for kind, record, start, end in planted:
        for event in false:
            is_near = abs(int(event["start"]) - start) <= SLACK and abs(int(event["end"]) - end) <= SLACK
            if (event["kind"], event["record"]) == (kind, record) and is_near:
                false.remove(event)
                break
        else:
            print("  missed", kind, record, start, end)
    for event in false:
        print("  false", *(event[key] for key in ("kind", "record", "start", "end", "length")))
    print(f"events: found {len(events) - len(false)} of {len(planted)}, false {len(false)}")


def score_small(label: str, truth: list[Record], calls: list[Record]) -> None:
    wanted, found = small(truth), small(calls)
    f1 = 2 * len(wanted & found) / (len(wanted) + len(found))
    print(f"{label}: F1 {f1:.5f}, missed {len(wanted - found)} of {len(wanted)}, false {len(found - wanted)}")


def dnadiff_snps(reference: Path, query: Path, folder: Path) -> int:
    run("dnadiff", "-p", folder / "dnadiff", reference, query)
    return int(re.findall(r"TotalSNPs\s+(\d+)", (folder / "dnadiff.report").read_text())[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warpbench", default="warpbench")
    parser.add_argument("--minimap2", default="minimap2")
    parser.add_argument("--preset", default="asm5", help="minimap2's. Warpbench chooses its own")
    parser.add_argument("--truth", type=Path)
    parser.add_argument("reference", type=Path, help="plain FASTA, as is the query")
    parser.add_argument("query", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        reference, vcf = shutil.copyfile(options.reference, folder / "reference.fa"), folder / "calls.vcf.gz"
        result = json.loads(run(options.warpbench, "variants", "--json", "-o", vcf, reference, options.query).stdout)
        viewed = run("bcftools", "view", vcf)
        calls = normalised(vcf, reference)
        changed = len(set(calls) - set(records_in(viewed.stdout)))
        print(f"bcftools: {len(viewed.stderr.splitlines())} warnings, and norm changes {changed} records")
        if options.truth:
            truth = normalised(options.truth, reference)
            header = "".join(line for line in options.truth.open() if line.startswith("#"))
            theirs = minimap2_calls(options, reference, header, folder / "minimap2.vcf")
            score_small("minimap2", truth, normalised(theirs, reference))
            score_small("warpbench", truth, calls)
            score_events(truth, result["result"]["events"])
            return
        rebuilt = folder / "rebuilt.fa"
        applied = run("bcftools", "consensus", "-i", 'FILTER="PASS" && ALT!~"<"', "-f", reference, "-o", rebuilt, vcf)
        before, after = (dnadiff_snps(one, options.query, folder) for one in (reference, rebuilt))
        print(
            f"dnadiff's SNPs: {before} before, {after} after ({100 * after / max(1, before):.2f}%);"
            f" consensus skipped {applied.stderr.count('skipping')}"
        )


if __name__ == "__main__":
    main()
