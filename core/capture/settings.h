#pragma once

#include "core/trace/settings.h"

namespace warpbench::capture {

const SettingTable& settingTable();

constexpr const char* jobKind = "capture";

struct Settings {
    trace::Settings program; ///< Its command, folder and variables, and where its output goes.
    QString name;
    int launchNumber = 1;
    QString grid;
    bool endsProgram = false;
    double timeoutSeconds = 30;
    double tracedMs = 0; ///< What the launch took in a trace. 0 if that is not known.
    QString outputPath;
    bool isForced = false;

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

/// That path, or one with a number, so that no earlier capture is replaced.
QString unusedNameLike(const QString& path);

} // namespace warpbench::capture
