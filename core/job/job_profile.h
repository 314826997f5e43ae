#pragma once

#include "core/job/path_marks.h"
#include "core/job/run.h"
#include "core/output/file_content.h"

namespace warpbench {

class SettingTable;

/// What the code that serves all jobs must know of a request, mainly to do it on another machine. Each key is
/// that of a setting with one path or a list.
struct JobProfile {
    QStringList inputKeys;
    QStringList programKeys;
    QString folderKey;
    QString outputKey;
    QString sharedKey;
    QString streamedKey; ///< Of inputs that are never in memory whole.
    QString testedGpusKey;
    bool isForced = false;
    bool isTraced = false;
    bool mayUseGpu = true;
    bool namesNoGpu = true; ///< It leaves the choice of one open.
    int threads = 0;        ///< 0 for as many as there are.

    // A kind of job adds these.
    Content output = Content::JobOutput; ///< What its output may replace.
    QString title;      ///< What to call it while it is away, if its command would say too little.
    QJsonObject extras; ///< Settings that only the other machine needs, and that the run does not keep.
    bool isAboutMachine = false;      ///< So it can be done on each node of a cluster.
    bool isAboutFiles = false;        ///< It only looks at its inputs, and gives the same anywhere.
    bool keepsInput = false;          ///< It may use JobContext::kept.
    bool runsUntilFinished = false;   ///< JobContext::finish ends it, and keeps its run.
    bool keepsRunWhenStopped = false; ///< So does JobContext::stop.

    /// By the roles of the table's rows.
    static JobProfile of(const SettingTable& table, const QJsonObject& settings);

    /// Each once.
    static QStringList wordsIn(const QJsonObject& settings, const QStringList& keys);
    QStringList inputsIn(const QJsonObject& settings) const
    {
        return wordsIn(settings, inputKeys + programKeys);
    }
};

/// A request whose shared files have been done by several jobs.
struct PartialResults {
    Request request;          ///< The whole, with the output that is to be made.
    QStringList projectPaths; ///< Each holds one job's run. There are none if no run is wanted.
    QStringList outputPaths;
};

/// How to do a saved run's job again, from any folder. It never writes over a file that the run wrote.
struct Repetition {
    Request request;
    QStringList cautions = {}; ///< What the user must agree to first.
    QString obstacle = {};     ///< Why it cannot be done.

    /// Those that ask `warpbench` for the same, if they do not follow from the request. Empty if no command
    /// does.
    std::optional<QStringList> arguments = {};
    QString code = {};   ///< Source that it would build, to be shown with the cautions.
    QString target = {}; ///< Where it ran. Empty for this computer.
};

} // namespace warpbench
