"""Reads the declarations of NVIDIA's headers, once the preprocessor has dealt with comments and macros."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

DEFINITION = re.compile(r"(?P<typedef>typedef\s+)?(?P<kind>enum|struct|union)\s+(?P<tag>\w+)?\s*(:[\w\s]+)?\{")
ATTRIBUTE = re.compile(r"(__attribute__|__declspec|alignas)\s*\(([^()]|\(([^()]|\([^()]*\))*\))*\)|\[\[.*?\]\]")
MEMBER = re.compile(r"(?P<type>[\w\s*{}]*?[\s*}])(?P<name>\w+)\s*(\[[^\]]*\]\s*)*(:\s*\d+\s*)?")


@dataclass(frozen=True)
class Member:
    type: str
    name: str


@dataclass(frozen=True)
class Definition:
    """An enum, struct or union. Its body has the braces of any inner definition, but not their content."""

    kind: str
    name: str
    body: str

    def enumerators(self) -> list[str]:
        return re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", self.body)

    def members(self) -> list[Member]:
        matches = (MEMBER.fullmatch(declaration.strip()) for declaration in self.body.split(";"))
        return [Member(" ".join(match["type"].split()), match["name"]) for match in matches if match]


def read_body(text: str, start: int) -> tuple[str, int]:
    """Returns what lies directly inside the brace that ends at `start`, and where its partner ends."""
    body = ""
    depth = 1
    for brace in re.compile(r"[{}]").finditer(text, start):
        if depth == 1:
            body += text[start : brace.start()] + ("{}" if brace[0] == "{" else "")
        depth += 1 if brace[0] == "{" else -1
        start = brace.end()
        if depth == 0:
            break
    return body, start


def definitions(preprocessed: str) -> Iterator[Definition]:
    """Yields CUDA's own definitions, in order, and none of the C library's."""
    text = ATTRIBUTE.sub(" ", preprocessed)
    position = 0
    while match := DEFINITION.search(text, position):
        body, position = read_body(text, match.end())
        alias = re.compile(r"\s*(\w+)").match(text, position) if match["typedef"] else None
        name = alias[1] if alias else match["tag"]
        if name and re.match("cu|CU|library", name):
            yield Definition(match["kind"], name, body)
