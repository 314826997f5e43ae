#pragma once

#include "tests/support/dna_maker.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QTest>

namespace warpbench::test {

/// Records are named by their indexes.
inline QByteArray fastaOf(const QByteArrayList& records)
{
    QByteArray text;
    for (qsizetype index = 0; index < records.size(); ++index)
        text += '>' + QByteArray::number(index) + '\n' + records[index] + '\n';
    return text;
}

/// With another base at each of those offsets.
inline QByteArray withSnps(QByteArray bases, const QList<qsizetype>& offsets)
{
    for (const qsizetype offset : offsets)
        bases[offset] = "CGTA"[QByteArray("ACGT").indexOf(bases[offset])];
    return bases;
}

/// One run of `warpbench variants`, on files a.fa, b.fa and so on.
struct VariantCalls {
    Scratch scratch;
    Outcome outcome;
    QJsonObject result;
    QList<QByteArrayList> records; ///< Those of the VCF, by column.

    VariantCalls(const QByteArray& reference, const QList<QByteArrayList>& samples,
                 const QStringList& options = {})
    {
        QStringList arguments{
            "variants", "-C", "--json", "-o", scratch.path("out.vcf"), scratch.write("reference", reference)};
        for (char name = 'a'; const QByteArrayList& sample : samples)
            arguments << scratch.write(QString(QLatin1Char(name++)) + ".fa", fastaOf(sample));
        outcome = runProgram(arguments + options);
        if (outcome.exitCode != 0)
            return;
        result = jsonOf(outcome).value("result").toObject();
        for (const QByteArray& line : readFile(scratch.path("out.vcf")).split('\n')) {
            if (!line.isEmpty() && !line.startsWith('#'))
                records << line.split('\t');
        }
    }

    /// Such as "deletion 101-400 300|inversion 901-950 50". `list` is "events" or "regions".
    QString briefly(const char* list, const QString& kind = {}) const
    {
        QStringList rows;
        for (const QJsonValue row : result[list].toArray()) {
            if (row["kind"].toString().startsWith(kind))
                rows << QString("%1 %2-%3 %4")
                            .arg(row["kind"].toString())
                            .arg(row["start"].toInt())
                            .arg(row["end"].toInt())
                            .arg(row["length"].toInt());
        }
        return outcome.exitCode == 0 ? rows.join('|') : outcome.err;
    }

    /// Such as "101 1 0|300 . 1".
    QByteArray genotypes() const
    {
        QByteArrayList rows;
        for (const QByteArrayList& record : records)
            rows << record[1] + ' ' + record.sliced(9).join(' ');
        return rows.join('|');
    }
};

} // namespace warpbench::test
