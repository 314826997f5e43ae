// What a release has saved, every later one must open whole. The files in tests/data never change.

#include "core/align/result/match_store.h"
#include "core/device/survey.h"
#include "core/doctor/doctor_job.h"
#include "core/kinds/report_order.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/trace/analysis/summary.h"
#include "core/trace/trace_store.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

class ReleasedProjectsTest : public QObject {
    Q_OBJECT

private slots:
    void formatOneOpensWithEveryKindWhole()
    {
        const Project project = Project::open(everyKindPath());
        QCOMPARE(project.runs().size(), 9);
        QCOMPARE(doctor::findingsOf(project.run(1)).value(0).cause, "stub-libcuda-loaded");
        QCOMPARE(doctor::snapshotOf(project.run(1)).programs.value(0).path, "/data/heat");
        const trace::Trace trace = trace::loadTrace(project, 3);
        QCOMPARE(summarise(trace, {0, trace.durationNs}).tablesToJson().value("totals"),
                 project.run(3).bulk.value("totals"));
        QCOMPARE(project.run(3).result["kernels"].toInt(), 1200);
        QCOMPARE(align::loadMatchSet(project, project.run(5)).matches.size(), 24'400U);
        QCOMPARE(project.run(6).result["verdict"].toString(), "passed");
        QCOMPARE(device::Survey::of(project.run(7)).readings.size(),
                 project.run(7).result["readings"].toInt());
        QCOMPARE(Selection({everyKindPath(), {8}}).load().front().digest.measures.size(), 39);
        QVERIFY(project.run(9).note.startsWith("Recorded on an H100"));
        QCOMPARE(
            QCryptographicHash::hash(readFile(everyKindPath()), QCryptographicHash::Sha256).toHex().left(16),
            "ee71a13bc540e121");
    }

    /// Commit 33c6822 wrote the project, the trace, and with `runs --json` what the project holds.
    void formatOneIsWholeBeforeAndAfterItsFirstChange()
    {
        const Scratch scratch;
        const QByteArray released = readFile(dataPath("version-1-33c6822.wbproj"));
        const QString path = scratch.write("p.wbproj", released);
        const QJsonArray listed =
            QJsonDocument::fromJson(readFile(dataPath("version-1-33c6822.json")))["runs"].toArray();
        QCOMPARE(listed.size(), 5);
        const auto contentOf = [&] {
            const Project project = Project::open(path);
            QJsonArray runs;
            for (const Run& run : project.runs(Project::Check::Whole).first(5))
                runs << run.toJson();
            return std::tuple(runs, project.blocks(2, "match.length"), project.blocks(4, "text"),
                              project.run(5).bulk);
        };
        const auto before = contentOf();
        QCOMPARE(get<0>(before), listed);
        QVERIFY(!get<1>(before).isEmpty() && !get<2>(before).isEmpty() && !get<3>(before).isEmpty());
        QVERIFY(!Project::openOrCreate(path).hasChecksums());
        QVERIFY(readFile(path) == released);

        QCOMPARE(Project::open(path).addRun(Project::open(path).run(1), BlockSpool()), 7);
        QVERIFY(Project::open(path).hasChecksums());
        QVERIFY(contentOf() == before);
        QCOMPARE(scratch.fileNames(), QStringList{"p.wbproj"});
    }

    void aTraceOfFormatOneOpensAndStaysAsItIs()
    {
        const Scratch scratch;
        const QByteArray released = readFile(dataPath("version-1-33c6822.wbtrace"));
        const Project project = Project::open(scratch.write("t.wbtrace", released));
        const trace::Trace trace = trace::loadTrace(project, 1);
        QVERIFY(!trace.events.empty());
        QCOMPARE(summarise(trace, {0, trace.durationNs}).tablesToJson().value("totals"),
                 project.run(1).bulk.value("totals"));
        QVERIFY(project.isFreshRecording());
        QVERIFY(readFile(project.path()) == released);
    }

    void everyRunOfEveryReleaseCanBeReportedOn()
    {
        const QFileInfoList files = QFileInfo(everyKindPath()).dir().entryInfoList({"version-*.wbproj"});
        QVERIFY(files.size() >= 4);
        for (const QFileInfo& file : files) {
            const Selection all{file.filePath(), idsOf(Project::open(file.filePath()).runs())};
            Anonymiser anonymiser;
            for (Anonymiser* const used : std::array<Anonymiser*, 2>{nullptr, &anonymiser}) {
                for (const DigestedRun& one : all.load(used))
                    QVERIFY2(!one.digest.description.verdict.value_or(Verdict()).headline.isEmpty(),
                             qPrintable(one.run.name));
            }
        }
    }
};

QTEST_GUILESS_MAIN(ReleasedProjectsTest)
#include "tst_released_projects.moc"
