"""Decides what the Wine bridge must do for a function beyond changing its calling convention.

The rules go by type where they can, so they hold for functions that a later toolkit adds. One that has a callback or a
`long` somewhere in its arguments, and for which there is no rule, is refused rather than called wrongly.
"""

import re
from typing import Optional

from cuda_headers import OWN_NAME, Function, Member, definitions, typedefs

REFUSED = {
    r"D3D|WGL": "it shares Direct3D's or Windows' own graphics objects, which the Linux driver does not know",
    r"GetExportTable": (
        "it hands out NVIDIA's undocumented tables. They are asked for by a CUDA runtime that is linked statically, "
        "as in cuBLAS and cuDNN, and by NVIDIA's own cudart DLL, which 'warpbench wine run' replaces"
    ),
    r"Luid|ImportExternal(Memory|Semaphore)|ShareableHandle": "it deals in Windows handles, which Linux does not know",
    r"CheckpointProcess": "it takes the number of a process, which differs between Windows and Linux",
}
# Functions of the library's own header, which take the Linux function and then its arguments.
ADAPTERS = {
    r"cuGetProcAddress(_v2)?": "findProcedure",
    r"cuCoredumpSetAttribute(Global)?": "setCoredumpAttribute",
    r"cudaGetDriverEntryPoint(ByVersion)?": "findEntryPoint<cudaEnableLegacyStream>",
    r"cudaGetDriverEntryPoint(ByVersion)?_ptsz": "findEntryPoint<cudaEnablePerThreadDefaultStream>",
    r"cudaGetLastError": "takeLastError",
    r"cudaPeekAtLastError": "peekAtLastError",
    r"nvmlDeviceGet(Cpu|Memory)Affinity(WithinScope)?": "askForAffinity",
}
PATHS = {"fname", "fileName", "path", "pathToFile", "configFile", "outputFile"}
HOST_NODE = re.compile(r"\b(CUDA_HOST_NODE_PARAMS|cudaHostNodeParams|CUgraphNodeParams|cudaGraphNodeParams) \*$")
LONG = re.compile(r"(?<!long )\blong\b(?! long| double)")
# Its `long` is one member of a union of eight bytes, and the low half comes first.
SAME_DESPITE_LONG = {"nvmlValue_t", "nvmlValue_st"}


def first_match(table: dict[str, str], pattern: str, name: str) -> Optional[str]:
    return next((value for key, value in table.items() if re.search(pattern.format(key), name)), None)


class Rules:
    def __init__(self, preprocessed: str, undeclared: set[str]) -> None:
        self.undeclared = undeclared
        sources = {alias.name: alias.type for alias in typedefs(preprocessed) if OWN_NAME.match(alias.name)}
        self.callbacks = {name for name, source in sources.items() if source == "(*)"}
        for definition in definitions(preprocessed):
            sources[definition.name] = sources[definition.tag] = " ".join(definition.source.split())
        self.differing = set(self.callbacks)
        candidates = sources.keys() - SAME_DESPITE_LONG
        while found := {name for name in candidates - self.differing if self.differs(sources[name])}:
            self.differing |= found

    def differs(self, source: str) -> bool:
        """Whether the two systems disagree on something in it, however deep."""
        return bool(LONG.search(source)) or not self.differing.isdisjoint(re.findall(r"\w+", source))

    def reason_to_refuse(self, function: Function) -> Optional[str]:
        if reason := first_match(REFUSED, "{}", function.name):
            return reason
        if function.name in self.undeclared:
            return "NVIDIA's headers do not declare it"
        for parameter in function.parameters:
            is_passed_on = self.converted(function, parameter) == parameter.name and not self.adapter(function)
            if is_passed_on and self.differs(parameter.type):
                return f"the bridge cannot convert its {parameter.type}"
        return None

    def adapter(self, function: Function) -> Optional[str]:
        return first_match(ADAPTERS, "^({})$", function.name)

    def on_windows(self, parameter: Member) -> Member:
        return Member(LONG.sub("int", parameter.type), parameter.name)

    def converted(self, function: Function, parameter: Member) -> str:
        """The expression that gives Linux this argument."""
        name = parameter.name
        if parameter.type in self.callbacks:
            return f"callableByLinux({name})"
        if parameter.type == "const char *" and name in PATHS:
            return f"LinuxPath({name}).get()"
        if HOST_NODE.search(parameter.type):
            return f"{'NodeForWindows' if 'GetParams' in function.name else 'NodeForLinux'}({name}).get()"
        if parameter.type == "unsigned long *" and not self.adapter(function):
            return f"LongResult({name}).get()"
        if parameter.type == "struct cudaPointerAttributes *" and self.differs(parameter.type):
            return f"PointerAttributesResult({name}).get()"
        return name
