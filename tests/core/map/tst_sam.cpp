// SAM and BAM, as the input of map and as its output.

#include "tests/core/map/map_fixture.h"

#include <QTest>
#include <QtEndian>

using namespace warpbench;
using namespace warpbench::test;

namespace {

QByteArray wordOf(qsizetype number)
{
    QByteArray bytes(4, '\0');
    qToLittleEndian(static_cast<quint32>(number), bytes.data());
    return bytes;
}

/// Not compressed, and with one read of an even length. Its name is its bases' count.
QByteArray bamOf(const QByteArray& header, const QByteArray& bases, const QByteArray& tags, int flags = 4)
{
    const QByteArray name = QByteArray::number(bases.size()) + '\0';
    const auto codeOf = [&](qsizetype at) { return 1 << QByteArray("ACGT").indexOf(bases[at]); };
    QByteArray record = wordOf(-1) + wordOf(-1) + wordOf(name.size()) + wordOf(flags << 16) +
                        wordOf(bases.size()) + wordOf(-1) + wordOf(-1) + wordOf(0) + name;
    for (qsizetype at = 0; at < bases.size(); at += 2)
        record += static_cast<char>(codeOf(at) << 4 | codeOf(at + 1));
    record += QByteArray(bases.size(), 30) + tags;
    return "BAM\1" + wordOf(header.size()) + header + wordOf(0) + wordOf(record.size()) + record;
}

QByteArray textTag(const char* name, const QByteArray& text)
{
    return name + ('Z' + text) + '\0';
}

} // namespace

class SamTest : public MapFixture {
    Q_OBJECT

private slots:
    void samHoldsQualitiesPartsAndUnmappedReads()
    {
        const QByteArray read =
            reverseComplementOf(m_genome.sliced(10'000, 600)) + m_genome.sliced(25'000, 400);
        const QByteArray qualities = DnaMaker(1).bases(1000, "#5?I");
        const Outcome outcome = runProgram(
            {"map", "-ax", "map-hifi", "-R", R"(@RG\tID:a b\tSM:s)",
             m_scratch.write("r.fa", ">chr\n" + m_genome),
             m_scratch.write("q.fq", "@lost\nACGT\n+\nI#I5\n@split\n" + read + "\n+\n" + qualities)});
        VERIFY_CONTAINS(
            outcome.out,
            "\tCL:warpbench map --preset map-hifi -N 5\n@SQ\tSN:chr\tLN:30000\n@RG\tID:a b\tSM:s\n"
            "lost\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\tI#I5\tRG:Z:a b\n");
        const QList<Row> rows = rowsOf(outcome.out);
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[1].columns.first(6).join(' '), "split 16 chr 10001 60 400S600=");
        QCOMPARE(rows[1].columns[9], reverseComplementOf(read));
        QVERIFY(std::equal(qualities.rbegin(), qualities.rend(), rows[1].columns[10].begin()));
        QCOMPARE(rows[1].tag("SA"), "chr,25001,+,600S400M,60,0;");
        QCOMPARE(rows[2].columns.first(6).join(' '), "split 2048 chr 25001 60 600H400=");
        QCOMPARE(rows[2].columns[10], qualities.last(400));
        QCOMPARE(rows[2].tag("SA"), "chr,10001,-,400S600M,60,0;");
    }

    void bamIsIndexedAndGivesItsReadsBack()
    {
        const QList<QByteArray> reads{m_genome.sliced(9000, 900), "ACGTT",
                                      reverseComplementOf(m_genome.first(700))};
        const QString bam = m_scratch.path("out.bam");
        for (int turn = 0; turn < 2; ++turn)
            QCOMPARE(run({m_genome}, reads, {"-o", bam}).exitCode, 0);
        QVERIFY(readFile(bam + ".bai").startsWith("BAI\1"));
        QVERIFY(m_scratch.fileNames().filter("warpbench").isEmpty());
        QCOMPARE(briefly(rowsOf(runProgram({"map", m_scratch.path("r.fa"), bam}).out)),
                 "0-700 - 0-700 60 P 700=|0-900 + 9000-9900 60 P 900=");

        m_scratch.write("out.bam.bai", "my notes");
        VERIFY_CONTAINS(run({m_genome}, reads, {"-o", bam}).err, "would destroy it");
        VERIFY_CONTAINS(run({m_genome}, reads, {"-o", m_scratch.path("x.delta")}).err, "align --gapped");
    }

    void readsFromBamKeepTheirOwnTags()
    {
        const QByteArray read =
            reverseComplementOf(m_genome.sliced(10'000, 600)) + m_genome.sliced(25'000, 400);
        const QByteArray qualities = DnaMaker(1).bases(1000, "#5?I");
        const QByteArray reversed = QByteArray::fromStdString({qualities.rbegin(), qualities.rend()});
        const QByteArray modifications = textTag("MM", "C+m,1,0;") + "MLBC" + wordOf(2) + "\xc8\x07" + "MNi";
        const QByteArray others =
            "NMC\x09" + textTag("MD", "5") + "tsA+tss\xfe\xff" + "rqf" + wordOf(0x3f000000);
        const auto tagsOf = [this](const QByteArray& bam, const QStringList& options = {}) {
            QList<QByteArray> tags;
            for (const Row& row :
                 rowsOf(runProgram(QStringList{"map", "-a", m_scratch.write("r.fa", ">chr\n" + m_genome),
                                               m_scratch.write("q.bam", bam)} +
                                   options)
                            .out)) {
                QList<QByteArray> own = row.columns.mid(row.columns[1] == "4" ? 11 : 15);
                own.removeIf([](const QByteArray& tag) { return tag.startsWith("SA:"); });
                tags << own.join(' ');
            }
            return tags.join('|');
        };
        const QByteArray always = "ts:i:-2 rq:f:0.5";
        const QByteArray whole = always + " MM:Z:C+m,1,0; ML:B:C,200,7 MN:i:1000 OQ:Z:";
        const QByteArray tags = others + modifications + wordOf(1000);
        const QByteArray bam = bamOf({}, read, tags + textTag("OQ", qualities));
        QCOMPARE(tagsOf(bam), whole + reversed + '|' + always);
        QCOMPARE(tagsOf(bam, {"-Y"}), whole + reversed + '|' + whole + qualities);
        QCOMPARE(tagsOf(bamOf({}, reverseComplementOf(read), tags + textTag("OQ", reversed), 16)),
                 tagsOf(bam));
        QCOMPARE(tagsOf(bamOf({}, "ACGT", tags)), always); // It was trimmed after they were called.
        VERIFY_CONTAINS(runProgram({"map", "-a", m_scratch.path("r.fa"),
                                    m_scratch.write("q.bam", bamOf({}, read, "MMZC+m"))})
                            .err,
                        "damaged");
    }

    void theReadGroupsOfSeveralFilesStayApart()
    {
        const auto bam = [](const QByteArray& sample, const QByteArray& bases) {
            return bamOf("@RG\tID:g\tSM:" + sample + '\n', bases, textTag("RG", "g"));
        };
        const QStringList command{"map",
                                  "-a",
                                  m_scratch.write("r.fa", ">chr\n" + m_genome),
                                  m_scratch.write("a.bam", bam("a", "AC")),
                                  m_scratch.write("b.bam", bam("b", "ACGT")),
                                  m_scratch.write("c.bam", bam("a", "ACGTAC"))};
        const auto groupsOf = [](const Outcome& outcome) {
            QList<QByteArray> groups = outcome.out.split('\n');
            groups.removeIf([](const QByteArray& line) { return !line.startsWith("@RG"); });
            for (const Row& row : rowsOf(outcome.out))
                groups << row.columns.mid(11).join(' ');
            return groups.join('|');
        };
        const QByteArray groups = "@RG\tID:g\tSM:a|@RG\tID:g-2\tSM:b|RG:Z:g|RG:Z:g-2|RG:Z:g";
        QCOMPARE(groupsOf(runProgram(command)), groups);
        QCOMPARE(groupsOf(runProgram(command + QStringList{"-R", R"(@RG\tID:n)"})),
                 "@RG\tID:n|RG:Z:n|RG:Z:n|RG:Z:n");
        const Outcome piped = runProgram(command + QStringList{"-"}, bam("d", "ACGTACGT"));
        QCOMPARE(groupsOf(piped), groups + '|');
        VERIFY_CONTAINS(piped.err, "is left out");
    }
};

QTEST_GUILESS_MAIN(SamTest)
#include "tst_sam.moc"
