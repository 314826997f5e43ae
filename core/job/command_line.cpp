#include "core/job/command_line.h"

#include "core/base/secrets.h"
#include "core/base/shell.h"

namespace warpbench {
namespace {

using Form = ValueType::Form;

/// Without their dashes.
QStringList namesIn(const QString& flags)
{
    QStringList names;
    for (const QString& flag : flags.split(' ', Qt::SkipEmptyParts))
        names << flag.sliced(flag.startsWith("--") ? 2 : 1);
    return names;
}

QString firstOf(const QString& flags)
{
    return flags.section(' ', 0, 0);
}

QList<Setting> rowsOf(const SettingTable& table, const QString& command)
{
    QList<Setting> rows = table.rows();
    rows.removeIf(
        [&](const Setting& row) { return !row.commands.isEmpty() && !row.commands.contains(command); });
    return rows;
}

/// With the usual value after its first sentence, and what it needs at the end.
QString helpOf(const Setting& row, const QJsonValue& initial)
{
    QString help = row.help;
    const QString usual = row.noValue.isEmpty() ? row.format(initial).join(' ') : row.noValue;
    if (row.type.form != Form::Switch && !usual.isEmpty())
        help.insert((help + ' ').indexOf(". "), " (" + usual.first(1).toLower() + usual.sliced(1) + ')');
    for (const Setting::Condition& condition : row.conditions)
        help += condition.complaint.isEmpty() ? "" : " It " + condition.complaint + '.';
    return help;
}

struct Given {
    QString flag;
    QJsonValue value;
};

/// By its own option, and by those of its choices.
QList<Given> givenFor(const Setting& row, const QJsonValue& initial, const QCommandLineParser& parser)
{
    const auto isSet = [&](const QString& flags) {
        return !flags.isEmpty() && parser.isSet(namesIn(flags).front());
    };
    QList<Given> all;
    for (const ValueType::Choice& choice : row.type.choices) {
        if (isSet(choice.flags))
            all << Given{firstOf(choice.flags), choice.value};
    }
    if (!isSet(row.flags))
        return all;
    const QString flag = firstOf(row.flags);
    const QStringList words = parser.values(namesIn(flag).front());
    if (row.type.form != Form::Variables && row.type.form != Form::List && !row.lastCounts &&
        words.count(words.value(0)) < words.size())
        throw UsageError(QString("%1 is given twice, and takes one value.").arg(flag));
    const QJsonValue value =
        row.type.form == Form::Switch ? !initial.toBool() : row.parse(row.lastCounts ? words.last(1) : words);
    if (all.isEmpty() || value != initial)
        all << Given{flag, value};
    return all;
}

QStringList optionsFor(const Setting& row, const QJsonValue& value)
{
    const auto choice = std::ranges::find(row.type.choices, value.toString(), &ValueType::Choice::value);
    if (row.flags.isEmpty())
        return choice == row.type.choices.end() ? QStringList() : QStringList{firstOf(choice->flags)};
    if (row.type.form == Form::Switch && row.type.name.isEmpty())
        return {firstOf(row.flags)};
    QStringList words;
    for (const QString& word : row.format(value))
        words << firstOf(row.flags) << word;
    return words;
}

bool isWritten(const Setting& row, const QJsonObject& values)
{
    return row.unmetIn(values) == nullptr && (row.isAlwaysWritten || values[row.key] != row.usual(values));
}

} // namespace

QList<QCommandLineOption> optionsOf(const SettingTable& table, const QString& command)
{
    QList<QCommandLineOption> options;
    for (const Setting& row : rowsOf(table, command)) {
        if (!row.flags.isEmpty())
            options.emplaceBack(namesIn(row.flags), helpOf(row, table.initialValue(row)), row.type.name);
        for (const ValueType::Choice& choice : row.type.choices) {
            if (!choice.flags.isEmpty())
                options.emplaceBack(namesIn(choice.flags), choice.help);
        }
    }
    return table.dialect().options ? options + table.dialect().options() : options;
}

QJsonObject settingsFrom(const SettingTable& table, const QString& command, const QCommandLineParser& parser)
{
    QJsonObject given;
    QHash<QString, QString> flags;
    QStringList words = parser.positionalArguments();
    for (const Setting& row : rowsOf(table, command)) {
        if (row.isPositional && !words.isEmpty())
            given.insert(row.key, row.parse(row.type.form == Form::List ? std::exchange(words, {})
                                                                        : QStringList{words.takeFirst()}));
        if (row.role == Setting::Role::Subcommand)
            given.insert(row.key, command.section(' ', 1));
        for (const auto& [flag, value] : givenFor(row, table.initialValue(row), parser)) {
            if (given.contains(row.key) && given.value(row.key) != value)
                throw UsageError(QString("%1 and %2 exclude each other.").arg(flags[row.key], flag));
            given.insert(row.key, value);
            flags[row.key] = flag;
        }
    }
    if (table.dialect().read)
        table.dialect().read(parser, given);

    const QJsonObject values = table.completed(given);
    for (const Setting& row : table.rows()) {
        for (const Setting::Condition& condition : row.conditions) {
            if (flags.contains(row.key) && !condition.complaint.isEmpty() && !condition.holds(values))
                throw UsageError(QString("%1 %2.").arg(flags[row.key], condition.complaint));
        }
    }
    return table.settingsOf(values);
}

QStringList argumentsOf(const SettingTable& table, const QJsonObject& settings)
{
    const QJsonObject values = table.valuesIn(settings);
    QStringList options;
    QStringList positional;
    bool needsDashes = false;
    for (const Setting& row : table.rows()) {
        if (!isWritten(row, values))
            continue;
        if (!row.isPositional) {
            options << optionsFor(row, values[row.key]);
            continue;
        }
        for (const QString& word : row.format(values[row.key])) {
            needsDashes =
                needsDashes || row.role == Setting::Role::Program || (word.startsWith('-') && word != "-");
            positional << word;
        }
    }
    const auto write = table.dialect().write;
    return (write ? write(values, options) : QStringList{table.kind()} + options) +
           QStringList(needsDashes ? 1 : 0, "--") + positional;
}

QStringList resultOptionsOf(const SettingTable& table, const QJsonObject& settings)
{
    const QJsonObject values = table.valuesIn(settings);
    QStringList options;
    for (const Setting& row : table.rows()) {
        if (row.isAboutResult && isWritten(row, values))
            options << optionsFor(row, values[row.key]);
    }
    return options;
}

QStringList maskedWords(const QStringList& words)
{
    const QJsonValue list = QJsonArray::fromStringList(words);
    return decode<QStringList>(SecretMasker(SecretMasker::Purpose::Sharing, list)(list));
}

QString commandText(const QStringList& arguments, const QString& target)
{
    QStringList words = maskedWords(arguments);
    if (!target.isEmpty()) {
        const qsizetype place =
            std::ranges::find_if(words, [](const QString& word) { return word.startsWith('-'); }) -
            words.begin();
        words = words.first(place) + QStringList{"--on", maskSecrets(target)} + words.sliced(place);
    }
    return "warpbench " + commandLine(words);
}

} // namespace warpbench
