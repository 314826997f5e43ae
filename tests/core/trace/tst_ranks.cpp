#include "core/report/anonymiser.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "core/trace/structure/structure.h"
#include "tests/core/trace/small_traces.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

class RanksTest : public QObject {
    Q_OBJECT

private slots:
    void ranksShareATimelineAndTheStragglerIsNamed()
    {
        const Run run = runFrom({pathOf("11_rank1"), pathOf("11_rank0")});
        const Breakdown breakdown = breakdownIn(run);
        QCOMPARE(run.result["busy_gpus"], 2);
        QCOMPARE(breakdown.straggler, 1);
        QCOMPARE(run.result["advice"][0]["id"], "straggler");
        QCOMPARE(breakdown.ranks[0].waitNs, 400'000);
        QCOMPARE(breakdown.ranks[1].computeNs, 500'000);

        const QString copy = m_scratch.path("ranks.json");
        exportTrace(importJob({pathOf("11_rank0"), pathOf("11_rank1")}, {}).trace, allTime,
                    ExportFormat::ChromeJson, {copy}, {});
        QCOMPARE(runFrom({copy}).bulk["ranks"], run.bulk["ranks"]);
        VERIFY_CONTAINS(messageFrom([] { runFrom({pathOf("11_rank1"), pathOf("11_rank1")}); }),
                        "both of rank 1");
        VERIFY_CONTAINS(messageFrom([] { runFrom({pathOf("06_xla_gpu"), pathOf("01_after")}); }),
                        "ends before");
    }

    void aRankWhoseProfilerStartedLateIsNoStraggler()
    {
        // Rank 1 reaches the collective 3 ms after rank 0.
        const auto runWith = [this](int lateUs) {
            QStringList paths;
            for (const int rank : {0, 1}) {
                const int startUs = 1000 + (rank * lateUs);
                const int arrivalUs = 2000 + (rank * 3000);
                paths << fileOf(rank, 2,
                                {eventOf("user_annotation", "ProfilerStep#1", startUs, 6000 - startUs),
                                 eventOf("kernel", "fill", startUs, arrivalUs - startUs),
                                 eventOf("kernel", "ncclDevKernel_AllReduce", arrivalUs, 5500 - arrivalUs)});
            }
            return runFrom(paths);
        };
        QCOMPARE(adviceIn(runWith(0), "straggler").title, "The other ranks wait for rank 1");
        QCOMPARE(breakdownIn(runWith(3000)).straggler, std::nullopt);
        VERIFY_CONTAINS(adviceIn(runWith(3000), "straggler").remedy, "Record more steps");
    }

    void aWaitThatSeemsToEndBeforeTheWorkIsStillBlamed()
    {
        const auto waitNsWith = [this](int earlyUs) {
            QJsonArray events{eventOf("user_annotation", "ProfilerStep#1", 900, 9100),
                              eventOf("cuda_runtime", "hipDeviceSynchronize", 1100, 4900 - earlyUs)};
            for (const auto& [startUs, us] : {std::pair{1000, 5000}, {8000, 2000}}) {
                for (QJsonObject event : {eventOf("cuda_runtime", "hipLaunchKernel", startUs - 10, 5),
                                          eventOf("kernel", "fill", startUs, us)}) {
                    event["args"] = QJsonObject{{"correlation", startUs}};
                    events << event;
                }
            }
            const QString path = fileOf(0, 1, events);
            return breakdownIn(runFrom({path})).typical.parts[Part::Wait];
        };
        QCOMPARE(waitNsWith(-5), 2'000'000);
        QCOMPARE(waitNsWith(7), 2'000'000);
        QCOMPARE(waitNsWith(500), 0);
    }

    void missingRanksAreNamed()
    {
        QCOMPARE(noticesOf(runFrom({rankFile(0, 2), rankFile(1, 2)})), "");
        const Run run = runFrom({rankFile(0, 128), rankFile(1, 128)});
        VERIFY_CONTAINS(noticesOf(run), "2 of 128 ranks");
        QCOMPARE(partTable(breakdownIn(run).typical).rows[1].cells[0], "Communication or waiting");
        QCOMPARE(adviceIn(run, "exposed_communication").title,
                 "The GPU communicates or waits for other ranks");

        const QString copy = m_scratch.path("some.json");
        exportTrace(importJob({rankFile(0, 128), rankFile(1, 128)}, {}).trace, allTime,
                    ExportFormat::ChromeJson, {copy}, {});
        QCOMPARE(noticesOf(runFrom({copy})), noticesOf(run));
        Anonymiser anonymiser;
        QCOMPARE(anonymous(run, anonymiser).bulk["world_size"], 128);
    }

    void aMissingRankFixesNothing()
    {
        const Comparison lost =
            compared(runFrom({pathOf("11_rank0"), pathOf("11_rank1")}), smallRun("11_rank0"));
        QCOMPARE(lost.verdict().headline, "Cannot tell");
        VERIFY_CONTAINS(lost.verdict().reason, "The ranks differ: one trace holds 0–1, and another holds 0.");
        QVERIFY(lost.fixed.isEmpty() && lost.arisen.isEmpty() && lost.changes.isEmpty());
        QCOMPARE(compared(runFrom({rankFile(0, 2)}), runFrom({rankFile(1, 2)})).direction(), "unknown");
    }

    void jobsOfOtherSizesAreComparedAndNotMerged()
    {
        VERIFY_CONTAINS(messageFrom([&] { runFrom({rankFile(0, 8), rankFile(1, 2)}); }), "a job of 8 ranks");
        const Comparison scaled = compared(runFrom({rankFile(0, 8)}), runFrom({rankFile(0, 2)}));
        QCOMPARE(scaled.direction(), "same");
        QVERIFY2(scaled.verdict().reason.endsWith("What differed: World size (8 → 2)."),
                 qPrintable(scaled.verdict().reason));
    }

    void adviceIsAboutTheRankOfItsExample()
    {
        const Run run = runFrom({rankFile(0, 2), rankFile(1, 2)});
        const Advice advice = adviceIn(run, "idle_gaps");
        QCOMPARE(advice.rank, 1);
        VERIFY_CONTAINS(advice.evidence, "on rank 1, the host was in the range 'chore of 1'");
        const Trace trace = importJob({rankFile(0, 2), rankFile(1, 2)}, {}).trace;
        QCOMPARE(trace.nameOf(trace.events[subjectOf(advice, Structure(trace)).value_or(0)]), "chore of 1");
    }

private:
    /// Two steps. Each has a kernel, a collective and a gap, which is longer in rank 1.
    QString rankFile(int rank, int worldSize) const
    {
        QJsonArray events;
        for (const int startUs : {1000, 11'000}) {
            events << eventOf("user_annotation", QString("ProfilerStep#%1").arg(startUs), startUs, 10'000);
            events << eventOf("user_annotation", QString("chore of %1").arg(rank), startUs + 4100 - 50 * rank,
                              5800);
            events << eventOf("kernel", "fill", startUs, 2000 - 100 * rank);
            events << eventOf("kernel", "ncclDevKernel_AllReduce", startUs + 2000 - 100 * rank, 2000);
        }
        return fileOf(rank, worldSize, events);
    }

    static QJsonObject eventOf(const char* category, const QString& name, int startUs, int us)
    {
        return {{"ph", "X"}, {"cat", category}, {"name", name}, {"pid", 9},
                {"tid", 9},  {"ts", startUs},   {"dur", us}};
    }

    QString fileOf(int rank, int worldSize, const QJsonArray& events) const
    {
        const QJsonObject job{{"rank", rank}, {"world_size", worldSize}};
        return m_scratch.write(
            QString("%1 of %2.json").arg(rank).arg(worldSize),
            QJsonDocument(QJsonObject{{"distributedInfo", job}, {"traceEvents", events}}).toJson());
    }

    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(RanksTest)
#include "tst_ranks.moc"
