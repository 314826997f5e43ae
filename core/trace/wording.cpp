#include "core/trace/wording.h"

#include "core/base/demangled.h"
#include "core/base/resource_table.h"
#include "core/base/units.h"
#include "core/trace/attributes.h"

#include <QHash>
#include <QLocale>
#include <QRegularExpression>

namespace warpbench::trace {
namespace {

constexpr std::array kindKeys{"runtime_call", "driver_call", "kernel", "copy", "memset", "range"};

QString withoutParameters(const QString& function)
{
    int depth = 0;
    for (qsizetype index = function.size() - 1; index > 0 && function.endsWith(')'); --index) {
        depth += static_cast<int>(function[index] == ')') - static_cast<int>(function[index] == '(');
        if (depth == 0)
            return function.left(index);
    }
    return function;
}

/// A blank outside all brackets ends the return type.
QString withoutReturnType(const QString& function)
{
    int parentheses = 0;
    int angles = 0;
    for (qsizetype index = function.size() - 1; index > 0; --index) {
        const QChar letter = function[index];
        parentheses += static_cast<int>(letter == ')') - static_cast<int>(letter == '(');
        if (parentheses == 0)
            angles += static_cast<int>(letter == '>') - static_cast<int>(letter == '<');
        if (letter == ' ' && parentheses == 0 && angles == 0 && index + 1 < function.size())
            return function.mid(index + 1);
    }
    return function;
}

/// With its namespaces.
QString qualifiedName(const QString& kernel)
{
    const QString function = QString::fromStdString(demangled(kernel.toStdString()));
    return function.endsWith(')') ? withoutReturnType(withoutParameters(function)) : function;
}

QString shapeOf(const std::array<std::uint32_t, 3>& sizes)
{
    QString shape = QString::number(sizes[0]);
    if (sizes[1] > 1 || sizes[2] > 1)
        shape += "×" + QString::number(sizes[1]);
    return sizes[2] > 1 ? shape + "×" + QString::number(sizes[2]) : shape;
}

QStringList launchOf(const Action& kernel)
{
    QStringList parts;
    if (kernel.grid[0] > 0)
        parts << "grid " + shapeOf(kernel.grid) << "block " + shapeOf(kernel.block);
    if (kernel.registers > 0)
        parts << formatCount(kernel.registers, "register", "registers");
    if (kernel.sharedBytes > 0)
        parts << formatBytes(kernel.sharedBytes) + " shared";
    if (kernel.localBytes > 0)
        parts << formatBytes(kernel.localBytes) + " local";
    return parts;
}

} // namespace

const char* kindKey(Kind kind)
{
    return kindKeys.at(static_cast<std::size_t>(kind));
}

Kind kindWithKey(const QString& key)
{
    return static_cast<Kind>(std::find(kindKeys.begin(), kindKeys.end() - 1, key) - kindKeys.begin());
}

QString resultName(Kind kind, std::uint16_t result, std::string_view function)
{
    static const auto names = [] {
        QHash<std::pair<QString, int>, QString> table;
        for (const QStringList& row : readResourceTable("cuda_results.tsv"))
            table[{row.value(0), row.value(1).toInt()}] = row.value(2);
        return table;
    }();
    const char* api = kind == Kind::DriverCall ? "driver" : "runtime";
    const QString name = names.value({function.starts_with("nvml") ? "nvml" : api, result});
    return name.isEmpty() ? QString("error %1").arg(result) : name;
}

QString shortName(Kind kind, const QString& name)
{
    static const QRegularExpression clutter(
        R"(^void |(\b\w++|\(anonymous namespace\)|<unnamed>)::|\((unsigned )?(int|bool|long)\)(?=-?\d))");
    return (kind == Kind::Kernel ? qualifiedName(name).remove(clutter) : name).simplified();
}

QString shortName(const Trace& trace, const Event& event)
{
    return shortName(trace.actionOf(event).kind, toQString(trace.nameOf(event)));
}

QStringList distinctNames(Kind kind, const QStringList& names)
{
    QStringList shown;
    for (const QString& name : names)
        shown << shortName(kind, name);
    if (kind != Kind::Kernel)
        return shown;
    for (const bool isLastResort : {false, true}) {
        QHash<QString, int> counts;
        for (const QString& name : shown)
            ++counts[name];
        for (qsizetype index = 0; index < names.size(); ++index) {
            if (counts[shown[index]] > 1)
                shown[index] = (isLastResort ? names[index] : qualifiedName(names[index])).simplified();
        }
    }
    return shown;
}

QString outcomeOf(const Trace& trace, const Event& event)
{
    const Kind kind = trace.actionOf(event).kind;
    if (event.status == Status::Unfinished)
        return isCall(kind) ? "never returned" : "never ended";
    return event.result == 0 ? QString() : resultName(kind, event.result, trace.nameOf(event));
}

QString detailsOf(const Trace& trace, const Event& event)
{
    const Action& action = trace.actionOf(event);
    QStringList parts;
    if (action.kind == Kind::Kernel) {
        parts = launchOf(action);
        parts << collectiveIn(attributesIn(trace.texts[event.arguments]));
    } else if (action.kind == Kind::Copy || action.kind == Kind::Memset) {
        parts << formatBytes(action.bytes);
        if (event.durationNs > 0)
            parts << formatNumber(static_cast<double>(action.bytes) / static_cast<double>(event.durationNs),
                                  "GB/s");
    } else {
        const QJsonObject attributes = attributesIn(trace.texts[event.arguments]);
        return attributes.isEmpty() ? toQString(trace.texts[event.arguments]) : inputsIn(attributes);
    }
    if (action.role == Role::InGraph)
        parts << "in a graph";
    return joinedParts(parts, ", ");
}

QString laneName(const Lane& lane)
{
    if (lane.type == Lane::Type::Stream)
        return QString("GPU %1 stream %2").arg(lane.gpu).arg(lane.id);
    return QString(lane.type == Lane::Type::Calls ? "Thread %1" : "Ranges %1").arg(lane.id);
}

QString laneOwner(const Trace& trace, const Lane& lane)
{
    const Process& process = trace.processes[lane.process];
    const auto isAnotherKnown = [&](const Process& other) { return &other != &process && other.id != 0; };
    const bool isOneOfSeveral = process.id != 0 && std::ranges::any_of(trace.processes, isAnotherKnown);
    if (process.rank && std::ranges::any_of(trace.processes,
                                            [&](const Process& other) { return other.rank != process.rank; }))
        return joinedParts({QString("rank %1").arg(*process.rank), lane.threadName.simplified()}, ", ");
    return joinedParts(
        {lane.threadName.simplified(), isOneOfSeveral ? QString("process %1").arg(process.id) : ""}, ", ");
}

QString formatOffset(std::int64_t timeNs, int decimals)
{
    return QLocale(QLocale::English).toString(static_cast<double>(timeNs) / 1e6, 'f', decimals) + " ms";
}

} // namespace warpbench::trace
