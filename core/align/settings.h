#pragma once

#include "core/align/options.h"
#include "core/job/device_choice.h"

#include <QJsonObject>
#include <QStringList>

namespace warpbench::align {

constexpr const char* jobKind = "align";

/// Everything that an alignment job is asked to do.
struct Settings {
    QString referencePath;
    QStringList queryPaths;
    MatchOptions match;
    FormatOptions format;
    QString outputPath; ///< Empty for no text, and "-" for standard output.
    DeviceChoice device;
    bool compareDevices = false;      ///< Runs on the GPU, then again on the CPU, and keeps both timings.
    std::uint64_t gpuMemoryBytes = 0; ///< 0 for all that is free.
    int threads = 0;                  ///< 0 for all cores.
    bool isTraced = false;

    QJsonObject toJson() const;

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

/// PAF for a name that ends in .paf, and MUMmer's format for any other.
OutputFormat formatForName(const QString& path);

/// The options as `mummer` would be given them.
QString mummerFlags(const Settings& settings);

} // namespace warpbench::align
