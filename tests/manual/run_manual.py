"""Runs the commands in the manual, and compares what they print with what the manual shows.

docs/development.md says how to mark a block. Each page has its own shell and its own folder, which starts
with the example files.
"""

import argparse
import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
END = "end-of-command"
# Times, dates, bars and the number of threads differ from run to run.
VARYING = re.compile(r"\b[\d.,]+ (?:ns|µs|ms|s|min|threads?)\b|\d{4}-\d\d-\d\d[ T][\d:]+|[#.]{20,}")


def blocks_of(page: Path) -> Iterator[tuple[list[str], str]]:
    """The words after each opening fence, and the text inside."""
    for match in re.finditer(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", page.read_text(), re.MULTILINE):
        yield match[2].split(), re.sub(f"^{match[1]}", "", match[3], flags=re.MULTILINE)


def commands_of(console: str) -> Iterator[tuple[str, list[str]]]:
    """Each command, with the lines that are shown after it."""
    for match in re.finditer(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", console, re.MULTILINE):
        yield match[1], match[2].splitlines()


def steady(line: str) -> str:
    return " ".join(VARYING.sub("~", line).split())


def first_missing(shown: list[str], printed: list[str]) -> str | None:
    """The lines must come in order. An ellipsis stands for any text."""
    remaining = map(steady, printed)
    for line in filter(str.strip, shown):
        pattern = ".*".join(re.escape(part.strip()) for part in steady(line).split("…"))
        if line.strip() != "…" and not any(re.fullmatch(pattern, other) for other in remaining):
            return line
    return None


@functools.cache
def help_of(*words: str) -> str:
    result = subprocess.run([*words, "--help"], capture_output=True, encoding="utf-8", check=False)
    return result.stdout if result.returncode == 0 else ""


def unknown_words(text: str) -> Iterator[str]:
    """For commands that cannot run here: their names and options must be in the program's help."""
    for line in re.findall(r"(?:^|[$|&(] *)(warpbench(?:-gui)? [^|;&<>\n]*)", text.replace("\\\n", " "), re.MULTILINE):
        words = shlex.split(line, comments=True)
        words = words[: words.index("--")] if "--" in words else words
        command = words[:1] if words[0] == "warpbench-gui" or words[1].startswith("-") else words[:2]
        if f"{words[1]} COMMAND --help" in help_of(*command):
            command = words[:3]
        for word in words[1:]:
            option = re.match(r"--?[A-Za-z][\w-]*", word)
            known = help_of(*command)
            if not known or (option and not re.search(rf"--?{option[0].lstrip('-')}(?![\w-])", known)):
                yield f"{line}\n  The program does not know {word}."


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            yield f"The link {link} leads nowhere."


def faults_of(page: Path, folder: Path, has_gpu: bool) -> Iterator[str]:
    yield from broken_links(page)
    script = "set -o pipefail; exec 2>&1\n"
    steps: list[tuple[str, list[str]]] = []
    for marks, text in blocks_of(page):
        if marks[:1] in (["sh"], ["console"]):
            yield from unknown_words(text)
        for name in (mark.removeprefix("file=") for mark in marks if mark.startswith("file=")):
            script += f"printf %s {shlex.quote(text)} >{shlex.quote(name)}\n"
        if marks == ["console"] or (marks == ["console", "gpu"] and has_gpu):
            for command, shown in commands_of(text):
                script += f"{{ {command}\n}} </dev/null\nprintf '\\n{END} %d\\n' $?\n"
                steps.append((command, [] if "gpu" in marks else shown))

    for example in [ROOT / "resources/example.wbproj", *(ROOT / "resources/kernels").glob("*.cu")]:
        shutil.copy(example, folder)
    environment = {**os.environ, "WARPBENCH_DATA": str(folder / ".data"), "LC_ALL": "C.UTF-8"}
    output = subprocess.run(["bash", "-c", script], cwd=folder, env=environment, stdout=subprocess.PIPE, check=False)
    results = re.findall(rf"(.*?)\n{END} (\d+)\n", output.stdout.decode(errors="replace"), re.DOTALL)
    for (command, shown), (printed, code) in zip(steps, results, strict=True):
        expected = re.search(r"# exits with (\d+)", command)
        if code != (expected[1] if expected else "0"):
            yield f"{command}\n  It exits with {code}:\n{printed[-2000:]}"
        elif missing := first_missing(shown, printed.splitlines()):
            yield f"{command}\n  It does not print: {missing}\n  It prints:\n{printed[:6000]}"
    print(f"{page.name}: ran {len(steps)} commands", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with warpbench and warpbench-gui")
    parser.add_argument("pages", type=Path, nargs="*", default=[ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))])
    parser.add_argument("--gpu", action="store_true", help="also run the commands that need a GPU")
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{arguments.programs.resolve()}{os.pathsep}{os.environ['PATH']}"
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    count = 0
    for page in arguments.pages:
        with tempfile.TemporaryDirectory() as folder:
            for fault in faults_of(page, Path(folder), arguments.gpu):
                print(f"FAIL in {page.name}: {fault}\n", flush=True)
                count += 1
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main())
