"""Writes the reference of options from the programs' own help, which comes from the tables of settings.

reference.py markdown PROGRAM_FOLDER FILE   Write docs/options.md
reference.py check PROGRAM_FOLDER FILE      Fail if that is out of date
reference.py man PROGRAM_FOLDER FOLDER      Write the manual pages
"""

import gzip
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

EXIT_CODES = {
    "0": "Done.",
    "1": "The job failed, the input is bad, or a check found an error.",
    "2": "Wrong usage.",
    "3": "The job needs a GPU, and none is usable.",
    "4": "From remote collect: a job is still with Slurm.",
    "130": "Cancelled.",
}
MORE = "The full manual is in share/doc/warpbench, under /usr or wherever Warpbench is installed."


INTRODUCTION = """# Options

This page lists every option of every command. `warpbench COMMAND --help` prints the same text.
A value in brackets at the end of a sentence is the default.
[The command line](command-line.md) explains sizes, times and exit codes.
"""


@dataclass
class Help:
    command: str
    usage: str
    description: str
    options: list[tuple[str, str]]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def help_of(program: Path, *words: str) -> Help:
    usage, _, text = output_of(program, *words, "--help").partition("\n")
    description, _, rest = text.partition("\nOptions:\n")
    options = re.findall(r"^  (-\S+(?: \S+)*)\s+(.*(?:\n {4,}.*)*)", rest, re.MULTILINE)
    return Help(
        " ".join([program.name, *words]),
        program.name + usage.rpartition(program.name)[2].rstrip(),
        " ".join(description.split()),
        [(name, " ".join(meaning.split())) for name, meaning in options if "not for typing" not in meaning],
    )


def commands_of(program: Path) -> list[tuple[str, str]]:
    """Each name with its summary."""
    return re.findall(r"^  (\w+) +(.*[^)\n])$", output_of(program, "--help"), re.MULTILINE)


def helps_of(program: Path, command: str) -> list[Help]:
    """One for each of its subcommands, which it lists when it is given none."""
    if f"{command} COMMAND --help" not in output_of(program, command, "--help"):
        return [help_of(program, command)]
    complaint = subprocess.run([program, command], check=False, capture_output=True, encoding="utf-8").stderr
    names = complaint.partition(" comes ")[2].partition(".")[0]
    return [help_of(program, command, name) for name in re.split(", | or ", names)]


def markdown_of(helps: list[Help]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\|<*_])", r"\\\1", text)

    text = INTRODUCTION
    for one in helps:
        text += f"\n## {one.command}\n\n```\n{one.usage}\n```\n\n{escaped(one.description)}\n\n"
        text += "| Option | What it does |\n|---|---|\n"
        for name, meaning in one.options:
            if not re.search("--(help|version)", name):
                text += f"| `{name}` | {escaped(meaning)} |\n"
    return text


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def roff_items(items: list[tuple[str, str]]) -> str:
    return "".join(f".TP\n\\fB{roff(term)}\\fR\n{roff(text)}\n" for term, text in items)


def roff_of(one: Help) -> str:
    return f"{roff(one.description)}\n{roff_items(one.options)}"


def write_man_pages(program: Path, helps: list[Help], window: Help, folder: Path) -> None:
    version = output_of(program, "--version").strip()
    commands = (
        "Results go to standard output, and progress and warnings to standard error.\n"
        + roff_items([(name, summary + ".") for name, summary in commands_of(program)])
        + ".SH COMMANDS\n"
        + "".join(f'.SS "{roff(one.usage)}"\n{roff_of(one)}' for one in helps)
        + '.SH "EXIT STATUS"\n'
        + roff_items(list(EXIT_CODES.items()))
    )
    for name, summary, synopsis, body, other in [
        ("warpbench", "workbench for NVIDIA GPUs", "COMMAND [options]", commands, "warpbench-gui"),
        ("warpbench-gui", "the window of Warpbench", "[options] [FILE...]", roff_of(window), "warpbench"),
    ]:
        text = (
            f'.TH {name.upper()} 1 "" "{version}"\n.SH NAME\n{name} \\- {summary}\n'
            f".SH SYNOPSIS\n.B {name}\n{roff(synopsis)}\n.SH DESCRIPTION\n{body}"
            f'.SH "SEE ALSO"\n.BR {other} (1)\n.PP\n{MORE}\n'
        )
        (folder / f"{name}.1.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main(action: str, programs: Path, output: Path) -> None:
    program = programs / "warpbench"
    helps = [one for name, _ in commands_of(program) for one in helps_of(program, name)]
    window = help_of(programs / "warpbench-gui")
    if action == "man":
        write_man_pages(program, helps, window, output)
    elif action == "markdown":
        output.write_text(markdown_of([*helps, window]), encoding="utf-8")
    elif output.read_text(encoding="utf-8") != markdown_of([*helps, window]):
        sys.exit(f"{output} is out of date. './dev options' writes it again.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
