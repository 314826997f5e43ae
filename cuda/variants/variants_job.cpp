#include "core/variants/variants_job.h"

#include "cuda/map/gpu_access.h"
#include "registry.h"

warpbench::Job warpbench::variants::Registration::job()
{
    return [](const QJsonObject& settings, const JobContext& context) {
        return callVariants(Settings::fromJson(settings), map::gpuAccess(), context);
    };
}
