#pragma once

namespace warpbench::wine {

/// Hides the functions that the Linux library is too old for. A program that asks for one by name then learns
/// that, as it would on Windows, and may take an older form. A program or plugin that imports one still gets
/// the thunk, which answers "not supported".
void withdrawMissingExports(void* dll);

} // namespace warpbench::wine
