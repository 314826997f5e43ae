#include "cuda/tracer/library_watch.h"

#include "cuda/tracer/cupti_library.h"
#include "cuda/tracer/raw_writer.h"

#include <link.h>

#include <climits>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace warpbench::tracer {
namespace {

struct Watch {
    unsigned long long loadCount = 0;
    std::set<std::string> known;
    std::vector<std::string> fresh;
};

/// Runs under the loader's lock, so it only takes names.
int visit(dl_phdr_info* library, std::size_t /*sizeBytes*/, void* data)
{
    Watch& watch = *static_cast<Watch*>(data);
    const bool isProgram = textOf(library->dlpi_name).empty(); // It comes first.
    if (isProgram)
        return std::exchange(watch.loadCount, library->dlpi_adds) == library->dlpi_adds ? 1 : 0;
    guarded([&] {
        if (watch.known.insert(library->dlpi_name).second)
            watch.fresh.emplace_back(library->dlpi_name);
    });
    return 0;
}

} // namespace

void recordNewLibraries()
{
    static auto* const watch = new Watch;
    dl_iterate_phdr(visit, watch);
    for (const std::string& name : std::exchange(watch->fresh, {})) {
        std::array<char, PATH_MAX> path{};
        const bool isOurs = !cupti().isProgramsOwn && name.find("libcupti") != std::string::npos;
        if (!isOurs && realpath(name.c_str(), path.data()))
            write(raw::Library{}, path.data());
    }
}

} // namespace warpbench::tracer
