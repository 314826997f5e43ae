#pragma once

#include "core/job/common_settings.h"
#include "core/job/setting_table.h"
#include "core/output/destination.h"

namespace warpbench::identity {

const SettingTable& settingTable();

constexpr const char* jobKind = "identity";

struct Settings {
    enum class Format : std::uint8_t { Table, Phylip, Newick };

    QStringList genomePaths;  ///< Of files, folders and lists, until they have been gathered.
    QStringList againstPaths; ///< With any, only pairs with one of each are compared.
    QStringList names;        ///< Of all those files, as they were given.
    double threshold = 95;
    Format format = Format::Table;
    QString outputPath;
    bool isForced = false;
    DeviceChoice device;
    QString gpus;
    std::uint64_t gpuMemoryBytes = 0;
    int threads = 0;
    QString earlier;   ///< The figures of a saved run, from Result::packed(). A run does not keep them.
    QStringList parts; ///< Such as 2/5: the shares of the pairs to align. Empty for all.

    QStringList allPaths() const { return genomePaths + againstPaths; }
    Destination destination() const { return {outputPath, allPaths(), {}, isForced}; }
    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

} // namespace warpbench::identity
