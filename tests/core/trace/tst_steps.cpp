// Steps and operators, and the advice and comparisons that rest on them.

#include "core/report/anonymiser.h"
#include "core/report/plain_text.h"
#include "core/trace/structure/operator_rates.h"
#include "core/trace/structure/span_set.h"
#include "core/trace/structure/structure.h"
#include "tests/core/trace/small_traces.h"
#include "tests/support/scratch.h"
#include "tests/support/trace_maker.h"

#include <QJsonDocument>
#include <QTest>

#include <bitset>
#include <numeric>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

namespace {

/// A loop whose rounds are marked as steps, if `name` is given.
Run loopOf(int count, const char* name, const std::function<void(TraceMaker&, int)>& round)
{
    TraceMaker maker;
    for (int index = 0; index < count; ++index) {
        if (name == nullptr)
            round(maker, index);
        else
            maker.range(name + std::to_string(index), [&] { round(maker, index); });
    }
    Run run = runOf(maker.finish(), "a loop", {});
    run.request = {jobKind, {}};
    return run;
}

Run trainingOf(int count, double kernelUs, const char* name = "ProfilerStep#", const char* kernel = "fill")
{
    return loopOf(count, name, [&](TraceMaker& maker, int index) {
        maker.work("cudaLaunchKernel", maker.kernel(kernel), kernelUs * (1 + 0.002 * (index % 3)));
        maker.sync();
    });
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void aKernelBesideAFullOneHoldsNothingUp()
    {
        QCOMPARE(smallRun("05_overlapped_small_grid").result["advice"], QJsonArray());
    }

    void recursionCountsOnceAndKernelsKeepNamesThatDiffer()
    {
        const auto rowsOf = [](const Run& run, Group group) {
            return tableOf(Summary::fromJson(run.result, run.bulk), group).rows;
        };
        QCOMPARE(rowsOf(smallRun("10_recursive_range"), Group::Ranges)[0].cells.mid(2, 3),
                 (QStringList{"1 ms", "3", "800 µs"}));
        QStringList names;
        for (const Table::Row& row : rowsOf(smallRun("13_kernel_names"), Group::Kernels))
            names << row.cells[0];
        QCOMPARE(names, (QStringList{"normalise_rows<float, 8>", "run<demo::forward::Op>",
                                     "run<demo::backward::Op>"}));
    }

    void anOptimiserIsOfferedOnlySwitchesThatItHasAndLacks()
    {
        const auto switchesFor = [](const std::string& optimizer, const char* update) {
            const Run run = loopOf(5, "ProfilerStep#", [&](TraceMaker& maker, int /*index*/) {
                maker.range("Optimizer.step#" + optimizer + ".step",
                            [&] { maker.range(update, [&] { maker.idle(3000); }); });
                maker.launch(8000);
                maker.idle(8000);
            });
            const QString remedy = adviceIn(run, "slow_optimizer").remedy;
            return std::pair(remedy.contains("fused=True"), remedy.contains("foreach=True"));
        };
        QCOMPARE(switchesFor("AdamW", "aten::mul_"), std::pair(true, true));
        QCOMPARE(switchesFor("AdamW", "aten::_foreach_mul_"), std::pair(true, false));
        QCOMPARE(switchesFor("RMSprop", "aten::mul_"), std::pair(false, true));
        QCOMPARE(switchesFor("Shampoo", "aten::_foreach_mul_"), std::pair(false, false));
    }

    void partsAndKernelsAreListedApartWithTheirMeanCounts()
    {
        const auto loopWith = [](double us) {
            return loopOf(8, "ProfilerStep#", [=](TraceMaker& maker, int index) {
                maker.launch(us);
                if (index % 4 == 0)
                    maker.work("cudaLaunchKernel", maker.kernel("rare"), 1);
                maker.sync();
            });
        };
        const Description description = describe(compared(loopWith(1000), loopWith(2000)));
        VERIFY_CONTAINS(description.verdict.value_or(Verdict()).reason,
                        "Mostly in: Computing (+1 ms). Within the GPU's work: fill (+1 ms).");
        VERIFY_CONTAINS(toPlainText(description), "(0.25×)");
    }

    void onlyPyTorchsOwnNamesStayInAnAnonymousTrace()
    {
        const auto isKept = [](const char* name) {
            TraceMaker maker;
            maker.range(name, [&] { maker.launch(10); });
            Trace trace = maker.finish();
            Anonymiser anonymiser;
            anonymise(trace, anonymiser);
            return trace.nameOf(trace.events[eventsOf(trace, Kind::Range)[0]]) == name;
        };
        for (const char* name :
             {"aten::mm", "aten::_foreach_mul_", "aten::native_layer_norm_backward", "ProfilerStep#5",
              "autograd::engine::evaluate_function: AddmmBackward0", "nccl:all_reduce"})
            QVERIFY2(isKept(name), name);
        for (const char* name : {"aten::secret", "aten::mm secret", "mine::mm", "SecretBackward0",
                                 "Optimizer.step#Secret.step", "forward"})
            QVERIFY2(!isKept(name), name);
    }

    void workBelongsToTheStepThatLaunchedIt()
    {
        const QList<StepTotal> steps = breakdownIn(smallRun("12_host_runs_ahead")).steps;
        QCOMPARE(steps.size(), 2);
        QCOMPARE(steps[0].durationNs, 100'000);
        QCOMPARE(steps[0].kernels, 2);
        QCOMPARE(steps[0].gpuNs, 1'980'000);
        QCOMPARE(steps[0].elapsedNs, 2'000'000);
    }

    void workQueuedBeforeTheTraceIsOfNoStep()
    {
        TraceMaker maker;
        maker.builder.add({Lane::Type::Stream, 0, 0, 7},
                          {1, 3000, maker.builder.action(maker.kernel()), 999, 0, 0, Status::Done});
        maker.range("ProfilerStep#1", [&] { maker.launch(10); });
        const StepTotal step = breakdownIn(runOf(maker.finish(), {}, {})).steps.value(0);
        QCOMPARE(step.kernels, 1);
        QCOMPARE(step.elapsedNs, 14'000 - 3001);
    }

    void gpuTimeAddsUpOverTheTreeOfRanges()
    {
        const Run run = loopOf(3, "ProfilerStep#", [](TraceMaker& maker, int /*index*/) {
            maker.range("forward", [&] {
                maker.launch(10);
                for (const char* name : {"layer_0", "layer_1"})
                    maker.range(name, [&] { maker.launch(20); });
            });
            maker.range("backward", [&] { maker.launch(70); });
        });
        QStringList rows;
        for (const Table::Row& row : treeTable(breakdownIn(run)).rows)
            rows << row.cells[0] + ' ' + row.cells[2];
        QCOMPARE(rows, (QStringList{"ProfilerStep 360 µs", "· backward 210 µs", "· forward 150 µs",
                                    "· · layer 120 µs"}));
    }

    void stepsAreFoundWithoutAProfiler()
    {
        QCOMPARE(breakdownIn(trainingOf(7, 1000, "iteration ")).typical.source, "range");
        const Breakdown found = breakdownIn(loopOf(9, nullptr, [](TraceMaker& maker, int index) {
            if (index == 0)
                maker.work("cudaLaunchKernel", maker.kernel("initialise"), 50);
            for (const char* name : {"a", "b", "a", "b", "a", "b", "c"})
                maker.work("cudaLaunchKernel", maker.kernel(name), 100);
        }));
        QCOMPARE(found.typical.source, "period");
        QCOMPARE(found.steps.size(), 9);
        QCOMPARE(found.steps[4].kernels, 7);
        QCOMPARE(found.typical.elapsedNs, 700'000);
    }

    void warmUpAndARareOutlierAreSetApart()
    {
        const auto stepOf = [](int slowEvery) {
            return breakdownIn(loopOf(21, "ProfilerStep#",
                                      [=](TraceMaker& maker, int index) {
                                          maker.idle(index % slowEvery == 0 ? 9000 : 0);
                                          maker.launch(994);
                                          maker.sync();
                                      }))
                .typical;
        };
        QCOMPARE(stepOf(11).regularCount, 19);
        QCOMPARE(stepOf(11).elapsedNs, 1'000'000);
        QCOMPARE(stepOf(4).regularCount, 20);
        QCOMPARE(stepOf(4).elapsedNs, 3'250'000);
    }

    void aPlantedCauseIsNamedFirstWithItsTime_data()
    {
        QTest::addColumn<QString>("id");
        for (const char* id :
             {"data_loading", "slow_optimizer", "allocation_in_loop", "idle_gaps", "sync_in_loop"})
            QTest::newRow(id) << id;
    }

    void aPlantedCauseIsNamedFirstWithItsTime()
    {
        QFETCH(QString, id);
        const Run run = loopOf(5, "ProfilerStep#", [&](TraceMaker& maker, int /*index*/) {
            const auto work = [&] { maker.idle(3000); };
            if (id == "data_loading" || id == "slow_optimizer")
                maker.range(id == "data_loading" ? "enumerate(DataLoader)#next" : "Optimizer.step#Adam.step",
                            work);
            else if (id == "allocation_in_loop")
                maker.call("cudaMalloc", 3000);
            else if (id == "idle_gaps")
                work();
            maker.launch(8000);
            if (id != "sync_in_loop") {
                maker.idle(8000);
                return;
            }
            maker.sync();
            work();
        });
        const auto advice = decode<QList<Advice>>(run.result["advice"]);
        QCOMPARE(advice.size(), 1);
        QCOMPARE(advice[0].id, id);
        QVERIFY(std::abs(advice[0].stakeNs / (5 * 3e6) - 1) < 0.01);
    }

    void comparisonsGoByWhatAStepTakes()
    {
        const Comparison cured = compared(smallRun("01_before"), smallRun("01_after"));
        QCOMPARE(cured.direction(), "faster");
        QVERIFY(cured.verdict().reason.startsWith("A step: 147 ms → 104 ms"));
        QCOMPARE(compared(smallRun("02_eight_steps"), smallRun("02_ten_steps")).direction(), "same");
        for (const char* name : std::array<const char*, 2>{"ProfilerStep#", nullptr}) {
            QCOMPARE(compared(trainingOf(9, 1000, name), trainingOf(5, 1050, name)).direction(), "slower");
            QCOMPARE(compared(trainingOf(5, 1000, name), trainingOf(9, 1000, name)).direction(), "same");
            QCOMPARE(compared(trainingOf(5, 1000, name), trainingOf(5, 500, name, "other")).direction(),
                     "unknown");
        }
        QCOMPARE(compared(trainingOf(1, 1000, nullptr), trainingOf(2, 1000, nullptr)).direction(), "unknown");
    }

    void oneCommandIsTheSameWorkWhateverItsKernels()
    {
        Run before = trainingOf(50, 1000, nullptr);
        Run after = trainingOf(1, 20'000, nullptr, "fused");
        before.request.settings = after.request.settings = {{"command", QJsonArray{"solver"}}};
        QCOMPARE(compared(before, after).direction(), "faster");
    }

    void stepsThatVaryAlikeInBothTracesAreComparedOneByOne()
    {
        const auto stretched = [](double factor) {
            return loopOf(8, "ProfilerStep#", [=](TraceMaker& maker, int index) {
                maker.launch(factor * (index % 2 == 0 ? 1000 : 2500));
                maker.sync();
            });
        };
        QCOMPARE(compared(stretched(1), stretched(1.05)).direction(), "slower");
    }

    void aProfilersStopIsNoPartOfAStepAndStallsGetAdvice()
    {
        const Run run = loopOf(22, "ProfilerStep#", [](TraceMaker& maker, int index) {
            maker.launch(994);
            maker.sync();
            maker.idle(index == 21 ? 500 : 0);
            maker.idle(index == 9 ? 50'000 : 0);
        });
        QCOMPARE(breakdownIn(run).typical.elapsedNs, 1'000'000);
        QCOMPARE(run.result["advice"][0]["id"], "slow_steps");
    }

    void thePartsOfAnyStepAddUp()
    {
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            const Breakdown breakdown =
                breakdownIn(loopOf(6, "ProfilerStep#", [&](TraceMaker& maker, int /*index*/) {
                    for (int count = 0; count < 20; ++count) {
                        const auto us = static_cast<double>(random() % 300);
                        const std::array<std::function<void()>, 6> deeds{
                            [&] { maker.launch(us); },
                            [&] { maker.sync(); },
                            [&] { maker.call("cudaFree", us); },
                            [&] { maker.copy("Memcpy HtoD", 9, us); },
                            [&] {
                                maker.work("cudaLaunchKernel", maker.kernel("ncclDevKernel_AllReduce"), us);
                            },
                            [&] { maker.range("load_data", [&] { maker.idle(us); }); }};
                        deeds.at(random() % deeds.size())();
                    }
                }));
            QCOMPARE(breakdown.steps.size(), 6);
            for (const StepTotal& step : breakdown.steps)
                QCOMPARE(std::reduce(step.parts.ns.begin(), step.parts.ns.end()),
                         static_cast<double>(step.elapsedNs));
        }
    }

    void setsOfSpansAgreeWithSetsOfMoments()
    {
        std::mt19937 random(1);
        const auto make = [&] {
            std::bitset<64> moments;
            std::vector<Span> spans;
            for (int count = 0; count < 5; ++count) {
                const auto begin = static_cast<std::int64_t>(random() % 54);
                const Span span = spans.emplace_back(begin, begin + static_cast<std::int64_t>(random() % 10));
                moments |= ((1ULL << span.lengthNs()) - 1) << begin;
            }
            return std::pair(SpanSet(spans), moments);
        };
        for (int round = 0; round < 500; ++round) {
            const auto [one, itsMoments] = make();
            const auto [other, otherMoments] = make();
            QCOMPARE(one.within(other).lengthNs(), (itsMoments & otherMoments).count());
            QCOMPARE(one.without(other).lengthNs(), (itsMoments & ~otherMoments).count());
        }
    }

    void convolutionsAndAttentionHaveRates()
    {
        const auto operations = [](const char* name, const char* shapes, const QStringList& scalars) {
            return operationsOf(name, {{"Input Dims", QJsonDocument::fromJson(shapes).array()},
                                       {"Concrete Inputs", QJsonArray::fromStringList(scalars)}});
        };
        const double convolution = 2.0 * 32 * 128 * 28 * 28 * 32 * 9;
        QCOMPARE(operations("aten::cudnn_convolution", "[[32,64,56,56],[128,32,3,3]]",
                            {"", "", "[1, 1]", "[2, 2]", "[1, 1]", "2"}),
                 convolution);
        QCOMPARE(operations("aten::cudnn_convolution", "[[32,64,56,56],[128,32,3,3]]", {}), 0);
        QCOMPARE(operations("aten::convolution_backward", "[[32,128,28,28],[32,64,56,56],[128,32,3,3]]",
                            QStringList(10, "") << "[False, True, True]"),
                 convolution);
        QCOMPARE(operations("aten::_flash_attention_forward", "[[4,64,16,128],[4,64,16,128],[4,64,16,128]]",
                            QStringList(8, "") << "True"),
                 4.0 * 4 * 16 * 64 * 64 * 128 / 2);
    }

    void aPeakIsThatOfTheModelAndTheKernelsType()
    {
        const auto peakOf = [](const char* model, const char* kernel) {
            TraceMaker maker;
            maker.work("cudaLaunchKernel", maker.kernel(kernel), 10);
            Trace trace = maker.finish();
            trace.gpus.front().name = model;
            return peakTeraflopsFor(trace, eventsOf(trace, Kind::Kernel)[0], {}).value_or(0);
        };
        QCOMPARE(peakOf("NVIDIA L40", "ampere_bf16_s1688gemm"), 181);
        QCOMPARE(peakOf("NVIDIA L40S", "ampere_sgemm_128x64"), 91.6);
        QCOMPARE(peakOf("NVIDIA L400", "ampere_sgemm_128x64"), 0);
        QCOMPARE(peakOf("NVIDIA L40", "mine"), 0);
    }

    void aWaitIsBlamedForTheGapsThatItsLeadWouldHaveFilled()
    {
        const auto partsWith = [](bool waits) {
            const Run run = loopOf(10, "step", [&](TraceMaker& maker, int /*index*/) {
                maker.launch(5000);
                for (int count = 0; count < 50; ++count) {
                    if (waits)
                        maker.sync();
                    maker.idle(30);
                    maker.launch(10);
                }
            });
            return breakdownIn(run).typical.parts;
        };
        QCOMPARE_GT(partsWith(true)[Part::Wait], 50 * 30'000);
        QCOMPARE(partsWith(true)[Part::Launches] + partsWith(false)[Part::Wait], 0);
    }

    void roundsThatDifferDoNotHideThePeriod()
    {
        const Run run = loopOf(12, nullptr, [](TraceMaker& maker, int index) {
            for (int kernel = 0; kernel < (index == 0 || index == 2 ? 27 : 20); ++kernel)
                maker.work("cudaLaunchKernel", maker.kernel(std::to_string(std::min(kernel, 20)).c_str()),
                           50);
        });
        QCOMPARE(breakdownIn(run).typical.count, 12);
    }
};

QTEST_GUILESS_MAIN(StepsTest)
#include "tst_steps.moc"
