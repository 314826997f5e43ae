#pragma once

#include "core/align/options.h"
#include "core/job/device_choice.h"
#include "core/output/destination.h"

#include <QJsonObject>
#include <QStringList>

namespace warpbench {
class SettingTable;
}

namespace warpbench::align {

constexpr const char* jobKind = "align";

/// Everything that an alignment job is asked to do.
struct Settings {
    QString referencePath;
    QStringList queryPaths;
    MatchOptions match;
    GappedOptions gapped;
    FormatOptions format;
    QString outputPath;    ///< Empty for no text, and "-" for standard output.
    bool isForced = false; ///< The output may replace any file but an input.
    DeviceChoice device;
    QString gpus; ///< "all", or indices with commas between them. Empty for the one of `device`.
    bool compareDevices = false;      ///< Runs on the GPU, then again on the CPU, and keeps both timings.
    std::uint64_t gpuMemoryBytes = 0; ///< 0 for all that is free.
    int threads = 0;                  ///< 0 for all cores.
    bool isTraced = false;

    /// What a delta file calls the reference and the first query, if they are copies from another computer.
    QStringList deltaNames;

    QStringList inputPaths() const { return QStringList{referencePath} + queryPaths; }
    Destination destination() const { return {outputPath, inputPaths(), {}, isForced}; }

    QJsonObject toJson() const;

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

const SettingTable& settingTable();

/// Those of a run, with its inputs by their whole paths and without its output.
Settings repeatedSettings(const Run& run);

/// The options as `mummer` would be given them, or for a gapped job `nucmer`.
QString mummerFlags(const Settings& settings);
QString flagsLabel(const Settings& settings);

} // namespace warpbench::align
