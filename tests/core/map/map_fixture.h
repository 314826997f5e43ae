#pragma once

#include "tests/support/dna_maker.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QTest>

namespace warpbench::test {

/// Of PAF or SAM.
struct Row {
    QList<QByteArray> columns;

    qsizetype number(int column) const { return columns[column].toLongLong(); }

    QByteArray tag(const char* name) const
    {
        const auto found = std::ranges::find_if(
            columns, [&](const QByteArray& one) { return one.startsWith(name + QByteArray(":")); });
        return found == columns.end() ? QByteArray() : found->sliced(5);
    }

    /// Such as "0-500 + 100-600 60 P 500=".
    QByteArray brief() const
    {
        return QList{columns[2] + '-' + columns[3],
                     columns[4],
                     columns[7] + '-' + columns[8],
                     columns[11],
                     tag("tp"),
                     tag("cg")}
            .join(' ');
    }
};

inline QList<Row> rowsOf(const QByteArray& text)
{
    QList<Row> rows;
    for (const QByteArray& line : text.split('\n')) {
        if (!line.isEmpty() && !line.startsWith('@'))
            rows << Row{line.split('\t')};
    }
    return rows;
}

/// Runs `warpbench map` on the CPU.
class MapFixture : public QObject {
protected:
    /// Records are named by their indexes.
    Outcome run(const QList<QByteArray>& references, const QList<QByteArray>& queries,
                const QStringList& options) const
    {
        const auto fileOf = [this](const char* name, const QList<QByteArray>& records) {
            QByteArray text;
            for (qsizetype index = 0; index < records.size(); ++index)
                text += '>' + QByteArray::number(index) + '\n' + records[index] + '\n';
            return m_scratch.write(name, text);
        };
        return runProgram(
            QStringList{"map", "--device", "cpu", fileOf("r.fa", references), fileOf("q.fa", queries)} +
            options);
    }

    QList<Row> map(const QList<QByteArray>& references, const QList<QByteArray>& queries,
                   const QStringList& options = {}) const
    {
        const Outcome outcome = run(references, queries, options);
        [&] { QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.err)); }();
        return rowsOf(outcome.out);
    }

    static QByteArray briefly(const QList<Row>& rows)
    {
        QList<QByteArray> briefs;
        std::ranges::transform(rows, std::back_inserter(briefs), &Row::brief);
        return briefs.join('|');
    }

    /// Its bases around the cases' edges are fixed, so that each case has one right answer.
    static QByteArray makeGenome()
    {
        QByteArray genome = DnaMaker(0).bases(30'000);
        for (const auto& [at, bases] : {std::pair{4999, "AA"},
                                        {5059, "AA"},
                                        {9999, "GCC"},
                                        {10'599, "AA"},
                                        {18'998, "AAG"},
                                        {24'999, "CAAAAAAAAG"}})
            genome.replace(at, static_cast<qsizetype>(qstrlen(bases)), bases);
        return genome;
    }

    Scratch m_scratch;
    QByteArray m_genome = makeGenome();
};

} // namespace warpbench::test
