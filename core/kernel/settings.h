#pragma once

#include "core/job/setting_table.h"

namespace warpbench::kernel {

const SettingTable& settingTable();

constexpr const char* jobKind = "kernel";

struct Settings {
    enum class Action : std::uint8_t { Build, Run, Tune };

    Action action = Action::Run;
    QString path; ///< Of a .cu or T1 file. With `sources` it is only a name.
    QString replayPath;
    QString launchPath;
    QString capturePath; ///< Without `path`, its own kernel is replayed.

    // These come after the file's own lines.
    QString kernel;
    QMap<QString, QString> values;
    QString block;
    QString grid;
    QString reference;
    QString tolerance;

    QMap<QString, QString> defines;
    QString includeFolders;
    QString architecture;
    bool isDebug = false;
    bool isSanitized = false;
    bool wantsCounters = false;
    bool wantsSass = false;
    std::optional<int> gpuIndex;
    double timeoutSeconds = 10;

    int budget = 0;
    int seed = 0;
    int threads = 0;
    bool startsAfresh = false;

    QString savedBuffer;
    QString outputPath;
    QString outputSuffix; ///< Of the name that was asked for. On another machine the output has a name of its
                          ///< own.
    bool isForced = false;

    QMap<QString, QString> sources; ///< Every text that the job needs, by its path from the file's folder.
    QStringList arrayPaths;         ///< For each file that load() names.

    /// Each of `sources`, under its name.
    QString allSource() const;

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

} // namespace warpbench::kernel
