#pragma once

#include "core/align/job_settings.h"
#include "core/genome/extend/extend_options.h"
#include "core/genome/formats/format_options.h"
#include "core/genome/seed/match_options.h"
#include "core/job/setting_table.h"

namespace warpbench::align {

const SettingTable& settingTable();

constexpr const char* jobKind = "align";

struct GappedOptions : genome::ExtendOptions {
    bool isOn = false;
    bool isOneToOne = false;
};

/// Everything that an alignment job is asked to do.
struct Settings : JobSettings {
    genome::MatchOptions match;
    GappedOptions gapped;
    genome::FormatOptions format;
    bool compareDevices = false; ///< Runs on the GPU, then again on the CPU, and keeps both timings.

    /// What a delta file calls the reference and the first query, if they are copies from another computer.
    QStringList deltaNames;

    genome::InputOptions inputs() const
    {
        return {referencePath,  queryPaths,
                gpuMemoryBytes, format.format == genome::OutputFormat::Delta,
                gapped.isOn,    format.format == genome::OutputFormat::Sam,
                gapped.isOn};
    }

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

/// Those of a run, with its inputs by their whole paths and without its output.
Settings repeatedSettings(const Run& run);

/// The options as `mummer` would be given them, or for a gapped job `nucmer`.
QString mummerFlags(const Settings& settings);
QString flagsLabel(const Settings& settings);

/// Writes a generated pair of genomes into the user's cache folder, and returns settings that suit them.
/// The query is the reference with point changes, two inversions, two moved blocks and an insertion.
Settings writeExample();

SettingTable::Dialect mummerDialect();

/// -b, -c and -L are switches to mummer, and take a number for nucmer. With --gapped, one that a number
/// follows gets nucmer's long name.
QStringList withNucmerNames(QStringList arguments);

} // namespace warpbench::align
