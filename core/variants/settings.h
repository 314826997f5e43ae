#pragma once

#include "core/map/settings.h"

namespace warpbench::variants {

const SettingTable& settingTable();

constexpr const char* jobKind = "variants";

struct Settings : align::JobSettings {
    enum class Format : std::uint8_t { Vcf, PackedVcf };

    QString genesPath; ///< Empty for those of the reference's own file, if it has any.
    bool areHaplotypes = false;
    Format format = Format::Vcf;
    QString preset = map::autoPreset;
    int translationTable = 0;

    Destination destination() const { return {outputPath, inputPaths() << genesPath, {}, isForced}; }

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

/// Those of a run, with its inputs by their whole paths and without its output.
Settings repeatedSettings(const Run& run);

} // namespace warpbench::variants
