#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/raw_writer.h"
#include "cuda/tracer/recorders.h"
#include "cuda/tracer/system.h"

#include <set>

namespace warpbench::tracer {

void recordNewLibraries()
{
    static auto* const known = new std::set<std::string>;
    for (const std::string& name : system::libraryNames()) {
        const bool isOurs = !cupti().isProgramsOwn && fileNameOf(name).find("cupti") != std::string::npos;
        if (isOurs || !known->insert(name).second)
            continue;
        if (const std::string path = system::realPath(name); !path.empty())
            write(raw::Library{}, path);
    }
}

} // namespace warpbench::tracer
