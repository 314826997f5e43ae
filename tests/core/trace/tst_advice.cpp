#include "core/trace/analysis/advice_rules.h"
#include "tests/support/scratch.h"
#include "tests/support/trace_maker.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

namespace {

using Round = std::function<void(TraceMaker&)>;

void launchWith(TraceMaker& maker, const std::function<void(Action&)>& change, double us)
{
    Action kernel = maker.kernel("culprit");
    change(kernel);
    maker.work("cudaLaunchKernel", kernel, us);
}

} // namespace

class AdviceTest : public QObject {
    Q_OBJECT

private slots:
    void eachFaultGetsItsAdviceAndItsCureNone_data()
    {
        QTest::addColumn<Round>("round");
        QTest::addColumn<QString>("id");
        QTest::addColumn<double>("stakeUs");
        QTest::addColumn<QString>("evidence");
        const auto fault = [](const char* id, double stakeUs, const char* evidence, const Round& round) {
            QTest::newRow(id) << round << id << stakeUs << evidence;
        };
        const auto sound = [](const char* name, const Round& round) {
            QTest::newRow(name) << round << "" << 0.0 << "";
        };

        // Each is done 201 times, so there are 200 gaps.
        fault("idle_gaps", 200 * 904, "the host was in cudaHostRegister", [](TraceMaker& m) {
            m.launch(100);
            m.call("cudaHostRegister", 1000);
        });
        fault("launch_bound", 200 * 3, "3 µs between", [](TraceMaker& m) { m.launch(1); });
        fault("sync_in_loop", 200 * 26, "200 times while the host waits, most often in cudaDeviceSynchronize",
              [](TraceMaker& m) {
                  m.launch(100);
                  m.sync();
                  m.idle(20);
              });
        fault("allocation_in_loop", 200 * 80, "freed again 201 times", [](TraceMaker& m) {
            m.call("cudaMalloc", 40);
            m.launch(100);
            m.call("cudaFree", 140);
        });
        fault("pageable_copies", 201 * 100, "ran at 10.0 GB/s",
              [](TraceMaker& m) { m.copy("Memcpy HtoD (Pageable -> Device)", 1'000'000, 100); });
        fault("tiny_copies", 201 * 5, "carry 16 B",
              [](TraceMaker& m) { m.copy("Memcpy DtoH (Device -> Pinned)", 16, 5); });
        fault("local_memory", 201 * 50, "culprit has 1 KiB",
              [](TraceMaker& m) { launchWith(m, [](Action& k) { k.localBytes = 1024; }, 50); });
        fault("low_occupancy", 201 * 50, "its small grid",
              [](TraceMaker& m) { launchWith(m, [](Action& k) { k.grid[0] = 10; }, 50); });

        sound("a busy GPU", [](TraceMaker& m) { m.launch(100); });
        sound("a graph", [](TraceMaker& m) { launchWith(m, [](Action& k) { k.role = Role::InGraph; }, 1); });
        sound("waits that cost little", [](TraceMaker& m) {
            m.launch(10'000);
            m.sync();
        });
        sound("a pool", [](TraceMaker& m) {
            m.call("cudaMallocAsync", 100);
            m.launch(150);
            m.call("cudaFreeAsync", 100);
        });
        sound("pinned copies",
              [](TraceMaker& m) { m.copy("Memcpy HtoD (Pinned -> Device)", 1'000'000, 20); });
        sound("small copies on the GPU",
              [](TraceMaker& m) { m.copy("Memcpy DtoD (Device -> Device)", 16, 5); });
        sound("a tuned product",
              [](TraceMaker& m) { launchWith(m, [](Action& k) { k.registers = 255; }, 50); });
    }

    void eachFaultGetsItsAdviceAndItsCureNone()
    {
        QFETCH(const Round, round);
        QFETCH(const QString, id);
        QFETCH(const double, stakeUs);
        QFETCH(const QString, evidence);
        TraceMaker maker;
        for (int count = 0; count < 201; ++count)
            round(maker);
        const Trace trace = maker.finish();
        const auto advice = decode<QList<Advice>>(encode(adviceFor(trace)));
        QCOMPARE(advice.size(), id.isEmpty() ? 0 : 1);
        for (const Advice& piece : advice) {
            QCOMPARE(piece.id, id);
            QCOMPARE(piece.stakeNs, stakeUs * 1000);
            VERIFY_CONTAINS(piece.evidence, evidence);
            QVERIFY(piece.example.lengthNs() > 0 && piece.example.beginNs < trace.durationNs);
        }
    }

    void aSlowStartNeitherHidesALoopNorIsBlamedOnIt()
    {
        TraceMaker maker;
        for (int round = 0; round < 101; ++round) {
            maker.launch(100);
            maker.sync();
            maker.idle(round == 0 ? 5e6 : 20);
        }
        const Trace trace = maker.finish();
        const QList<Advice> whole = adviceFor(trace);
        QCOMPARE(whole.size(), 2);
        QCOMPARE(whole[0].id, "idle_gaps");
        QCOMPARE(whole[1].stakeNs, (99 + 10) * 26'000);
        const QList<Advice> loop = adviceFor(trace, {whole[0].example.endNs, trace.durationNs});
        QCOMPARE(loop.size(), 1);
        QCOMPARE(loop[0].stakeNs, 99 * 26'000);
    }

    void memoryIsCalledLeakedOnlyIfTheProgramWasSeenToEnd()
    {
        TraceMaker maker;
        maker.allocate(1, 1024);
        maker.allocate(2, 2048);
        maker.release(1);
        maker.release(99);
        Trace trace = maker.finish();
        QVERIFY(adviceFor(trace).isEmpty());
        trace.isComplete = true;
        VERIFY_CONTAINS(adviceFor(trace).value(0).evidence, "2 KiB in 1 of 2 allocations");
    }

    void occupancyFollowsEachLimit()
    {
        const Gpu h100{0, {}, 132, 64, 32, 65'536, 228 << 10};
        const auto occupancy = [&](std::uint32_t threads, std::uint32_t registers,
                                   std::uint32_t sharedBytes) {
            const Occupancy found = occupancyOf(
                {Kind::Kernel, 0, 0, {99'999, 1, 1}, {threads, 1, 1}, registers, sharedBytes}, h100);
            return QString::number(found.share) + ' ' + found.limit;
        };
        QCOMPARE(occupancy(256, 32, 0), "1 ");
        QCOMPARE(occupancy(32, 32, 0), "0.5 its small blocks");
        QCOMPARE(occupancy(256, 122, 0), "0.25 its registers");
        QCOMPARE(occupancy(128, 32, 200 << 10), "0.0625 its shared memory");
    }
};

QTEST_GUILESS_MAIN(AdviceTest)
#include "tst_advice.moc"
