#pragma once

#include "core/job/worker_protocol.h"
#include "core/remote/target.h"

#include <memory>

namespace warpbench::remote {

/// How a worker stands, by the word of whatever started it.
struct WorkerState {
    enum class Stage : std::uint8_t { Waiting, Running, Ended };

    Stage stage = Stage::Ended;
    QString node;
    QString reason; ///< Why it waits. Or what ended it, as the rest of a sentence, if that is known.
    QString advice;
};

/// A machine of a cluster.
struct Node {
    QString name;
    QString partition;
    QString obstacle; ///< Why it can take no job.
};

/// Starts the workers of one job, and keeps track of them.
class Launcher {
public:
    Launcher() = default;
    virtual ~Launcher() = default;
    Q_DISABLE_COPY_MOVE(Launcher)

    /// Returns the worker's id. A node without a name leaves the choice open.
    virtual QString launch(const WorkerFolder& folder, const Node& node) = 0;

    /// It may be some seconds old.
    virtual WorkerState stateOf(const QString& id) = 0;

    virtual void cancelWaiting() = 0;
    virtual void cancelAll() = 0;
};

/// One worker, as a child that ends with this process.
std::unique_ptr<Launcher> makeChildLauncher();

/// Workers as batch jobs. They all have one name, made of `jobId`, by which any later agent finds them.
std::unique_ptr<Launcher> makeSlurmLauncher(const QString& jobId, const SlurmOptions& options, bool usesGpu);

/// Those that `options` list. "all" leaves out those without a GPU, if one is to be asked for.
QList<Node> listNodes(const SlurmOptions& options, bool usesGpu);

} // namespace warpbench::remote
