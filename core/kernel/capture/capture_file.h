#pragma once

// A capture's file is a line that names its format, one zstd frame for each blob, the index as a frame of
// JSON, and that frame's size in eight bytes.

#include "core/kernel/capture/capture.h"

#include <stop_token>

namespace warpbench {
class OutputFile;
}

namespace warpbench::kernel {

constexpr const char* captureSuffix = ".wbcapture";

bool isCapture(const QString& path);

/// Throws, with the file's name, if it is damaged. The folder that the tracer has left is read too.
Capture readCapture(const QString& path);

/// Replaces the index of such a folder.
void writeIndex(const Capture& capture, const QString& folder);

/// Returns the file's size.
quint64 writeCapture(Capture capture, OutputFile& file, const std::function<void(double)>& progress,
                     const std::stop_token& stop);

// A capture runs code. This computer remembers those that it has made, and those that its user has agreed to.

bool isTrusted(const Capture& capture);
void trust(const Capture& capture);

constexpr const char* captureCaution = "A capture holds the program's code and the data that it worked on. "
                                       "Share it only as you would share those.";

/// What to ask before one is run that is not trusted.
QString questionAbout(const Capture& capture);

} // namespace warpbench::kernel
