#pragma once

// Warpbench on a target: finding it, and putting it there.

#include "core/job/job.h"
#include "core/remote/remote_shell.h"

#include <memory>

namespace warpbench::remote {

/// Where copies of Warpbench go, under the user's cache folder on the target.
constexpr const char* cacheFolderName = "warpbench";

/// Runs `warpbench agent` there. Throws ErrorCode::Uninstalled if this version is not found.
std::unique_ptr<RemoteShell> startAgent(const Target& target, Prompts prompts, const std::stop_token& stop);

/// Whether install() can do without an archive.
bool canCopyItself();

/// Unpacks the portable archive for Linux into the user's cache folder there. Without one, it makes one of
/// this program and its libraries.
void install(const Target& target, const QString& archivePath, Prompts prompts, const JobContext& context);

} // namespace warpbench::remote
