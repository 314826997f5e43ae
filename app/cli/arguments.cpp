#include "app/cli/arguments.h"

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/units.h"
#include "core/base/version.h"

namespace warpbench::cli {

Arguments::Arguments(const QStringList& arguments, const QString& synopsis, const QString& description,
                     const QList<QCommandLineOption>& options,
                     OptionsAfterPositionalArgumentsMode laterOptions)
    : m_command("warpbench " + arguments.front())
{
    setSingleDashWordOptionMode(ParseAsLongOptions);
    setOptionsAfterPositionalArgumentsMode(laterOptions);
    setApplicationDescription(description);
    addOptions(options);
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
}

int Arguments::wholeNumber(const QString& option, int fallback, int least) const
{
    if (!isSet(option))
        return fallback;
    bool isNumber = false;
    const int number = value(option).toInt(&isNumber);
    if (!isNumber || number < least)
        throw usageError(
            QString("%1 takes a whole number from %2 up, not '%3'.")
                .arg((option.size() > 1 ? "--" : "-") + option, QString::number(least), value(option)));
    return number;
}

double Arguments::seconds(const QString& option, double fallback) const
{
    if (!isSet(option))
        return fallback;
    const double seconds = parseSeconds(value(option)).value_or(0);
    if (seconds <= 0)
        throw usageError(
            QString("--%1 takes a time such as 30s, 5m or 1h, not '%2'.").arg(option, value(option)));
    return seconds;
}

QString Arguments::filePath(const QString& option) const
{
    if (isSet(option) && value(option).isEmpty())
        throw usageError(QString("--%1 needs the name of a file.").arg(option));
    return value(option);
}

Error Arguments::usageError(const QString& message) const
{
    return {ErrorCode::Usage, message, QString("'%1 --help' lists the options.").arg(m_command)};
}

QCommandLineOption projectOption()
{
    return {"project", "Add the run to a .wbproj project, creating it if need be.", "file"};
}

QCommandLineOption quietOption()
{
    return {"quiet", "Print no progress and no warnings."};
}

QCommandLineOption traceOption()
{
    return {"trace", "Also record the job's CUDA calls and phases, in this file.", "file"};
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
        throw Error(ErrorCode::Usage,
                    QString("After '%1' comes %2 or %3.")
                        .arg(arguments.front(), names.first(names.size() - 1).join(", "), names.back()),
                    usage);
}

void printVersion()
{
    printResult(QString("warpbench %1\n").arg(programVersion()));
}

} // namespace warpbench::cli
