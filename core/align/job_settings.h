#pragma once

#include "core/genome/sequence/input_options.h"
#include "core/job/common_settings.h"
#include "core/output/destination.h"

namespace warpbench::align {

/// The settings of every job that takes a reference and queries.
struct JobSettings {
    QString referencePath;
    QStringList queryPaths;
    QString outputPath;    ///< Empty for no text, and "-" for standard output.
    bool isForced = false; ///< The output may replace any file but an input.
    DeviceChoice device;
    QString gpus; ///< "all", or indices with commas between them. Empty for the one of `device`.
    std::uint64_t gpuMemoryBytes = 0; ///< 0 for all that is free.
    int threads = 0;                  ///< 0 for all cores.
    bool isTraced = false;

    QStringList inputPaths() const { return QStringList{referencePath} + queryPaths; }
    Destination destination() const { return {outputPath, inputPaths(), {}, isForced}; }

    /// Throws if they contradict each other.
    void check();

    /// Takes the inputs of a run by their whole paths, and drops the output.
    void repeat(const Run& run);

    /// As in "contigs against reference".
    QString runName() const;
};

/// A file's name without its folder and its extensions.
QString genomeName(const QString& path);

/// Their rows. `results` is what the job writes, as in "matches".
QList<Setting> fileRows(const QString& results);
QList<Setting> deviceRows(const QString& jobKind);

/// Makes such rows serve a struct that derives from JobSettings.
template <typename Settings>
QList<Setting> inherited(QList<Setting> rows)
{
    for (Setting& row : rows) {
        const auto [get, set] = row.member;
        row.member = {[get = get](const void* settings, const ValueType& type) {
                          return get(static_cast<const JobSettings*>(static_cast<const Settings*>(settings)),
                                     type);
                      },
                      [set = set](void* settings, const ValueType& type, const QJsonValue& json) {
                          set(static_cast<JobSettings*>(static_cast<Settings*>(settings)), type, json);
                      }};
    }
    return rows;
}

/// Splits such as -t2 in two, for the options of those letters.
QStringList withValuesApart(const QStringList& arguments, const QString& letters);

/// Throws if the extension of an output's name promises what none of `formats` is, and names what writes
/// that.
void requireFittingName(const QString& path, const QStringList& formats);

} // namespace warpbench::align
