#include "app/cli/job_arguments.h"

#include "core/job/command_line.h"
#include "core/job/job_profile.h"
#include "core/remote/target.h"

#include <array>

namespace warpbench::cli {
namespace {

struct SlurmOption {
    const char* name;
    const char* setting;
    const char* help;
    const char* valueName;
};

constexpr std::array slurmOptions{
    SlurmOption{"partition", "partition", "Slurm: the partition.", "name"},
    SlurmOption{"slurm-gpus", "gpus", "Slurm: each job's GPUs, such as 2 or a100:2 (1).", "count"},
    SlurmOption{"time-limit", "time", "Slurm: each job's time limit, such as 90m or 1-12:00:00.", "time"},
    SlurmOption{"nodes", "nodes",
                "Slurm: the nodes to use: all, or a list such as gpu[01-16]. bench, health, devices and "
                "doctor run on each node.",
                "list"},
    SlurmOption{"max-jobs", "jobs",
                "Slurm: split an alignment's query files among at most this many jobs (16).", "count"},
    SlurmOption{"sbatch", "sbatch", "Slurm: pass an option to sbatch, as in --sbatch=--account=lab.",
                "option"},
};

} // namespace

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
        const QJsonObject settings = settingsFrom(m_table, m_name, *this);
        const QString outputKey = JobProfile::of(m_table, settings).outputKey;
        claim(outputKey, settings[outputKey].toString());
        return {m_table.kind(), settings};
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Usage && error.advice().isEmpty())
            throw usageError(error.message());
        throw;
    }
}

QList<QCommandLineOption> targetOptions()
{
    QList<QCommandLineOption> options{
        {"on", "Run on ssh://[user@]host[:port] or slurm://host (local).", "target"}};
    for (const SlurmOption& option : slurmOptions)
        options.emplaceBack(option.name, option.help, option.valueName);
    return options << QCommandLineOption("detach",
                                         "Slurm: return as soon as the job is queued. It needs --project.");
}

QString targetIn(const Arguments& arguments, const QString& usual)
{
    const bool isLocal = arguments.isSet("on") ? arguments.value("on") == "local" : usual.isEmpty();
    remote::Target target;
    if (!isLocal)
        target = remote::Target::parse(arguments.isSet("on") ? arguments.value("on") : usual);
    const auto requireSlurm = [&](const QString& option) {
        if (arguments.isSet(option) && !target.usesSlurm)
            throw arguments.usageError(QString("--%1 needs --on slurm://host.").arg(option));
    };
    requireSlurm("detach");
    for (const SlurmOption& option : slurmOptions) {
        requireSlurm(option.name);
        for (const QString& value : arguments.values(option.name))
            target.slurm.set(option.setting, value);
    }
    return isLocal ? QString() : target.toString();
}

} // namespace warpbench::cli
