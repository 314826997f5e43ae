// Steps, operators and ranks. The files in data/traces are made up, each to show one case.

#include "core/project/database.h"
#include "core/report/anonymiser.h"
#include "core/report/comparison.h"
#include "core/report/plain_text.h"
#include "core/trace/describe.h"
#include "core/trace/describe_steps.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "core/trace/settings.h"
#include "core/trace/structure/operator_rates.h"
#include "core/trace/structure/span_set.h"
#include "core/trace/structure/structure.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"
#include "tests/support/trace_maker.h"
#include "tests/support/traces.h"

#include <QJsonDocument>
#include <QTest>

#include <bitset>
#include <numeric>

using namespace warpbench;
using namespace warpbench::test;
using namespace warpbench::trace;

namespace {

QString pathOf(const QString& name)
{
    return dataPath("traces/" + name + ".json");
}

Run runFrom(const QStringList& paths)
{
    return runJob(runTraceJob, {jobKind, Settings::importing(paths).toJson()}, {});
}

Run smallRun(const QString& name)
{
    return runFrom({pathOf(name)});
}

QString noticesOf(const Run& run)
{
    QStringList texts;
    for (const Notice& notice : run.notices)
        texts << notice.text;
    return texts.join('\n');
}

Comparison compared(const Run& before, const Run& after)
{
    return {{{pathOf("01_before"), before, digest(before)}}, {{pathOf("01_after"), after, digest(after)}}};
}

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

Breakdown breakdownIn(const Run& run)
{
    return decode<Breakdown>(run.bulk);
}

Advice adviceIn(const Run& run, const QString& id)
{
    const auto all = decode<QList<Advice>>(run.result["advice"]);
    return all.value(std::ranges::find(all, id, &Advice::id) - all.begin());
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void memoryIsWhatPyTorchSaysItHolds()
    {
        QCOMPARE(smallRun("03_memory_held_before").result["peak_memory_bytes"].toInteger(), 8'657'043'456);
        QCOMPARE(smallRun("04_memory_no_address").result["peak_memory_bytes"].toInteger(), 419'430'400);
    }

    void aKernelBesideAFullOneHoldsNothingUp()
    {
        QCOMPARE(smallRun("05_overlapped_small_grid").result["advice"], QJsonArray());
    }

    void timelinesOfJaxAndTensorFlowHaveGpuWork()
    {
        const Trace trace = importTrace(pathOf("06_xla_gpu"), {}).trace;
        QCOMPARE(linesOf(trace, Kind::Kernel),
                 (QStringList{"add_fusion(grid 256, block 128, 16 registers)",
                              "dot_fusion(grid 256, block 128, 16 registers)"}));
        QCOMPARE(summarise(trace, allTime).bytesToGpu, 1 << 20);
        QCOMPARE(summarise(trace, allTime).busyNs, 800'000);

        const QByteArray names =
            R"({"ph":"M","name":"process_name","pid":1,"args":{"name":"/gpu:0/stream:all Compute"}},
                                    {"ph":"M","name":"process_name","pid":2,"args":{"name":"/gpu:0/stream:12 Compute"}})";
        const QByteArray events =
            R"({"ph":"X","cat":"Op","name":"MatMul","pid":1,"ts":5,"dur":7,"args":{"op":"MatMul"}},
                                     {"ph":"X","cat":"Op","name":"MatMul","pid":2,"ts":5,"dur":7,"args":{"op":"MatMul"}})";
        const Run run = runFrom({m_scratch.write("tf.json", '[' + names + ',' + events + ']')});
        QCOMPARE(run.result["kernels"], 1);
        QCOMPARE(breakdownIn(run).operators.value(0).gpuNs, 7000);
        VERIFY_CONTAINS(
            messageFrom([&] { runFrom({m_scratch.write("tf.json", '[' + events + ',' + names + ']')}); }),
            "only after");
    }

    void quotesInANameLoseNoEvent()
    {
        for (const char* name : {"07_quotes_in_name", "07_odd_quotes_in_name"}) {
            const Run run = smallRun(name);
            QCOMPARE(run.result["gpu_busy_ns"], 200'000);
            QVERIFY(noticesOf(run).startsWith("1 event has quotes"));
            QVERIFY(!run.result.contains("cut_off"));
        }
    }

    void whatWasNotTimedIsNotCounted()
    {
        const Run untimed = smallRun("08_zero_timestamp");
        QCOMPARE(untimed.result["duration_ns"], 210'000);
        QCOMPARE(untimed.result["dropped"], 1);
        const Run unrecorded = smallRun("14_launches_without_gpu_records");
        VERIFY_CONTAINS(noticesOf(unrecorded), "2 launches have no GPU records");
        QVERIFY(unrecorded.result["gpu_busy_ns"].isNull());
        QCOMPARE(describe(unrecorded).figures.front().value, "Unknown");
    }

    void shapesAndCollectivesAreKeptThroughAnExport()
    {
        const QString copy = m_scratch.path("copy.json");
        exportTrace(importTrace(pathOf("09_operator_shapes"), {}).trace, allTime, ExportFormat::ChromeJson,
                    {copy}, {});
        VERIFY_CONTAINS(QString(readFile(copy)), R"("Input Dims":[[512,1024],[1024,64]])");
        const Breakdown breakdown = breakdownIn(runFrom({copy}));
        QCOMPARE(breakdown.operators.size(), 1);
        QCOMPARE(breakdown.operators[0].inputs, "float 512×1024, float 1024×64");
        QCOMPARE(breakdown.operators[0].teraflops, 2.0 * 512 * 1024 * 64 / 100e-6 / 1e12);
        QCOMPARE(breakdown.collectives.value(0).name, "allreduce");
        QCOMPARE(breakdown.collectives.value(0).bytes, 4'000'000);
        QCOMPARE(breakdown.communication.exposedNs, 300'000);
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

    void nsysExportsItsOwnReports()
    {
        if (isWindows)
            QSKIP("The stand-in for nsys is a shell script.");
        const QString report = m_scratch.write("-a report.nsys-rep", "NVIDIA Tegra Profiler Report");
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", QFile::encodeName(QFileInfo(report).path()));
        VERIFY_CONTAINS(messageFrom([&] { importTrace(report, {}); }), "Nsight Systems' own format");

        Database(m_scratch.path("nsys.db"), Database::Mode::Create)
            .execute("CREATE TABLE StringIds(id, value)");
        QFile::setPermissions(
            m_scratch.write("nsys", "#!/bin/sh\ntest -f \"$6\" && /bin/cp \"$0.db\" \"$5\"\n"),
            QFile::ReadOwner | QFile::ExeOwner);
        QCOMPARE(importTrace(report, {}).source, "Nsight Systems");
        QFile::remove(m_scratch.path("nsys.db"));
        VERIFY_CONTAINS(messageFrom([&] { importTrace(report, {}); }), "nsys could not export");
    }

    void otherFormatsAreNamed()
    {
        const QString path = m_scratch.write("profile.xplane.pb", "\n\x11");
        QVERIFY(isImportable(path));
        VERIFY_CONTAINS(messageFrom([&] { importTrace(path, {}); }), "XPlane");
        for (const char* text :
             {R"({"rocprofiler-sdk-tool":[{}]})",
              R"([{"ph":"M","name":"process_name","pid":2,"args":{"name":"CPU HIP API"}}])"})
            VERIFY_CONTAINS(messageFrom([&] { importTrace(m_scratch.write("results.json", text), {}); }),
                            "rocprof");
    }

private:
    /// Two steps. Each has a kernel, a collective and a gap, which is longer in rank 1.
    QString rankFile(int rank, int worldSize) const
    {
        QJsonArray events;
        const auto add = [&](const char* category, const QString& name, int startUs, int us) {
            events << QJsonObject{{"ph", "X"}, {"cat", category}, {"name", name}, {"pid", 9},
                                  {"tid", 9},  {"ts", startUs},   {"dur", us}};
        };
        for (const int startUs : {1000, 11'000}) {
            add("user_annotation", QString("ProfilerStep#%1").arg(startUs), startUs, 10'000);
            add("user_annotation", QString("chore of %1").arg(rank), startUs + 4100 - 50 * rank, 5800);
            add("kernel", "fill", startUs, 2000 - 100 * rank);
            add("kernel", "ncclDevKernel_AllReduce", startUs + 2000 - 100 * rank, 2000);
        }
        const QJsonObject job{{"rank", rank}, {"world_size", worldSize}};
        return m_scratch.write(
            QString("%1 of %2.json").arg(rank).arg(worldSize),
            QJsonDocument(QJsonObject{{"distributedInfo", job}, {"traceEvents", events}}).toJson());
    }

    Scratch m_scratch;
};

QTEST_GUILESS_MAIN(StepsTest)
#include "tst_steps.moc"
