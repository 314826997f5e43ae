#include "app/cli/job_arguments.h"

#include "app/cli/target_options.h"
#include "core/job/command_line.h"

namespace warpbench::cli {

JobArguments::JobArguments(const SettingTable& table, const QStringList& arguments, const QString& synopsis,
                           const QString& description, const QList<QCommandLineOption>& options,
                           OptionsAfterPositionalArgumentsMode laterOptions)
    : Arguments(arguments, synopsis, description,
                options + QList{projectOption(), quietOption()} + targetOptions(), laterOptions,
                optionsOf(table, arguments.front())),
      m_table(table),
      m_name(arguments.front())
{
}

Request JobArguments::request() const
{
    try {
        return {m_table.kind(), settingsFrom(m_table, m_name, *this)};
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Usage && error.advice().isEmpty())
            throw usageError(error.message());
        throw;
    }
}

} // namespace warpbench::cli
