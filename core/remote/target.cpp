#include "core/remote/target.h"

#include "core/base/error.h"
#include "core/base/saturated.h"
#include "core/base/units.h"

#include <QRegularExpression>
#include <QUrl>

#include <cmath>

namespace warpbench::remote {
namespace {

QString checked(const QString& value, const char* pattern, const char* expected)
{
    if (!value.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern))))
        throw UsageError(QString("%1, not '%2'.").arg(expected, value));
    return value;
}

/// A number alone is minutes to Slurm, and stays so.
QString slurmTime(const QString& limit)
{
    if (!limit.back().isLetter())
        return limit;
    return QString::number(saturated<qint64>(std::ceil(parseSeconds(limit).value_or(0) / 60)));
}

QString queryOf(const SlurmOptions& slurm)
{
    QStringList items;
    const auto add = [&](const QString& name, const QString& value) {
        if (!value.isEmpty())
            items << name + '=' + QString::fromLatin1(QUrl::toPercentEncoding(value, ":,=[]/"));
    };
    add("partition", slurm.partition);
    add("gpus", slurm.gpus);
    add("time", slurm.timeLimit);
    add("nodes", slurm.nodes);
    add("jobs", slurm.maxJobs == SlurmOptions::usualMaxJobs ? "" : QString::number(slurm.maxJobs));
    for (const QString& extra : slurm.extras)
        add("sbatch", extra);
    return items.isEmpty() ? "" : '?' + items.join('&');
}

} // namespace

void SlurmOptions::set(const QString& name, const QString& value)
{
    if (name == "partition")
        partition = checked(value, R"(\w[\w.,+-]*)", "A partition is a name");
    else if (name == "gpus")
        gpus = checked(value, R"(([\w.-]+:)?\d{1,3})",
                       "A job's GPUs are a count, or a type and a count such as a100:2");
    else if (name == "time")
        timeLimit = checked(value, R"((?=.*[1-9])(\d{1,6}(-\d\d?)?(:\d\d?){0,2}|\d{1,6}(\.\d+)?[smh]))",
                            "A time limit is written like 90m, 2h or 1-12:00:00");
    else if (name == "nodes")
        nodes = checked(value, R"([\w\[][\w.,\[\]-]*)", "Nodes are all, or a list such as gpu[01-16],big1");
    else if (name == "jobs")
        maxJobs =
            checked(value, R"([1-9]\d{0,2})", "The maximum number of jobs is a number from 1 to 999").toInt();
    else if (name == "sbatch" &&
             QStringList{"--array", "--clusters", "--test-only", "--wait", "--wrap"}.contains(
                 value.section('=', 0, 0)))
        throw UsageError(
            QString("Warpbench could not follow a job that has sbatch's %1.").arg(value.section('=', 0, 0)));
    else if (name == "sbatch")
        extras << checked(value, R"(--[a-z][a-z-]*(=.*)?)",
                          "An option for sbatch is written like --account=lab");
    else
        throw UsageError(QString("A Slurm target has no setting '%1'.").arg(name),
                         "It has partition, gpus, time, nodes, jobs and sbatch.");
}

int SlurmOptions::gpuCount(bool usesGpu) const
{
    const int usual = usesGpu ? 1 : 0;
    return gpus.isEmpty() ? usual : gpus.section(':', -1).toInt();
}

QStringList SlurmOptions::arguments(bool usesGpu) const
{
    QStringList arguments;
    if (!partition.isEmpty())
        arguments << "--partition=" + partition;
    if (gpuCount(usesGpu) > 0)
        arguments << "--gres=gpu:" + (gpus.isEmpty() ? "1" : gpus);
    if (!timeLimit.isEmpty())
        arguments << "--time=" + slurmTime(timeLimit);
    return arguments + extras;
}

Target Target::parse(const QString& text)
{
    // QUrl would put the host in lower case, and ssh's configuration tells the cases apart. Neither name can
    // pass for an option, nor mean anything to the shell of a ProxyCommand.
    static const QRegularExpression form(
        R"(\A(ssh|slurm)://(?:(?:(\w[\w.@-]*)@)?(\w[\w.-]*|\[[[:xdigit:]:.]+\])(?::([1-9]\d{0,4}))?)?/?(?:\?(.*))?\z)");
    static const QRegularExpression password(R"(\A\w+://[^/@?]*:[^?]*@)");
    constexpr int maxPort = 65535;
    if (text.contains(password))
        throw UsageError("A target takes no password.", "ssh asks for one if it needs it.");
    const QRegularExpressionMatch match = form.match(text.trimmed());
    Target target{
        match.captured(2), match.captured(3), match.captured(4).toInt(), match.captured(1) == "slurm", {}};
    if (target.port > maxPort ||
        (!target.usesSlurm && (target.host.isEmpty() || match.capturedLength(5) > 0)))
        throw UsageError(QString("'%1' is not a target.").arg(text),
                         "Write ssh://[user@]host[:port] or slurm://[user@]host[:port].");
    QStringList seen;
    for (const QString& item : match.captured(5).split('&', Qt::SkipEmptyParts)) {
        const QString name = item.section('=', 0, 0);
        if (seen.contains(name) && name != "sbatch")
            throw UsageError(QString("The target has its %1 twice.").arg(name));
        seen << name;
        target.slurm.set(name, QUrl::fromPercentEncoding(item.section('=', 1).toUtf8()));
    }
    return target;
}

QString Target::toString() const
{
    return usesSlurm ? "slurm://" + login() + queryOf(slurm) : "ssh://" + login();
}

QString Target::login() const
{
    return (user.isEmpty() ? "" : user + '@') + host + (port > 0 ? QString(":%1").arg(port) : "");
}

} // namespace warpbench::remote
