#include "core/align/align_job.h"

#include "cuda/align/gpu_matcher.h"
#include "registry.h"

namespace warpbench {

Job align::Registration::job()
{
    return [](const QJsonObject& settings, const JobContext& context) {
        return runAlignment(Settings::fromJson(settings), gpu::alignmentGpuAccess(), context);
    };
}

} // namespace warpbench
