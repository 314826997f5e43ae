#pragma once

#include "app/cli/cancellation.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/trace_file.h"

namespace warpbench::cli {

/// A command's job, here or where --on says, with progress and warnings in the terminal and Ctrl+C to cancel.
class TerminalJob {
public:
    struct SaveOptions {
        QString projectPath;
        TraceFile* traceFile = nullptr;
        bool isProjectKept = true; ///< Otherwise it is a temporary file.

        bool hasTraceFile() const { return traceFile != nullptr && !traceFile->path().isEmpty(); }
    };

    /// `arguments` have the target's options, --json and --quiet.
    TerminalJob(const Arguments& arguments, bool streamsResults, const QString& usualTarget = {});

    /// What run() will use.
    JobContext& context() { return m_context; }

    /// Throws Exit after --detach, and once it has printed a run on several nodes.
    Run run(const Request& request, const SaveOptions& saving);

private:
    Run runRemotely(const Request& request, const SaveOptions& saving);
    QList<Run> sendOrInstall(const Request& request, const SaveOptions& saving);
    void requireDetachable(const SaveOptions& saving) const;
    void printSubmission(const QString& projectPath) const;

    const Arguments& m_arguments;
    QString m_target;
    Cancellation m_cancellation;
    bool m_streamsResults;
    Console m_console;
    JobContext m_context;
};

/// One with the option --project.
Run executeInTerminal(const Request& request, const Arguments& arguments, TraceFile* traceFile = nullptr);

} // namespace warpbench::cli
