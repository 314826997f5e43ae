"""Reads the declarations of NVIDIA's headers, once the preprocessor has dealt with comments and macros."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

DEFINITION = re.compile(r"(?P<typedef>typedef\s+)?(?P<kind>enum|struct|union)\s+(?P<tag>\w+)?\s*(:[\w\s]+)?\{")
ATTRIBUTE = re.compile(r"(__attribute__|__declspec|alignas)\s*\(([^()]|\(([^()]|\([^()]*\))*\))*\)|\[\[.*?\]\]")
MEMBER = re.compile(r"(?P<type>[\w\s*{}]*?[\s*}])(?P<name>\w+)\s*(\[[^\]]*\]\s*)*(:\s*\d+\s*)?")
FUNCTION = re.compile(r"(?P<result>[\w\s*]*[\s*])(?P<name>(cu(da)?[A-Z]|nvml|__cuda)\w+)\s*\((?P<parameters>[^()]*)\)")
PARAMETER = re.compile(r"(?P<type>[\w\s*]*[\s*])(?P<name>\w*)\s*(?P<array>\[\w*\])?")
LINKAGE = re.compile(r'\b(extern|__host__|__device__|CUDARTAPI)\b|"C"')
OWN_NAME = re.compile("cu|CU|library|nvml")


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
    tag: str
    source: str

    def enumerators(self) -> list[str]:
        return re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", self.body)

    def members(self) -> list[Member]:
        matches = (MEMBER.fullmatch(declaration.strip()) for declaration in self.body.split(";"))
        return [Member(" ".join(match["type"].split()), match["name"]) for match in matches if match]


@dataclass(frozen=True)
class Function:
    result: str
    name: str
    parameters: tuple[Member, ...]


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
        if name and OWN_NAME.match(name):
            yield Definition(match["kind"], name, body, match["tag"] or name, text[match.end() : position])


def typedefs(preprocessed: str) -> Iterator[Member]:
    """Yields those that define no body. The type of a pointer to a function is `(*)`."""
    for statement in re.findall(r"\btypedef\s+([^;{]*);", ATTRIBUTE.sub(" ", preprocessed)):
        if pointer := re.search(r"\(\s*\*\s*(\w+)\s*\)", statement):
            yield Member("(*)", pointer[1])
        elif plain := MEMBER.fullmatch(statement):
            yield Member(plain["type"], plain["name"])


def read_parameter(declaration: str, position: int) -> Member:
    match = PARAMETER.fullmatch(declaration.split("=")[0].strip())
    if not match:
        raise ValueError(f"Cannot read the parameter '{declaration}'.")
    spelling = " ".join((match["type"] + ("*" if match["array"] else "")).replace("*", " * ").split())
    return Member(spelling, match["name"] or f"argument{position}")


def functions(preprocessed: str) -> Iterator[Function]:
    """Yields CUDA's functions that are declared without a body."""
    text = LINKAGE.sub(" ", ATTRIBUTE.sub(" ", re.sub(r"(?m)^\s*#.*", "", preprocessed)))
    for statement in text.split(";"):
        match = FUNCTION.fullmatch(re.split("[{}]", statement)[-1].strip())
        if match and not re.search(r"\b(return|static|typedef)\b", match["result"]):
            declarations = [part for part in match["parameters"].split(",") if part.strip() not in ("", "void")]
            parameters = tuple(read_parameter(part, index + 1) for index, part in enumerate(declarations))
            yield Function(" ".join(match["result"].split()), match["name"], parameters)
