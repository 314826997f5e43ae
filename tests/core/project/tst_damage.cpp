// Damage to a project is seen, and fails only the runs that it is in.

#include "core/base/json.h"
#include "core/project/block_codec.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QTest>

#include <random>

using namespace warpbench;
using namespace warpbench::test;

namespace {

constexpr qsizetype pageBytes = 4096;
constexpr qint64 runCount = 6;

void addRun(Project& project, unsigned number)
{
    Run run;
    run.name = QString("Run %1").arg(number);
    run.started = QDateTime::fromSecsSinceEpoch(1'700'000'000);
    run.request = {"kind", {{"setting", QString("x").repeated(1500)}}};
    run.result = {{"answer", 1000 + static_cast<int>(number)}};
    run.bulk = {{"samples", static_cast<int>(number)}};
    std::vector<std::uint32_t> values(number == 3 ? 4000 : 400);
    BlockSpool spool;
    for (unsigned block = 0; block < 3; ++block) {
        std::ranges::generate(values, std::mt19937(10 * number + block));
        spool.add("column", encodeColumn(values));
    }
    project.addRun(run, spool);
}

/// All that can be read of each run, without asking first whether it is damaged.
QMap<qint64, QByteArray> readable(const Project& project)
{
    QMap<qint64, QByteArray> runs;
    for (qint64 id = 1; id <= runCount; ++id) {
        errorFrom([&] {
            const Run run = project.run(id);
            const QByteArray all =
                compactText(run.toJson()) + compactText(run.bulk) + project.blocks(id, "column").join();
            runs[id] = all;
        });
    }
    return runs;
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        Project project = Project::openOrCreate(m_scratch.path("whole"));
        for (unsigned number = 1; number <= runCount; ++number)
            addRun(project, number);
        m_whole = readFile(project.path());
        m_runs = readable(project);
    }

    /// Half of the bits are in the heads of pages, where SQLite keeps its trees.
    void noFlippedBitChangesAResult()
    {
        std::mt19937 random(1); // NOLINT(cert-*)
        qsizetype lost = 0;
        for (int trial = 0; trial < 200; ++trial) {
            QByteArray bytes = m_whole;
            const auto page = static_cast<qsizetype>(1 + random() % (bytes.size() / pageBytes - 1));
            const qsizetype at =
                page * pageBytes + static_cast<qsizetype>(random() % (trial % 2 == 0 ? 16 : pageBytes));
            bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8);
            lost += runCount - check(bytes);
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("byte %1").arg(at)));
        }
        QVERIFY2(lost > 20 && lost < 200, qPrintable(QString::number(lost)));
    }

    void damageToTheFirstPageCostsNoRun()
    {
        QCOMPARE(check(QByteArray(m_whole).replace(0, pageBytes, QByteArray(pageBytes, '\0'))), runCount);
        constexpr qsizetype formatByte = 63; // A flip there can claim a later format.
        std::mt19937 random(2);              // NOLINT(cert-*)
        for (qsizetype trial = 0; trial < 400; ++trial) {
            QByteArray bytes = m_whole;
            const qsizetype at = trial < 125 ? trial : pageBytes - 1 - static_cast<qsizetype>(random() % 900);
            bytes[at] = static_cast<char>(bytes[at] ^ (at == formatByte ? 2 : 1 << random() % 8));
            qsizetype left = 0;
            const QString message = messageFrom([&] { left = check(bytes); });
            QVERIFY2(left == runCount && !QTest::currentTestFailed(),
                     qPrintable(QString("byte %1: %2").arg(at).arg(message)));
        }
        const QByteArray old = readFile(everyKindPath()).replace(0, 100, QByteArray(100, '\0'));
        QCOMPARE(intactAmong(Project::open(m_scratch.write("old", old)).runs()).size(), 9);
        VERIFY_CONTAINS(runProgram({"runs", m_scratch.path("old")}).err, "file is damaged");
    }

    void aLostPageOrEndLeavesTheRest()
    {
        for (qsizetype at = pageBytes; at < m_whole.size(); at += pageBytes) {
            QCOMPARE_GE(check(QByteArray(m_whole).replace(at, pageBytes, QByteArray(pageBytes, '\0'))),
                        runCount - 2);
            check(m_whole.first(at));
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("byte %1").arg(at)));
        }
        QCOMPARE_GE(check(m_whole.chopped(pageBytes)), runCount - 2);
    }

    void theCommandsListSkipAndDeleteADamagedRun()
    {
        const QString path = m_scratch.write("p.wbproj", readFile(everyKindPath()));
        Project::open(path).annotate(6, "Card 0123", std::nullopt);
        QCOMPARE(runProgram({"runs", path, "--check"}).exitCode, 0);
        m_scratch.write("p.wbproj", readFile(path).replace("Card 0123", "Card 0124"));

        const Outcome checked = runProgram({"runs", path, "--check", "--json"});
        QCOMPARE(checked.exitCode, 1);
        QCOMPARE(jsonOf(checked)["damaged"], QJsonArray{6});
        VERIFY_CONTAINS(runProgram({"runs", path}).out, "6  damaged");
        for (const char* command : {"runs", "report", "again"})
            VERIFY_CONTAINS(
                runProgram({command, path, "6", command == QString("report") ? "--json" : "--quiet"}).err,
                "is damaged in run 6");
        const Outcome reported = runProgram({"report", path, "--json", "--quiet"});
        QCOMPARE(jsonOf(reported)["runs"].toArray().size(), 8);
        VERIFY_CONTAINS(reported.err, "is damaged, and is left out");
        QCOMPARE(runProgram({"runs", path, "--copy-to", m_scratch.path("copy.wbproj")}).exitCode, 0);
        QCOMPARE(Project::open(m_scratch.path("copy.wbproj")).runs().size(), 8);
        QCOMPARE(runProgram({"runs", path, "6", "--delete"}).exitCode, 0);
        QCOMPARE(runProgram({"runs", path, "--check"}).exitCode, 0);
    }

private:
    /// Returns how many runs are left.
    qsizetype check(const QByteArray& bytes) const
    {
        const Scratch scratch;
        Project project = Project::open(scratch.write("p", bytes));
        const QMap<qint64, QByteArray> left = readable(project);
        [&] {
            for (const auto& [id, content] : left.asKeyValueRange())
                QVERIFY(content == m_runs[id]);
            const QList<Run> listed = project.runs();
            QCOMPARE(idsOf(intactAmong(listed)), left.keys());
            QVERIFY(left.size() == runCount || listed.size() > left.size());
            QVERIFY(readFile(project.path()) == bytes);

            addRun(project, 7);
            QList<Run> damaged = project.runs();
            QCOMPARE(damaged.back().name, "Run 7");
            damaged.removeIf([](const Run& run) { return !isDamaged(run); });
            project.removeRuns(idsOf(damaged));
            QVERIFY(project.isSound());
            QCOMPARE(project.runs().size(), left.size() + 1);
            for (const auto& [id, content] : left.asKeyValueRange())
                QVERIFY(readable(project).value(id) == content);
        }();
        return left.size();
    }

    Scratch m_scratch;
    QByteArray m_whole;
    QMap<qint64, QByteArray> m_runs;
};

QTEST_GUILESS_MAIN(DamageTest)
#include "tst_damage.moc"
