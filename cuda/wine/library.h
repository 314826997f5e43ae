#pragma once

#include "cuda/tracer/bridge_recorder.h"

#include <string>

namespace warpbench::wine {

/// The Linux library that a DLL stands for.
struct Library {
    const char* dllName;
    const char* linuxName;
    const char* pathVariable; ///< Names a copy that the loader would not find. It may be null.
    const char* source;       ///< Where a user gets it.
    bool isDrivers;
};

/// Each DLL defines its own.
extern const Library library;

/// Null unless the program is being traced.
extern const tracer::BridgeRecorder* recorder;

/// Returns false, and says why, if it cannot.
bool openLibrary();

/// Null if the library lacks it.
void* linuxFunction(const char* name);

/// Whether an export is one that the bridge answers itself. It is generated.
bool needsNoLinuxFunction(std::string_view name);

/// Tells the user on standard error and in the trace, unless the same has been told before.
void sayOnce(const std::string& problem);

} // namespace warpbench::wine
