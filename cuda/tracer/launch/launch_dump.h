#pragma once

#include "cuda/tracer/launch/launch_call.h"
#include "cuda/tracer/launch/memory_dump.h"

namespace warpbench::tracer {

/// Saves one launch, on the thread that makes it. All of it throws Refusal.
class LaunchDump {
public:
    /// As the call begins. It waits for the GPU, and saves what the kernel will find.
    LaunchDump(const std::filesystem::path& folder, const LaunchCall& call, const CUpti_CallbackData& data,
               ProgramFacts facts);

    /// CUPTI names it during the call.
    void setCode(std::string_view cubin) { m_cubin = cubin; }

    /// As the call returns. It waits for the kernel, and gives the index.
    std::string finish();

private:
    void addVariables();
    std::string resources() const;
    int attribute(CUfunction_attribute which) const;

    ProgramFacts m_facts;
    LaunchCall m_call;
    CUcontext m_context;
    std::string m_symbol;
    std::string m_cubin;
    MemoryDump m_memory;
    std::vector<std::string> m_arguments; ///< As JSON.
    std::vector<std::string> m_variables; ///< The same.
    bool m_mayUseTextures = false;
};

} // namespace warpbench::tracer
