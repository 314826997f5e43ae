#pragma once

#include "core/job/setting_table.h"

#include <QMap>

namespace warpbench::trace {

const SettingTable& settingTable();

constexpr const char* jobKind = "trace";

/// Of a project that holds one trace and nothing else.
constexpr const char* fileSuffix = ".wbtrace";

/// A program to record, or else a file to import.
struct Settings {
    QString importPath;
    QStringList otherRanks; ///< Further files of the same job.
    QStringList command;
    QString folder; ///< Empty for the current one.
    QMap<QString, QString> variables;
    bool recordsArguments = false;
    bool recordsAllCalls = false; ///< Also those that only ask a question.
    bool recordsOperators = false;
    bool recordsShapes = false;
    double delaySeconds = 0;
    double durationSeconds = 0;      ///< 0 for no limit.
    bool heedsProfilerCalls = false; ///< It records only from cudaProfilerStart() to cudaProfilerStop().
    bool sharesTerminal = false;     ///< Otherwise the program gets no input, and its output is published.
    QString winePrefix; ///< Empty unless it is to run under Wine. A Windows program does so anyway.

    bool publishesBytes = false; ///< All of its output, in Base64, and not only the end of it as text.

    static Settings importing(const QStringList& paths);

    bool recordsOnlyPart() const { return delaySeconds > 0 || durationSeconds > 0 || heedsProfilerCalls; }

    QJsonObject toJson() const;

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);

    /// The file that a word of the command means, if it means one.
    QString pathOf(const QString& word) const;

    /// Any word of the command may be a file that it reads, and so may a part of one, as in a script for a
    /// shell.
    QStringList namedFiles() const;

    /// Otherwise it is looked for on PATH.
    bool namesProgramByPath() const;
};

} // namespace warpbench::trace
