#pragma once

#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "core/align/job_settings.h"
#include "core/job/job.h"

namespace warpbench {
class Project;
}

namespace warpbench::cli {

// What the commands of genome jobs share.

QString sequenceFilesHelp();

/// --plot, and what goes with it.
QList<QCommandLineOption> plotOptions();

/// The job's own and its plot.
void requireSafeOutputs(const Arguments& arguments, const align::JobSettings& settings,
                        Content output = Content::JobOutput);

struct GenomeJobExtras {
    bool wantsResult = false; ///< Even without --json or --summary.
    QList<Notice> notices = {};
    std::function<std::optional<Notice>(const Run&)> noticeOn = {};
    std::function<void(const Project&, const Run&, const std::stop_token&)> useSavedRun = {};
};

/// Does the job, and draws its plot.
Run runGenomeJob(const Arguments& arguments, const Request& request, const align::JobSettings& settings,
                 const GenomeJobExtras& extras);

} // namespace warpbench::cli
