#pragma once

#include <QString>

#include <cstdint>

namespace warpbench {

/// What a file holds, as far as that decides whether it may be replaced.
enum class Content : std::uint8_t {
    Nothing,
    // Warpbench writes these.
    Text,
    Picture, ///< PNG or PDF.
    TraceExport,
    Recording, ///< A trace's own file, as it was first saved.
    Project,
    // And never these.
    Sequences,
    OtherTrace,
    Program, ///< Or its source.
    Unknown,
};

/// By the file's first bytes, whatever it is called. Only source code is known by its name.
Content contentOf(const QString& path);

/// As in "a project".
QString nameOf(Content content);

/// How a trace that Warpbench exports as JSON begins.
constexpr const char* traceExportStart = R"({"schemaVersion":1,"displayTimeUnit":"ns","dropped":)";

} // namespace warpbench
