#include "core/kernel/experiment/experiment.h"

#include "core/base/error.h"

#include <QProcess>
#include <QRegularExpression>
#include <QtEndian>

namespace warpbench::kernel {
namespace {

using Named = Experiment::Named;

/// NAME = EXPRESSION. Without a name if the text is not of that form.
Named assignmentIn(const QString& text, const QString& place)
{
    static const QRegularExpression form(R"(\A([A-Za-z_][\w:]*)\s*=(?!=)\s*(.*)\z)");
    const QRegularExpressionMatch match = form.match(text);
    return match.hasMatch() ? Named{match.captured(1), Expression(match.captured(2), place)} : Named();
}

Named requiredAssignment(const QString& word, const QString& text, const QString& place)
{
    Named named = assignmentIn(text, place);
    if (named.first.isEmpty())
        throw InputError(QString("%1: write '%2 NAME = …'.").arg(place, word));
    return named;
}

template <typename Entry>
void put(QList<Entry>& entries, const Entry& entry, QString Entry::* name)
{
    const auto earlier = std::ranges::find(entries, entry.*name, name);
    (earlier != entries.end() ? *earlier : entries.emplaceBack()) = entry;
}

/// Of eight bytes if that is the whole argument, and otherwise of four.
Value numberAt(const QList<Value>& place, const QByteArrayList& arguments)
{
    const QByteArray whole = arguments.value(place.front().toWhole());
    const QByteArray bytes = whole.mid(place.size() > 1 ? place[1].toWhole() : 0).leftJustified(8, 0);
    return Value::whole(whole.size() == 8 && place.size() == 1
                            ? static_cast<double>(qFromLittleEndian<qint64>(bytes.constData()))
                            : qFromLittleEndian<qint32>(bytes.constData()));
}

bool readLaunch(Experiment::Launch& launch, const QString& word, const QString& rest, const QString& place)
{
    using Launch = Experiment::Launch;
    static const QHash<QString, Expression Launch::*> members{{"block", &Launch::block},
                                                              {"grid", &Launch::grid},
                                                              {"threads", &Launch::threads},
                                                              {"shared", &Launch::shared}};
    if (!members.contains(word))
        return false;
    if (word == "grid" || word == "threads")
        launch.grid = launch.threads = {};
    launch.*members[word] = Expression(rest, place);
    return true;
}

void readParameter(Experiment& experiment, const Named& named, const Scope& constants)
{
    Experiment::Parameter parameter{named.first, {}};
    named.second.use(constants, [&](const Value& value) {
        parameter.values = value.toList();
        if (parameter.values.empty() || parameter.values.size() > UINT16_MAX)
            throw InputError("A parameter takes from 1 to 65,535 values.");
    });
    put(experiment.parameters, parameter, &Experiment::Parameter::name);
    experiment.values.removeIf([&](const Named& value) { return value.first == named.first; });
}

/// It fixes a parameter of its name, unless it needs other values.
void readValue(Experiment& experiment, const Named& named, const Scope& constants)
{
    const auto isConstant = [&](const QString& name) {
        return constants.contains(name) && std::ranges::count(experiment.values, name, &Named::first) == 0 &&
               std::ranges::count(experiment.parameters, name, &Experiment::Parameter::name) == 0;
    };
    if (std::ranges::count(experiment.parameters, named.first, &Experiment::Parameter::name) > 0 &&
        std::ranges::all_of(named.second.names(), isConstant))
        readParameter(experiment, named, constants);
    else
        put(experiment.values, named, &Named::first);
}

void readLine(Experiment& experiment, const LabLine& line, const Scope& constants)
{
    static const QHash<QString, Expression Experiment::*> members{{"tolerance", &Experiment::tolerance},
                                                                  {"bytes", &Experiment::bytes},
                                                                  {"operations", &Experiment::operations}};
    const auto& [text, place] = line;
    const QString word = text.section(' ', 0, 0);
    const QString rest = text.section(' ', 1).trimmed();
    if (const Named value = assignmentIn(text, place); !value.first.isEmpty())
        readValue(experiment, value, constants);
    else if (word == "kernel")
        experiment.launch.kernel = rest;
    else if (word == "reference" &&
             !readLaunch(experiment.reference, rest.section(' ', 0, 0), rest.section(' ', 1), place))
        experiment.reference.kernel = rest;
    else if (word == "tune")
        readParameter(experiment, requiredAssignment(word, rest, place), constants);
    else if (word == "where")
        experiment.conditions << Expression(rest, place);
    else if (word == "expect")
        put(experiment.expected, requiredAssignment(word, rest, place), &Named::first);
    else if (word == "check")
        experiment.outputs << QString(rest).replace(',', ' ').split(' ', Qt::SkipEmptyParts);
    else if (word == "capture")
        experiment.capture = QString(rest).remove('"');
    else if (word == "options")
        experiment.options << QProcess::splitCommand(rest);
    else if (members.contains(word))
        experiment.*members[word] = Expression(rest, place);
    else if (word != "reference" && !readLaunch(experiment.launch, word, rest, place))
        throw InputError(QString("%1: a line for the lab cannot begin with '%2'.").arg(place, word),
                         "It is NAME = VALUE, or begins with kernel, block, grid, threads, shared, "
                         "reference, expect, check, "
                         "tolerance, bytes, operations, options, capture, tune or where.");
}

} // namespace

QList<LabLine> labLinesIn(const QString& source, const QString& fileName)
{
    static const QRegularExpression comment(R"(\A\s*//+\s*lab:((?:[^#"]|"[^"]*"?)*))",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression switchedOff(
        R"(//.*(*SKIP)(*FAIL)|"(?:[^"\\\n]|\\.)*+"(*SKIP)(*FAIL)|/\*[\s\S]*?\*/)");
    static const QRegularExpression separator(R"("[^"]*"(*SKIP)(*FAIL)|;)");
    QString live = source;
    for (const QRegularExpressionMatch& match : switchedOff.globalMatch(source))
        std::replace(live.begin() + match.capturedStart(), live.begin() + match.capturedEnd(), QChar('/'),
                     QChar(' '));
    QList<LabLine> lines;
    for (int number = 1; const QString& line : live.split('\n')) {
        for (const QString& part : comment.match(line).captured(1).split(separator)) {
            if (!part.trimmed().isEmpty())
                lines << LabLine{part.trimmed().replace('\t', ' '),
                                 QString("%1, line %2").arg(fileName, QString::number(number))};
        }
        ++number;
    }
    return lines;
}

Experiment Experiment::of(const QList<LabLine>& lines, const Scope& constants)
{
    Experiment experiment;
    for (const LabLine& line : lines)
        readLine(experiment, line, constants);
    Launch& reference = experiment.reference;
    const Launch& own = experiment.launch;
    if (!reference.grid.isGiven() && !reference.threads.isGiven())
        std::tie(reference.grid, reference.threads) = std::tie(own.grid, own.threads);
    if (!reference.block.isGiven())
        reference.block = own.block;
    if (!reference.shared.isGiven())
        reference.shared = own.shared;
    return experiment;
}

Scope Experiment::scopeWith(Scope given) const
{
    QList<Named> waiting = values;
    for (qsizetype before = 0; !waiting.isEmpty() && waiting.size() != before;) {
        before = waiting.size();
        for (qsizetype index = 0; index < waiting.size();) {
            const auto isAwaited = [&](const QString& name) {
                return name != waiting[index].first && std::ranges::count(waiting, name, &Named::first) > 0;
            };
            if (std::ranges::any_of(waiting[index].second.names(), isAwaited)) {
                ++index;
                continue;
            }
            const auto [name, expression] = waiting.takeAt(index);
            Value value = expression.evaluate(given);
            if (value.kind == Value::Kind::Recipe && value.text == "captured" && !capturedArguments.isEmpty())
                given.insert(recipeKey(name), std::exchange(value, numberAt(value.items, capturedArguments)));
            given.insert(name, value);
        }
    }
    if (!waiting.isEmpty())
        throw InputError(QString("The value of %1 depends on itself.").arg(waiting.front().first));
    return given;
}

QStringList Experiment::arrayFiles() const
{
    static const QRegularExpression load(R"re(\bload\(\s*(?|"([^"]*)"|'([^']*)'))re");
    QStringList files;
    for (const auto& [name, expression] : values + expected) {
        for (const QRegularExpressionMatch& match : load.globalMatch(expression.text()))
            files << match.captured(1);
    }
    files.removeDuplicates();
    return files;
}

} // namespace warpbench::kernel
