#include "cuda/tracer/cupti_library.h"

#include "cuda/tracer/raw_writer.h"

#include <dlfcn.h>

#include <cstdlib>

namespace warpbench::tracer {
namespace {

Cupti table;

/// The program's own copy comes first, because two in one process would compete for the driver.
void* openLibrary()
{
    void* loaded = dlopen(WARPBENCH_CUPTI_NAME, RTLD_LAZY | RTLD_NOLOAD);
    table.isProgramsOwn = loaded != nullptr;
    const char* path = std::getenv(raw::cuptiVariable);
    return loaded ? loaded : dlopen(path ? path : WARPBENCH_CUPTI_NAME, RTLD_LAZY);
}

template <typename Function>
bool bind(void* library, const char* name, Function& function)
{
    function = reinterpret_cast<Function>(dlsym(library, name));
    return function != nullptr;
}

} // namespace

bool loadCupti()
{
    void* library = openLibrary();
    bool isWhole = library != nullptr;
#define WARPBENCH_BIND(function) isWhole = isWhole && bind(library, #function, table.function);
    WARPBENCH_CUPTI_FUNCTIONS(WARPBENCH_BIND)
#undef WARPBENCH_BIND
    if (!isWhole)
        write(raw::Problem{raw::Problem::Cause::NoCupti}, textOf(dlerror()));
    return isWhole;
}

const Cupti& cupti()
{
    return table;
}

bool succeeds(CUptiResult result)
{
    if (result == CUPTI_SUCCESS)
        return true;
    const char* name = nullptr;
    table.cuptiGetResultString(result, &name);
    write(raw::Problem{raw::Problem::Cause::Refused}, textOf(name));
    return false;
}

} // namespace warpbench::tracer
