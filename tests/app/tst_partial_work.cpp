// What was read or searched only in part is never given as the whole.

#include "core/input/byte_source.h"
#include "core/project/project.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

#include <QFile>
#include <QJsonArray>
#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::test;

namespace {

QByteArray randomBases(qsizetype count, unsigned seed)
{
    QByteArray bases(count, 'A');
    std::ranges::generate(bases, [random = std::mt19937(seed)]() mutable { return "ACGT"[random() % 4]; });
    return bases;
}

QByteArray reverseComplement(QByteArray bases)
{
    std::ranges::reverse(bases);
    for (char& base : bases)
        base = "TGCA"[QByteArrayView("ACGT").indexOf(base)];
    return bases;
}

QByteArray kernels(int count)
{
    QByteArray events = R"({"traceEvents":[)";
    for (int index = 0; index < count; ++index)
        events +=
            R"({"ph":"X","cat":"kernel","name":"k","dur":5,"ts":)" + QByteArray::number(10 * index) + "},";
    return events.chopped(1) + "]}";
}

} // namespace

class PartialWorkTest : public QObject {
    Q_OBJECT

private slots:
    void bgzfThatIsCutBetweenBlocksIsRefused()
    {
        const QByteArray end = bgzfBlock({});
        const QString reference = m_scratch.write("r.fa", ">r\n" + randomBases(100, 1));
        for (const auto& [words, content] :
             {std::pair{QStringList{"align", "-C", reference}, readFile(reference)},
              {{"trace", "summary"}, kernels(3)}}) {
            const QByteArray blocks = bgzfBlock(content.first(20)) + bgzfBlock(content.sliced(20));
            const auto errorsFor = [&, command = words](const QByteArray& bytes) {
                return runProgram(command + QStringList{m_scratch.write("in.gz", bytes)}).err;
            };
            QVERIFY(!errorsFor(blocks + end).contains("cut off"));
            QVERIFY(!errorsFor(gzipped(content.first(20)) + gzipped(content.sliced(20))).contains("cut off"));
            VERIFY_CONTAINS(errorsFor(blocks), "cut off");
            VERIFY_CONTAINS(errorsFor(end + blocks), "cut off");
            VERIFY_CONTAINS(errorsFor(blocks + QByteArray(100, '\0') + end), "damaged");
        }
    }

    void aFileThatChangesWhileItIsReadIsRefused()
    {
        for (const qint64 size : {1 << 20, 5 << 20}) {
            const QString path = m_scratch.write("changing", QByteArray(4 << 20, 'A'));
            std::vector<char> bytes(1 << 16);
            ByteSource source(path, {});
            source.read(bytes);
            QVERIFY(QFile::resize(path, size));
            VERIFY_CONTAINS(messageFrom([&] {
                                while (source.read(bytes) > 0) {
                                }
                            }),
                            "changed while it was being read");
        }
    }

    void aCutTraceNeedsAWholeEvent()
    {
        const QByteArray unended =
            R"([{"ph":"M","name":"process_name","pid":1},{"ph":"B","name":"a","ts":1},)";
        for (const QByteArray& start : {R"({"traceEvents":)" + QByteArray(1'000'000, '['), QByteArray("["),
                                        kernels(1).first(40), unended})
            QCOMPARE(runProgram({"trace", "summary", m_scratch.write("t.json", start)}).exitCode, 1);
    }

    void aCutTraceIsNeverFaster()
    {
        const QString whole = m_scratch.path("whole.wbtrace");
        const QString cut = m_scratch.path("cut.wbtrace");
        const QString exported = m_scratch.path("exported.json");
        runProgram({"trace", "export", m_scratch.write("t.json", kernels(100)), "-o", whole});
        runProgram({"trace", "export", m_scratch.write("t.json", kernels(100).first(2000)), "-o", exported});
        runProgram({"trace", "export", exported, "-o", cut});
        VERIFY_CONTAINS(runProgram({"trace", "summary", cut}).out, "Only a part of the trace");
        QCOMPARE(jsonOf(runProgram({"compare", whole, cut, "--json"})).value("verdict")["headline"],
                 "Cannot tell");
        VERIFY_CONTAINS(runProgram({"compare", whole, cut, "--fail-if-slower", "5"}).err, "cannot judge");
    }

    void theStrandThatWasNotSearched_data()
    {
        QTest::addColumn<int>("percent");
        QTest::addColumn<int>("recordBases");
        QTest::newRow("none") << 0 << 200'000;
        QTest::newRow("an inversion") << 30 << 200'000;
        QTest::newRow("all") << 100 << 200'000;
        QTest::newRow("reads") << 50 << 100;
    }

    void theStrandThatWasNotSearched()
    {
        QFETCH(int, percent);
        QFETCH(int, recordBases);
        const QByteArray bases = randomBases(200'000, 2);
        const qsizetype turned = bases.size() * percent / 100;
        const QByteArray mixed = reverseComplement(bases.first(turned)) + bases.sliced(turned);
        QByteArray records;
        for (qsizetype at = 0; at < mixed.size(); at += recordBases)
            records += ">q\n" + mixed.mid(at, recordBases) + '\n';
        const QString project = m_scratch.path("p.wbproj");
        const QStringList job{"align", "-C", m_scratch.write("r.fa", ">r\n" + bases),
                              m_scratch.write("q.fa", records)};

        const Outcome outcome = runProgram(job + QStringList{"--project", project});
        QCOMPARE(outcome.err.contains("Add -b"), percent > 0);
        QCOMPARE(runProgram(job).err.contains("Add -b"), percent > 0);
        const double share = Project::open(project).runs().back().result["other_strand_share"].toDouble();
        QCOMPARE_LE(std::abs(100 * share - percent), 2);
        const QString report = runProgram({"report", project, "last", "--format", "md"}).out;
        VERIFY_CONTAINS(report, "Only the forward strand was searched");
        QCOMPARE(report.contains("Add -b"), percent > 0);
        QVERIFY(!report.contains("opposite strand") && !report.contains("Reverse matches"));
        QVERIFY(!runProgram(job + QStringList{"-b", "--summary"}).out.contains("was searched"));
    }

    /// Each strain has its own SNPs, though all lie on the same part of the reference.
    void severalGenomesDoNotHideOneAnother()
    {
        const QByteArray bases = randomBases(20'000, 3);
        QStringList job{"align", "--gapped", "-C", "--json", m_scratch.write("r.fa", ">r\n" + bases)};
        for (qsizetype strain = 1; strain <= 3; ++strain) {
            QByteArray changed = bases;
            for (qsizetype snp = 1; snp <= strain; ++snp)
                changed[1000 * snp + strain] = changed[1000 * snp + strain] == 'A' ? 'C' : 'A';
            job << m_scratch.write(QString("s%1.fa").arg(strain), ">s\n" + changed);
        }
        QCOMPARE(jsonOf(runProgram(job)).value("result")["one_to_one"]["snps"], 6);
    }

private:
    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(PartialWorkTest)
#include "tst_partial_work.moc"
