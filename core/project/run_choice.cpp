#include "core/project/run_choice.h"

#include "core/base/error.h"
#include "core/base/units.h"

#include <QRegularExpression>

namespace warpbench {
namespace {

QList<Run> chosenBy(const QString& word, QList<Run> runs)
{
    static const QRegularExpression range(R"(\A(\d+)(?:[-–](\d+))?\z)");
    if (const QRegularExpressionMatch match = range.match(word); match.hasMatch()) {
        const qint64 first = match.captured(1).toLongLong();
        const qint64 last = match.captured(match.lastCapturedIndex()).toLongLong();
        runs.removeIf([&](const Run& run) { return run.id < first || run.id > last; });
        return runs;
    }
    if (!QStringList{"first", "last", "previous"}.contains(word))
        throw Error(ErrorCode::Usage, QString("'%1' does not choose a run.").arg(word),
                    "Give its number, a range such as 2-5, or first, last or previous.");
    if (word == "previous" && !runs.isEmpty()) {
        const QString kind = runs.takeLast().request.kind;
        runs.removeIf([&](const Run& run) { return run.request.kind != kind; });
    }
    return runs.mid(word == "first" ? 0 : std::max<qsizetype>(0, runs.size() - 1), 1);
}

} // namespace

QList<qint64> idsOf(const QList<Run>& runs)
{
    QList<qint64> ids;
    for (const Run& run : runs)
        ids << run.id;
    return ids;
}

bool mentions(const Run& run, const QString& search)
{
    QStringList texts{"Run " + QString::number(run.id), run.name, run.note, run.request.kind,
                      formatMoment(run.started)};
    for (const QJsonObject& values : {run.environment, run.request.settings}) {
        for (const QJsonValue value : values)
            texts << value.toVariant().toStringList();
    }
    for (const InputFile& input : run.inputs)
        texts << input.path;
    return std::ranges::all_of(search.simplified().split(' '), [&](const QString& word) {
        return std::ranges::any_of(
            texts, [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); });
    });
}

QList<qint64> chosenIds(const QList<Run>& runs, const QString& choice, const QString& projectName)
{
    QList<qint64> ids;
    for (const QString& word : choice.toLower().remove(' ').split(',')) {
        const QList<Run> chosen = chosenBy(word, runs);
        if (chosen.isEmpty())
            throw Error(ErrorCode::BadInput,
                        QString(word.front().isDigit() ? "%1 has no run %2." : "%1 has no %2 run.")
                            .arg(projectName, word));
        for (const Run& run : chosen) {
            if (!ids.contains(run.id))
                ids << run.id;
        }
    }
    return ids;
}

} // namespace warpbench
