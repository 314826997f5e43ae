#include "core/project/run_choice.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/project/project.h"

namespace warpbench {
namespace {

QList<Run> chosenBy(const QString& word, QList<Run> runs)
{
    // Not "1 2", which could be 12, nor the 001 of "1,001".
    static const QRegularExpression range(R"(\A([1-9]\d{0,17}|0)(?: ?[-–] ?([1-9]\d{0,17}))?\z)");
    if (const QRegularExpressionMatch match = range.match(word); match.hasMatch()) {
        const qint64 first = match.captured(1).toLongLong();
        const qint64 last = match.captured(match.lastCapturedIndex()).toLongLong();
        if (last < first)
            throw UsageError(QString("The range '%1' runs backwards.").arg(word));
        runs.removeIf([&](const Run& run) { return run.id < first || run.id > last; });
        return runs;
    }
    if (!QStringList{"first", "last", "previous"}.contains(word))
        throw UsageError(
            QString("'%1' does not choose a run.").arg(word),
            "Give its number, a range such as 2-5, or first, last or previous, with commas between.");
    if (word == "previous" && !runs.isEmpty()) {
        const Run last = runs.takeLast();
        runs.removeIf(
            [&](const Run& run) { return run.request.kind != last.request.kind && !isDamaged(run); });
        if (isDamaged(last) || (!runs.isEmpty() && isDamaged(runs.back())))
            throw InputError("A damaged run leaves it open which is the previous one.",
                             "Give the run's number.");
    }
    return runs.mid(word == "first" ? 0 : std::max<qsizetype>(0, runs.size() - 1), 1);
}

/// Such as 2, 12 or 0.1. Every run has some of those in its date and its versions.
bool isShortNumber(const QString& word)
{
    static const QRegularExpression pattern(R"(\A\d\d?(\D|\z))");
    return word.contains(pattern);
}

/// A short number stands alone, and is no part of 0.1.0 or 10:01. A longer one, such as 580, may begin a
/// version or a date.
QRegularExpression patternOf(const QString& word, bool isWhole)
{
    const bool isSign = std::ranges::none_of(word, [](QChar letter) { return letter.isLetterOrNumber(); });
    QString pattern = QRegularExpression::escape(word);
    if (isSign)
        pattern = R"((?<!\S))" + pattern + R"((?!\S))";
    if (word.front().isLetterOrNumber())
        pattern.prepend(word.front().isDigit() ? R"((?<![\pL\pN]|\d[.:-]))" : R"((?<![\pL\pN]))");
    if (isWhole && word.back().isLetterOrNumber())
        pattern +=
            word.back().isDigit() && isShortNumber(word) ? R"((?![\pL\pN]|[.:-]\d))" : R"((?![\pL\pN]))";
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace

QList<qint64> idsOf(const QList<Run>& runs)
{
    QList<qint64> ids;
    for (const Run& run : runs)
        ids << run.id;
    return ids;
}

QList<Run> intactAmong(QList<Run> runs)
{
    runs.removeIf(isDamaged);
    return runs;
}

RunSearch::RunSearch(const QString& words, LastWord lastWord)
{
    for (QStringList rest = words.simplified().split(' ', Qt::SkipEmptyParts); !rest.isEmpty();) {
        const QString word = rest.takeFirst();
        if (word.compare("run", Qt::CaseInsensitive) == 0 && rest.value(0).toLongLong() > 0)
            m_ids << rest.takeFirst().toLongLong();
        else
            (isShortNumber(word) ? m_shortNumbers : m_words)
                << patternOf(word, lastWord == LastWord::Whole || !rest.isEmpty() || words.back().isSpace());
    }
    m_loneNumber = words.trimmed().toLongLong();
}

bool RunSearch::finds(const Run& run) const
{
    if (m_ids.count(run.id) != m_ids.size())
        return false;
    QStringList typed{run.name, run.note};
    for (const QJsonValue value : run.request.settings)
        typed << (value.isArray() ? value.toVariant().toStringList() : QStringList());
    QStringList texts = typed + QStringList{run.request.kind, formatMoment(run.started)};
    for (const QJsonObject& values : {run.environment, run.request.settings}) {
        for (const QJsonValue value : values)
            texts << value.toVariant().toStringList();
    }
    for (const InputFile& input : run.inputs)
        texts << input.path;
    const auto hasAll = [](const QString& text, const QList<QRegularExpression>& words) {
        return std::ranges::all_of(words,
                                   [&](const QRegularExpression& word) { return text.contains(word); });
    };
    return (m_loneNumber > 0 && run.id == m_loneNumber) ||
           (hasAll(texts.join('\n'), m_words) && hasAll(typed.join('\n'), m_shortNumbers));
}

QList<qint64> chosenIds(const QList<Run>& runs, const QString& choice, const QString& projectName)
{
    QList<qint64> ids;
    for (const QString& part : choice.toLower().split(',')) {
        const QString word = part.trimmed();
        const QList<Run> chosen = chosenBy(word, runs);
        if (chosen.isEmpty())
            throw InputError(QString(word.front().isDigit() ? "%1 has no run %2." : "%1 has no %2 run.")
                                 .arg(projectName, word));
        for (const Run& run : chosen) {
            if (!ids.contains(run.id))
                ids << run.id;
        }
    }
    return ids;
}

} // namespace warpbench
