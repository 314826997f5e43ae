"""Writes one library of the Wine bridge: a thunk for each function that NVIDIA's headers declare, and its exports.

Usage: bridge.py API OUTPUT_STEM PREPROCESSED_API PREPROCESSED_CUPTI [COMPILER_HEADER...]
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from bridge_rules import Rules
from cuda_headers import Function, Member, definitions, functions
from decoders import OPAQUE_PARAMETERS, SHOWN_AS, describe_types

STATUS = {"driver": "CUresult", "runtime": "cudaError_t", "nvml": "nvmlReturn_t"}
SERVICES = "warpbenchDriverServices1"
# A build on Linux has no headers for these, but CUPTI knows their names, and programs must find them to start.
UNDECLARED = {
    "driver": r"CUPTI_DRIVER_TRACE_CBID_(cu(?:Graphics)?(?:D3D|WGL)\w+)",
    "runtime": r"CUPTI_RUNTIME_TRACE_CBID_((?:cuda(?:Graphics)?(?:D3D|WGL)|__cuda)\w+?)_v\d{4,}\b",
}


def compiler_functions(header: str) -> Iterable[Function]:
    """Those that nvcc's own output calls. Their headers can be preprocessed only by nvcc."""
    declarations = re.findall(r"(?m)^extern[^;(]*\b__cuda\w+\([^;]*;", header)
    return functions("".join(declarations))


def traced(parameter: Member) -> str:
    shown = "void*" if parameter.name in OPAQUE_PARAMETERS else SHOWN_AS.get(parameter.type)
    return f'Argument::of{f"<{shown}>" if shown else ""}("{parameter.name}", {parameter.name})'


def forwarding(function: Function, rules: Rules, refusal: str) -> tuple[str, str]:
    """Returns a statement that prepares the call, and the expression that makes it."""
    if reason := rules.reason_to_refuse(function):
        return f'thisCall.refuse("{reason}");', refusal
    types = ", ".join(parameter.type for parameter in function.parameters)
    arguments = [rules.converted(function, parameter) for parameter in function.parameters]
    adapter = rules.adapter(function)
    call = f"{adapter}({', '.join(['onLinux', *arguments])})" if adapter else f"onLinux({', '.join(arguments)})"
    return f"const auto onLinux = thisCall.target<{function.result}({types})>();", f"onLinux ? {call} : {refusal}"


def symbol(function: Function, rules: Rules) -> str:
    """By these the doctor reads from a library which functions it serves."""
    return ("refused_" if rules.reason_to_refuse(function) else "bridge_") + function.name


def thunk(function: Function, rules: Rules, status: str) -> str:
    parameters = [rules.on_windows(parameter) for parameter in function.parameters]
    refusal = "notSupported()" if function.result == status else f"std::type_identity_t<{function.result}>()"
    preparation, call = forwarding(function, rules, refusal)
    ending = {
        status: f"const auto returned = {call};\n    thisCall.end(returned);\n    return returned;",
        "void": f"{call};\n    thisCall.end(0);",
    }.get(function.result, f"const auto returned = {call};\n    thisCall.endWith(returned);\n    return returned;")
    return (
        f"WARPBENCH_EXPORT {function.result} WARPBENCH_WINDOWS_CALL {symbol(function, rules)}"
        f"({', '.join(f'{parameter.type} {parameter.name}' for parameter in parameters)})\n"
        f'{{\n    static constinit Function thisFunction("{function.name}");\n'
        f"    const std::array<Argument, {len(parameters)}> shown{{{', '.join(map(traced, parameters))}}};\n"
        f"    const Call thisCall(thisFunction, shown);\n    {preparation}\n    {ending}\n}}\n"
    )


def entry_points(preprocessed: str, thunks: dict[str, str]) -> str:
    """cudaTypedefs.h dates each form of a function, and the nth date belongs to the nth symbol."""
    dates = defaultdict(list)
    for base, version, stream in re.findall(r"\*\s*PFN_(\w+?)_v(\d+)(_pt\w\w)?\)", preprocessed):
        dates[base, stream].append(int(version))
    symbols = defaultdict(list)
    for name in thunks:
        match = re.fullmatch(r"(\w+?)(?:_v(\d+))?(_pt\w\w)?", name)
        assert match
        symbols[match[1], match[3] or ""].append((int(match[2] or 1), name))

    rows, checks = "", ""
    for (base, stream), forms in sorted(symbols.items()):
        versions = sorted(set(dates[base, stream]))
        for (_, name), version in zip(sorted(forms), versions or [0]):
            is_per_thread = "true" if stream else "false"
            rows += f'    {{"{base}", {version}, {is_per_thread}, "{name}", (void*){thunks[name]}}},\n'
            if versions:
                checks += f"static_assert(std::is_same_v<PFN_{base}_v{version}{stream}, decltype(&{name})>);\n"
    return (
        f"{checks}\nstatic const EntryPoint table[]{{\n{rows}}};\n\n"
        "std::span<const EntryPoint> entryPoints()\n{\n    return table;\n}\n"
    )


def main(api: str, stem: str, headers: str, cupti: str, *compiler_headers: str) -> None:
    declared = {function.name: function for function in functions(headers)}
    declared |= {function.name: function for header in compiler_headers for function in compiler_functions(header)}
    undeclared = set(re.findall(UNDECLARED[api], cupti) if api in UNDECLARED else []) - set(declared)
    everything = declared | {name: Function(STATUS[api], name, ()) for name in sorted(undeclared)}
    rules = Rules(headers, undeclared)

    parts = [f'#include "cuda/wine/{api}.h"\n', "namespace warpbench::tracer {\n"]
    parts += describe_types({definition.name: definition for definition in definitions(headers)})
    parts += ["}\n", "namespace warpbench::wine {\n"]
    parts += [thunk(function, rules, STATUS[api]) for function in everything.values()]
    thunks = {name: symbol(function, rules) for name, function in everything.items()}
    exports = [f"{name}={thunk_name}" for name, thunk_name in thunks.items()]
    own = [name for name, function in everything.items() if rules.reason_to_refuse(function)]
    if api == "driver":
        parts.append(entry_points(headers, thunks))
        exports.append(SERVICES)
        own.append(SERVICES)
    comparisons = " || ".join([f'name == "{name}"' for name in own] or ["false"])
    parts.append(f"bool needsNoLinuxFunction(std::string_view name)\n{{\n    return {comparisons};\n}}\n")
    Path(stem + ".cpp").write_text("\n".join([*parts, "}\n"]), "utf-8")
    Path(stem + ".def").write_text("\n".join([f"LIBRARY {Path(stem).name}.dll", "EXPORTS", *exports, ""]), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *(Path(path).read_text("utf-8") for path in sys.argv[3:]))
