#include "core/bench/server/server.h"

#include "core/bench/server/acceptance.h"
#include "core/project/block_codec.h"

namespace warpbench::bench {

Server Server::of(const Run& run)
{
    auto server = decode<Server>(run.bulk[bulkKey]);
    warpbench::requireIntact(!server.gpus.isEmpty());
    for (const TestedGpu& gpu : server.gpus)
        requireIntact(gpu.outcomes);
    return server;
}

void Server::putIn(Run& run, const QString& title) const
{
    const device::Device& first = gpus.front().device;
    const bool isOneModel =
        std::ranges::all_of(gpus, [&](const TestedGpu& gpu) { return gpu.device.name() == first.name(); });
    const QString count = QString::number(gpus.size());
    run.name = title + " of " +
               (isOneModel ? (gpus.size() == 1 ? "" : count + " × ") + first.shortName() : count + " GPUs");
    run.environment = first.versions();
    run.result = Acceptance(*this).toJson();
    run.bulk[bulkKey] = encodeFields(*this);
}

QString Server::errors() const
{
    QStringList lines;
    for (const TestedGpu& gpu : gpus)
        lines << gpu.failure << gpu.obstacle << Results{{}, gpu.outcomes}.errors();
    return joinedParts(lines, "\n");
}

} // namespace warpbench::bench
