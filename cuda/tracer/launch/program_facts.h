#pragma once

#include <cupti.h>

#include <map>
#include <set>
#include <string>

namespace warpbench::tracer {

/// What a capture must know of the time before its launch.
class ProgramFacts {
public:
    /// Takes any driver call that has succeeded.
    void noteCall(CUpti_CallbackId function, const void* parameters);
    void noteModule(std::string_view cubin);

    /// Whether it lies in what has ever been allocated. That rules most numbers out faster than the driver
    /// can.
    bool mayBeAddress(std::uint64_t number) const;

    std::set<std::string, std::less<>> variables; ///< Of all modules.
    std::set<std::uint64_t> textures;             ///< Their handles, and those of surfaces.
    int graphsBeingBuilt = 0;                     ///< From streams.

private:
    void noteMemory(std::uint64_t begin, std::uint64_t sizeBytes);

    std::map<std::uint64_t, std::uint64_t> m_zones; ///< From begin to end. They do not touch.
};

} // namespace warpbench::tracer
