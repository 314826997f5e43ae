#include "cuda/wine/library.h"

#include "core/trace/record/raw_format.h"
#include "core/wine/contract.h"
#include "cuda/wine/wine_api.h"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>

namespace warpbench::wine {
namespace {

void* handle = nullptr;

const tracer::BridgeRecorder* openRecorder()
{
    const char* path = std::getenv("CUDA_INJECTION64_PATH");
    void* tracer = path && std::getenv(trace::raw::folderVariable) ? dlopen(path, RTLD_LAZY) : nullptr;
    void* open = tracer ? dlsym(tracer, "warpbenchBridgeRecorder1") : nullptr;
    return open ? reinterpret_cast<decltype(&warpbenchBridgeRecorder1)>(open)(windowsProgramName().c_str())
                : nullptr;
}

} // namespace

/// Being exported keeps it in the file in one piece.
WARPBENCH_EXPORT const char* const warpbenchSignature = signature;

const tracer::BridgeRecorder* recorder = nullptr;

bool openLibrary()
{
    recorder = openRecorder();
    const char* chosen = library.pathVariable ? std::getenv(library.pathVariable) : nullptr;
    handle = dlopen(chosen && *chosen != '\0' ? chosen : library.linuxName, RTLD_LAZY | RTLD_NODELETE);
    if (!handle)
        sayOnce(std::string(library.dllName) + " needs Linux's " + library.linuxName + ", which comes with " +
                library.source + " (" + dlerror() + ").");
    return handle != nullptr;
}

void* linuxFunction(const char* name)
{
    return dlsym(handle, name);
}

void sayOnce(const std::string& problem)
{
    static std::mutex mutex;
    static auto* const said = new std::set<std::string>; // Programs call CUDA from their destructors.
    if (const std::scoped_lock lock(mutex); !said->insert(problem).second)
        return;
    const std::string line = signature + problem;
    (void)std::fprintf(stderr, "%s\n", line.c_str());
    if (recorder)
        recorder->report(line);
}

} // namespace warpbench::wine
