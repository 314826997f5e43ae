#pragma once

#include "core/base/output_file.h"
#include "core/output/file_content.h"

namespace warpbench {

struct Run;

/// A file that a user has named for a result. All such files are written through this, so that a slip of the
/// hand replaces nothing but an earlier result of the same sort.
struct Destination {
    QString path;               ///< "-" is standard output.
    QStringList jobInputs = {}; ///< Never replaced.
    QStringList runInputs = {}; ///< Those of the runs that the result is about.
    bool isForced = false;

    /// Adds its inputs to `runInputs`.
    Destination& protect(const Run& run);

    /// Throws unless such a result can go there. A command asks before its work, so as not to fail at the
    /// end.
    void require(Content result) const;

    std::unique_ptr<OutputFile> open(Content result) const;
    void write(Content result, QByteArrayView bytes) const;
};

} // namespace warpbench
