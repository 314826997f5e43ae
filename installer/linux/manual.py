"""Writes the manual pages from the programs' own help, so that the two cannot differ.

Usage: manual.py PROGRAM_FOLDER OUTPUT_FOLDER
"""

import gzip
import re
import subprocess
import sys
from pathlib import Path

SUBCOMMANDS = {
    "remote": ["collect", "cancel", "install"],
    "trace": ["record", "summary", "export"],
    "wine": ["run", "install", "remove", "status"],
}
EXIT_CODES = {
    "0": "Done.",
    "1": "The job failed, the input is bad, or a check found an error.",
    "2": "Wrong usage.",
    "3": "The job needs a GPU, and none is usable.",
    "4": "From remote collect: a job is still with Slurm.",
    "130": "Cancelled.",
}
MORE = "The full manual is in share/doc/warpbench, under /usr or wherever Warpbench is installed."


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def escaped(text: str) -> str:
    return "\\&" + " ".join(text.split()).replace("\\", "\\e").replace("-", "\\-")


def item(term: str, text: str) -> str:
    return f".TP\n\\fB{escaped(term)}\\fR\n{escaped(text)}\n"


def from_help(text: str) -> str:
    """The description and the options, without the line of usage."""
    description, _, rest = text.partition("\n")[2].partition("\nOptions:\n")
    options = re.findall(r"^  (-\S+(?: \S+)*)\s+(.*(?:\n {4,}.*)*)", rest, re.MULTILINE)
    return f"{escaped(description)}\n" + "".join(item(*option) for option in options)


def page(name: str, version: str, summary: str, synopsis: str, body: str, other: str) -> str:
    return (
        f'.TH {name.upper()} 1 "" "{version}"\n.SH NAME\n{name} \\- {summary}\n'
        f".SH SYNOPSIS\n.B {name}\n{escaped(synopsis)}\n{body}"
        f'.SH "SEE ALSO"\n.BR {other} (1)\n.PP\n{MORE}\n'
    )


def command_line_body(program: Path) -> str:
    commands = re.findall(r"^  (\w+) +(.*[^)\n])$", output_of(program, "--help"), re.MULTILINE)
    body = ".SH DESCRIPTION\nResults go to standard output, and progress and warnings to standard error.\n"
    body += "".join(item(name, summary + ".") for name, summary in commands) + ".SH COMMANDS\n"
    for name, _ in commands:
        for words in [[name, word] for word in SUBCOMMANDS.get(name, [])] or [[name]]:
            text = output_of(program, *words, "--help")
            usage = text.splitlines()[0].removeprefix("Usage: ")
            body += f'.SS "{escaped(usage)}"\n{from_help(text)}'
    return body + '.SH "EXIT STATUS"\n' + "".join(item(*code) for code in EXIT_CODES.items())


def main(programs: Path, folder: Path) -> None:
    version = output_of(programs / "warpbench", "--version").strip()
    window = ".SH DESCRIPTION\n" + from_help(output_of(programs / "warpbench-gui", "--help"))
    commands = command_line_body(programs / "warpbench")
    for name, summary, synopsis, body, other in [
        ("warpbench", "workbench for NVIDIA GPUs", "COMMAND [options]", commands, "warpbench-gui"),
        ("warpbench-gui", "the window of Warpbench", "[options] [FILE...]", window, "warpbench"),
    ]:
        text = page(name, version, summary, synopsis, body, other)
        (folder / f"{name}.1.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
