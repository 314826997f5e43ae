#pragma once

// What the commands that run a user's program share. The program has the terminal.

#include "app/cli/job_arguments.h"
#include "core/trace/settings.h"

namespace warpbench::cli {

QList<QCommandLineOption> programOptions();

/// For a program that has the terminal.
trace::Settings programSettings(const JobArguments& parser);

/// Saves the trace and says where. Returns the program's exit code.
int recordInTerminal(const trace::Settings& settings, const Arguments& parser);

/// For another kind of job that runs a program. `publish` gets its news, if it runs here.
using ProgramRequest = std::function<Request(const trace::Settings&)>;
Run executeWithProgram(trace::Settings program, const ProgramRequest& requestFor, const Arguments& parser,
                       const std::function<void(const QJsonObject&)>& publish);

/// Untraced. Returns the program's exit code.
int runInTerminal(const trace::Settings& settings, const Arguments& parser);

} // namespace warpbench::cli
