#pragma once

// A job's settings as a command line, and back.

#include "core/job/setting_table.h"

#include <QCommandLineParser>

namespace warpbench {

/// `command` is such as "align" or "trace record".
QList<QCommandLineOption> optionsOf(const SettingTable& table, const QString& command);

/// `parser` has those options. Throws for wrong usage.
QJsonObject settingsFrom(const SettingTable& table, const QString& command, const QCommandLineParser& parser);

/// Those that ask `warpbench` for such a job.
QStringList argumentsOf(const SettingTable& table, const QJsonObject& settings);

/// Only the options that describe a run.
QStringList resultOptionsOf(const SettingTable& table, const QJsonObject& settings);

QStringList maskedWords(const QStringList& words);

/// As it would be typed, with its secrets masked. `target` is as --on takes it, or empty.
QString commandText(const QStringList& arguments, const QString& target);

} // namespace warpbench
