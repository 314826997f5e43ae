#pragma once

#include "core/job/job.h"
#include "core/job/job_profile.h"
#include "core/report/digest.h"

namespace warpbench {

class Anonymiser;

constexpr int noGpuExitCode = 3;

/// What can be done with a request or a saved run of one kind, in either front end.
struct JobKind {
    const char* name;
    const char* title; ///< As in "Health of 8 nodes".
    const char*
        icon; ///< Lines on a grid of 16: points as x,y with blanks between them, and a ; between lines.
    const SettingTable& (*settingTable)();
    Description (*describe)(const Run&);
    Digest (*digest)(const Run&);
    Run (*anonymous)(const Run&, Anonymiser&);

    /// Adds what the table cannot tell.
    void (*completeProfile)(JobProfile&, const QJsonObject& settings) = isAlwaysAboutMachine;

    /// For a job that is not simply asked the same again.
    Repetition (*repetitionOf)(const Run&) = nullptr;

    /// For a job with a shared input.
    std::optional<Run> (*join)(const PartialResults&, const JobContext&) = nullptr;

    /// Adds what belongs beside an output that has come from another machine, such as its index.
    void (*completeOutput)(const QString& path) = nullptr;

    /// Where the verdict alone does not tell.
    std::optional<int> (*exitCodeOf)(const Run&) = nullptr;

    static void isAlwaysAboutMachine(JobProfile& profile, const QJsonObject& /*settings*/)
    {
        profile.isAboutMachine = true;
    }
};

} // namespace warpbench
