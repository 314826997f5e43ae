#pragma once

#include "core/base/error.h"

namespace warpbench {

/// What a file holds, as far as that decides whether it may be replaced.
enum class Content : std::uint8_t {
    Nothing,
    // Warpbench writes these.
    JobOutput, ///< Matches or alignments.
    Differences,
    Snapshot,
    Report,
    Picture, ///< PNG or PDF.
    TraceExport,
    Recording, ///< A trace's own file, as it was first saved.
    Project,
    // And never these.
    Sequences,
    OtherTrace,
    Program, ///< Or its source.
    Unknown, ///< Such as notes, a table or a photograph.
};

/// By the file's first and last bytes, whatever it is called. Only source code is known by its name.
Content contentOf(const QString& path);

/// As in "a project".
QString nameOf(Content content);

/// How a trace that Warpbench exports as JSON begins.
constexpr const char* traceExportStart = R"({"schemaVersion":1,"displayTimeUnit":"ns","dropped":)";

enum class PlotFormat : std::uint8_t { Png, Pdf };

/// By the extension. Throws if it is neither.
inline PlotFormat plotFormatOf(const QString& path)
{
    if (path.endsWith(".png", Qt::CaseInsensitive))
        return PlotFormat::Png;
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        return PlotFormat::Pdf;
    throw UsageError(QString("A plot's name must end in .png or .pdf, unlike '%1'.").arg(path));
}

} // namespace warpbench
