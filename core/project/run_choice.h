#pragma once

// Ways to pick runs out of a project's list.

#include "core/job/run.h"

#include <QRegularExpression>

namespace warpbench {

QList<qint64> idsOf(const QList<Run>& runs);

/// Those that are not damaged.
QList<Run> intactAmong(QList<Run> runs);

/// Finds the runs that have every word in their name, note, kind, date, machine, settings or inputs. A short
/// number counts only in what the user wrote. "run 3" means that run alone, and "3" finds it too.
class RunSearch {
public:
    enum class LastWord : std::uint8_t {
        Whole,
        Unfinished, ///< It is still being typed.
    };

    explicit RunSearch(const QString& words, LastWord lastWord = LastWord::Whole);

    bool finds(const Run& run) const;

private:
    QList<qint64> m_ids;
    qint64 m_loneNumber = 0;
    QList<QRegularExpression> m_words;
    QList<QRegularExpression> m_shortNumbers;
};

/// Reads such choices as 7, 2-5, first, last and previous, with commas between them. `previous` is the newest
/// run that is of the last one's kind and before it. Throws for anything else, and for what chooses no run.
QList<qint64> chosenIds(const QList<Run>& runs, const QString& choice, const QString& projectName);

} // namespace warpbench
