#pragma once

#include "app/cli/arguments.h"
#include "core/job/run.h"

namespace warpbench {
class SettingTable;
}

namespace warpbench::cli {

/// The arguments of a command that does a job: its table's options, the command's own, and those that all
/// such commands have.
class JobArguments : public Arguments {
public:
    JobArguments(const SettingTable& table, const QStringList& arguments, const QString& synopsis,
                 const QString& description, const QList<QCommandLineOption>& options,
                 OptionsAfterPositionalArgumentsMode laterOptions = ParseAsOptions);

    /// Throws for wrong usage.
    Request request() const;

private:
    const SettingTable& m_table;
    QString m_name;
};

/// --on, and those that go with it.
QList<QCommandLineOption> targetOptions();

/// What those options make of `usual`, in the form that --on takes. Empty for this computer.
QString targetIn(const Arguments& arguments, const QString& usual = {});

} // namespace warpbench::cli
