#pragma once

#include "core/align/job_settings.h"
#include "core/job/setting_table.h"

namespace warpbench::map {

const SettingTable& settingTable();

constexpr const char* jobKind = "map";
constexpr const char* autoPreset = "auto";

/// Everything that a mapping is asked to do.
struct Settings : align::JobSettings {
    enum class Format : std::uint8_t { Paf, Sam, Bam };

    QString importPath; ///< Another tool's PAF or delta file, which takes the place of all the rest.
    QString preset = autoPreset;
    Format format = Format::Paf;
    bool hasSecondaries = true;
    int secondaries = 5;
    QString readGroup;
    bool clipsSoftly = false;

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

/// Gives a command line without -o its output: none if it prints a summary, and else the standard one. Throws
/// for a name that promises what none of `formats` is.
void readOutput(const QCommandLineParser& parser, bool isAlwaysSummary, const QStringList& formats,
                QJsonObject& given);

/// Those of a run, with its inputs by their whole paths and without its output.
Settings repeatedSettings(const Run& run);

} // namespace warpbench::map
