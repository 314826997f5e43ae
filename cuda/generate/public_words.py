"""Lists the words that an anonymous report may hold: those of Warpbench's own messages and tables, and CUDA's names.

Usage: public_words.py SOURCE_FOLDER OUTPUT HEADER...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LITERAL = re.compile(r'R"(\w*)\(.*?\)\1"|//[^\n]*|#include[^\n]*|\'(?:\\.|[^\'\\])\'|"((?:\\.|[^"\\\n])*)"', re.DOTALL)
GAP = re.compile(r"\\[nt]|[\s|=(),{}«»\"]+")
PUNCTUATION = "'[]<>.,;:!?-`\\"
FUNCTION = re.compile(r"_CBID_(cu[A-Za-z0-9]+)|\b(nvml[A-Z][A-Za-z0-9]+)(?:_v\d)?\s*\(")
STATUS = re.compile(r"\b(?:cudaError|CUDA_ERROR_|NVML_ERROR_|CUPTI_ERROR_)\w+")


def words_in(text: str) -> Iterator[str]:
    for chunk in GAP.split(re.sub(r"%\d", " ", text)):
        yield chunk.strip(PUNCTUATION)


def own_words(source: Path) -> Iterator[str]:
    """Only these folders' messages are saved in runs."""
    for path in [*source.glob("core/*/**/*.[ch]*"), *source.glob("cuda/*/*.[ch]*"), *source.glob("app/cli/*.cpp")]:
        if not path.name.startswith("secret"):
            for match in LITERAL.finditer(path.read_text("utf-8")):
                yield from words_in(match.group(2) or "")
    for name in (
        "doctor/causes.txt",
        "doctor/capabilities.tsv",
        "doctor/questions.tsv",
        "doctor/statuses.tsv",
        "public_words.txt",
        "xids.tsv",
    ):
        for line in (source / "resources" / name).read_text("utf-8").splitlines():
            yield from words_in("" if line.startswith("#") else line)
    for name in ("patterns.tsv", "shapes.txt"):
        for line in (source / "resources/doctor" / name).read_text("utf-8").splitlines():
            yield from re.findall(r"(?<!\\)\b[A-Za-z][\w-]*\w", "" if line.startswith("#") else line)


def cuda_names(header: Path) -> Iterator[str]:
    text = header.read_text("utf-8")
    yield from (match.group(1) or match.group(2) for match in FUNCTION.finditer(text))
    yield from STATUS.findall(text)


def main(source: Path, output: Path, *headers: Path) -> None:
    words = {*own_words(source), *(name for header in headers for name in cuda_names(header))}
    text = "".join(f"{word}\n" for word in sorted({word.lower() for word in words if word}))
    if not output.exists() or output.read_text("utf-8") != text:  # Or every edit would link all programs again.
        output.write_text(text, "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
