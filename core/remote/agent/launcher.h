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
    int gpus = 0;
    int cpus = 0;
    qint64 memoryMib = 0;
    bool isInDefault = false; ///< Its partition is the cluster's default.
};

/// What a job needs of a node.
struct Needs {
    enum class Work : std::uint8_t {
        Machine, ///< It looks at the node, or tests it.
        Inputs,
        Program, ///< The user's own, of which nothing is known.
    };

    Work work = Work::Machine;
    bool usesGpu = true;
    bool usesAllGpus = false;
    int threads = 0;       ///< 0 for as many as there are.
    double inputBytes = 0; ///< Of the largest that it holds in memory, unpacked.

    static Needs of(const JobProfile& profile, const QJsonObject& settings);
};

/// Starts the workers of one job, and keeps track of them.
class Launcher {
public:
    Launcher() = default;
    virtual ~Launcher() = default;
    Q_DISABLE_COPY_MOVE(Launcher)

    /// Returns the worker's id. A node without a name leaves the choice open.
    virtual QString launch(const WorkerFolder& folder, const Node& node, const Needs& needs) = 0;

    /// It may be some seconds old.
    virtual WorkerState stateOf(const QString& id) = 0;

    virtual void cancelWaiting() = 0;
    virtual void cancelAll() = 0;
};

/// One worker, as a child that ends with this process.
std::unique_ptr<Launcher> makeChildLauncher();

/// Workers as batch jobs. They all have one name, made of `jobId`, by which any later agent finds them.
std::unique_ptr<Launcher> makeSlurmLauncher(const QString& jobId, const SlurmOptions& options);

/// Those that `options` list. "all" leaves out those without a GPU, if one is to be asked for.
QList<Node> listNodes(const SlurmOptions& options, bool usesGpu);

} // namespace warpbench::remote
