#include "core/report/data_export.h"

#include "core/base/json.h"
#include "core/output/file_content.h"
#include "core/report/csv.h"

#include <QLocale>

#include <cmath>

namespace warpbench {
namespace {

/// Without it, Excel reads the file in the system's old code page.
constexpr const char* byteOrderMark = "\xEF\xBB\xBF";

/// Each cell is a text, a number or null.
QByteArray csvLine(const QJsonArray& cells)
{
    QByteArrayList line;
    for (const QJsonValue cell : cells) {
        if (cell.isDouble())
            line << (std::isfinite(cell.toDouble())
                         ? QByteArray::number(cell.toDouble(), 'f', QLocale::FloatingPointShortest)
                         : QByteArray());
        else
            line << QByteArray::fromStdString(csvText(cell.toString().toStdString()));
    }
    return line.join(',') + "\r\n";
}

QJsonObject toJson(const Verdict& verdict)
{
    return {{"tone", keyOf(verdict.tone)}, {"headline", verdict.headline}, {"reason", verdict.reason}};
}

QJsonArray toJson(const QList<Remark>& remarks)
{
    QJsonArray list;
    for (const Remark& remark : remarks) {
        QJsonObject json = toJson(remark.gist);
        json["id"] = remark.id;
        list << json;
    }
    return list;
}

QJsonObject toJson(const Change& change)
{
    const Measure measure = change.measure();
    const auto percent = [&](double share) {
        return change.before && change.after ? QJsonValue(100 * share) : QJsonValue();
    };
    QJsonObject json{{"group", measure.group},
                     {"name", measure.name},
                     {"unit", measure.unit},
                     {"change_percent", percent(change.estimate.share)},
                     {"low_percent", percent(change.estimate.low)},
                     {"high_percent", percent(change.estimate.high)},
                     {"verdict", change.outcomeText().toLower()},
                     {"minor", change.isMinor()}};
    for (const auto& [key, side] : {std::pair{"before", change.before}, {"after", change.after}}) {
        json[key] = side ? QJsonValue(side->value) : QJsonValue();
        json[key + QString("_count")] = orNull(side ? side->count : std::nullopt);
    }
    return json;
}

QJsonArray briefly(const QList<DigestedRun>& runs)
{
    QJsonArray list;
    for (const DigestedRun& one : runs) {
        QJsonObject json = one.run.toJson();
        json.remove("result");
        json["command"] = one.digest.command;
        list << json;
    }
    return list;
}

QByteArray csvLinesOf(const DigestedRun& one)
{
    const Digest& digest = one.digest;
    const Description& description = digest.description;
    const QByteArray start = csvLine({one.run.id, one.run.request.kind, one.run.name,
                                      one.run.started.toUTC().toString(Qt::ISODate)})
                                 .chopped(2) +
                             ',';
    QByteArray lines;
    const auto add = [&](const QJsonArray& cells) { lines += start + csvLine(cells); };
    const QJsonValue none;
    const Verdict verdict = description.verdict.value_or(Verdict());
    add({"verdict", none, verdict.headline, none, none, none, none, verdict.reason});
    for (const Measure& measure : digest.measures)
        add({"figure", measure.group, measure.name, none, measure.value, measure.unit, orNull(measure.count),
             none});
    for (const Remark& remark : digest.remarks)
        add({"finding", keyOf(remark.gist.tone), remark.id, none, none, none, none, remark.gist.headline});
    for (const Trait& trait : digest.traits)
        add({"fact", trait.group, trait.label, none, orNull(trait.number), none, none, trait.text});
    for (const Topic& topic :
         description.topics + QList{Topic{"Distribution", {}, {}, {}, {chartOf(description.histogram)}}}) {
        for (const Chart& chart : topic.charts) {
            for (const Chart::Series& series : chart.series) {
                // Bars are figures, which have their own lines.
                if (series.style == Chart::Series::Style::Limit || !chart.categories.isEmpty())
                    continue;
                for (const Chart::Point& point : series.points)
                    add({"point", topic.title, chart.title + ": " + series.name, point.x, point.y, chart.unit,
                         none, none});
            }
        }
    }
    return lines;
}

} // namespace

QByteArray toCsv(const QList<DigestedRun>& runs)
{
    QByteArray csv = byteOrderMark + QByteArray(csvHeader::report);
    for (const DigestedRun& one : runs)
        csv += csvLinesOf(one);
    return csv;
}

QByteArray toCsv(const Comparison& comparison)
{
    const QStringList columns = QString(csvHeader::comparison).trimmed().split(',');
    QByteArray csv = byteOrderMark + QByteArray(csvHeader::comparison);
    const auto add = [&](const char* type, QJsonObject json) {
        json["type"] = type;
        QJsonArray cells;
        for (const QString& column : columns)
            cells << json.value(column);
        csv += csvLine(cells);
    };
    for (const Change& change : comparison.changes)
        add("figure", toJson(change));
    for (const auto& [remarks, verdict] : {std::pair{&comparison.fixed, "fixed"},
                                           {&comparison.arisen, "new"},
                                           {&comparison.remaining, "remaining"}}) {
        for (const Remark& remark : *remarks)
            add("finding", {{"name", remark.id}, {"verdict", verdict}});
    }
    for (const auto& [group, label, before, after] : comparison.differences)
        add("fact", {{"group", group}, {"name", label}, {"before", before}, {"after", after}});
    return csv;
}

QJsonObject toJson(const QList<DigestedRun>& runs)
{
    QJsonArray list;
    for (const auto& [projectPath, run, digest] : runs) {
        QJsonArray figures;
        for (const Measure& measure : digest.measures)
            figures << QJsonObject{{"group", measure.group},
                                   {"name", measure.name},
                                   {"unit", measure.unit},
                                   {"value", measure.value},
                                   {"count", orNull(measure.count)}};
        QJsonObject json = run.toJson();
        json["verdict"] = toJson(digest.description.verdict.value_or(Verdict()));
        json["figures"] = figures;
        json["method"] = digest.method;
        json["command"] = digest.command;
        json["bulk"] = run.bulk;
        list << json;
    }
    return {{"runs", list}};
}

QJsonObject toJson(const Comparison& comparison)
{
    QJsonArray changes;
    for (const Change& change : comparison.changes)
        changes << toJson(change);
    QJsonArray differences;
    for (const auto& [group, label, before, after] : comparison.differences)
        differences << QJsonObject{{"group", group}, {"name", label}, {"before", before}, {"after", after}};
    QJsonObject verdict = toJson(comparison.verdict());
    verdict["direction"] = comparison.direction();
    return {{"verdict", verdict},
            {"before", briefly(comparison.before)},
            {"after", briefly(comparison.after)},
            {"changes", changes},
            {"differences", differences},
            {"fixed", toJson(comparison.fixed)},
            {"new", toJson(comparison.arisen)},
            {"remaining", toJson(comparison.remaining)},
            {"method", methodOf(comparison)}};
}

} // namespace warpbench
