#include "app/cli/arguments.h"

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/file_names.h"
#include "core/base/version.h"

namespace warpbench::cli {

Arguments::Arguments(const QStringList& arguments, const QString& synopsis, const QString& description,
                     const QList<QCommandLineOption>& options,
                     OptionsAfterPositionalArgumentsMode laterOptions,
                     const QList<QCommandLineOption>& jobOptions)
    : m_command("warpbench " + arguments.front())
{
    setSingleDashWordOptionMode(ParseAsLongOptions);
    setOptionsAfterPositionalArgumentsMode(laterOptions);
    setApplicationDescription(description);
    addOptions(jobOptions + options);
    addOptions({{"version", "Show the version."}, {{"h", "help"}, "Show this help."}});
    if (!parse(arguments))
        throw usageError(errorText());
    if (isSet("version")) {
        printVersion();
        throw Exit(0);
    }
    if (isSet("help")) {
        printResult(
            QString("Usage: %1 [options] %2\n%3").arg(m_command, synopsis, helpText().section('\n', 1)));
        throw Exit(0);
    }
    if (synopsis.isEmpty() && !positionalArguments().isEmpty())
        throw usageError(
            QString("This command takes only options, not '%1'.").arg(positionalArguments().front()));
    requireSingleValues(options);
}

/// A second value would silently take the place of the first.
void Arguments::requireSingleValues(const QList<QCommandLineOption>& options) const
{
    const QStringList lists{"input", "inputs-in", "sbatch"};
    for (const QCommandLineOption& option : options) {
        const QStringList given = values(option);
        if (given.count(given.value(0)) < given.size() && !lists.contains(option.names().front()))
            throw usageError(QString("--%1 is given twice, and takes one value.").arg(option.names().back()));
    }
}

int Arguments::positiveNumber(const QString& option, int fallback) const
{
    if (isSet(option) && value(option).toInt() < 1)
        throw usageError(
            QString("--%1 takes a whole number from 1 up, not '%2'.").arg(option, value(option)));
    return isSet(option) ? value(option).toInt() : fallback;
}

QString Arguments::filePath(const QString& option) const
{
    if (isSet(option) && value(option).isEmpty())
        throw usageError(QString("--%1 needs the name of a file.").arg(option));
    return value(option);
}

Destination Arguments::destination(const QString& option, const QStringList& inputs) const
{
    claim(option, filePath(option));
    m_hasDestinations = m_hasDestinations || isSet(option);
    return {filePath(option), inputs, {}, isSet("force")};
}

void Arguments::claim(const QString& option, const QString& path) const
{
    if (optionNames().contains("project"))
        m_claims.insert("project", projectPath());
    for (const auto& [other, taken] : m_claims.asKeyValueRange()) {
        if (other != option && !path.isEmpty() && !taken.isEmpty() && isSameFile(path, taken))
            throw usageError(QString("--%1 needs a file of its own.").arg(option));
    }
    m_claims.insert(option, path);
}

Error Arguments::usageError(const QString& message) const
{
    return {ErrorCode::Usage, message, QString("'%1 --help' lists the options.").arg(m_command)};
}

QCommandLineOption forceOption()
{
    return {"force", "Let an output replace any file, except an input of this job."};
}

QCommandLineOption projectOption()
{
    return {"project", "Add the run to a .wbproj project, creating it if need be.", "file"};
}

QCommandLineOption quietOption()
{
    return {"quiet", "Print no progress and no warnings."};
}

void dispatchSubcommand(const QStringList& arguments, const QList<Subcommand>& subcommands,
                        const QString& usage)
{
    const QString name = arguments.value(1);
    QStringList names;
    for (const Subcommand& subcommand : subcommands)
        names << subcommand.name;
    if (names.contains(name))
        subcommands[names.indexOf(name)].run(QStringList{arguments.front() + ' ' + name} + arguments.mid(2));
    else if (QStringList{"-h", "-help", "--help", "help"}.contains(name))
        printResult(usage + '\n');
    else
        throw UsageError(QString("After '%1' comes %2 or %3.")
                             .arg(arguments.front(), names.first(names.size() - 1).join(", "), names.back()),
                         usage);
}

void printVersion()
{
    printResult(QString("warpbench %1\n").arg(programVersion()));
}

} // namespace warpbench::cli
