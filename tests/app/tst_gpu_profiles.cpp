// devices, bench and health on the cards of tests/data/gpu-profiles.json, sound and with faults.

#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/report/document.h"
#include "tests/support/program.h"
#include "tests/support/recorded.h"
#include "tests/support/scratch.h"

#include <QJsonDocument>
#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

namespace {

QJsonObject profiles()
{
    return QJsonDocument::fromJson(readFile(dataPath("gpu-profiles.json"))).object();
}

Outcome runOn(const QString& profile, const QString& arguments, const QStringList& more = {},
              const QStringList& settings = {})
{
    QProcess process;
    process.setProcessEnvironment(environmentWith(
        withFakeDriver(settings + QStringList{"FAKE_CUDA_DEVICES=" + profile.section(' ', 0, 0),
                                              "FAKE_GPU_CHANGES=" + profile.section(' ', 1)})));
    process.start(WARPBENCH_FOR_ALL_GPUS, arguments.split(' ') + more);
    process.closeWriteChannel();
    return outcomeOf(process);
}

/// A profile's name may be followed by changes to it.
QJsonObject deviceOf(const QString& profile)
{
    return jsonOf(runOn(profile, "devices --json")).value("devices")[0].toObject();
}

Outcome hostLinkOf(const QString& profile, const QStringList& more = {})
{
    return runOn(profile, "bench host-link --effort 0.001", more, {"FAKE_CUDA_MIB=32"});
}

constexpr const char* quickBench = "bench memory arithmetic --effort 0.001";
constexpr const char* quickHealth = "health --duration 1";

} // namespace

class GpuProfilesTest : public QObject {
    Q_OBJECT

private slots:
    void noSoundCardIsCalledFaulty_data()
    {
        QTest::addColumn<QString>("profile");
        for (const QString& name : profiles().keys())
            QTest::newRow(qPrintable(name)) << name;
        QVERIFY(profiles().size() >= 20);
    }

    void noSoundCardIsCalledFaulty()
    {
        QFETCH(const QString, profile);
        const Scratch scratch;
        const QStringList saved{"--project", scratch.path("p")};
        for (const Outcome& outcome : {runOn(profile, "devices", saved), runOn(profile, quickBench, saved),
                                       hostLinkOf(profile, saved), runOn(profile, quickHealth, saved)}) {
            QCOMPARE(outcome.exitCode, 0);
            QVERIFY2(!outcome.err.contains("warning"), qPrintable(outcome.err));
        }
        static const QRegularExpression nonsense(
            R"(\b(nan|inf|(?<![.,])0 (MHz|W|°C|GB/s|TFLOPS))\b|(Generation|Gen) 0)");
        const Project project = Project::open(scratch.path("p"));
        for (const Run& listed : project.runs()) {
            const Run run = project.run(listed.id);
            const Digest digested = digest(run);
            const Verdict verdict = digested.description.verdict.value_or(Verdict());
            QVERIFY2(verdict.tone == Verdict::Tone::Good || verdict.tone == Verdict::Tone::Neutral,
                     qPrintable(verdict.reason));
            QCOMPARE(nonsense.match(toMarkdown(Document::of({{{}, run, digested}}))).captured(), QString());
        }
    }

    void aPeakIsTheDatasheetsOrAbsent_data() { noSoundCardIsCalledFaulty_data(); }

    void aPeakIsTheDatasheetsOrAbsent()
    {
        const QJsonValue profile = profiles().value(QTest::currentDataTag());
        const QJsonObject sheet = profile["datasheet"].toObject();
        const QJsonObject device = deviceOf(QTest::currentDataTag());
        const double clockRatio =
            profile["clock_mhz"].toDouble() / sheet["clock_mhz"].toDouble(profile["clock_mhz"].toDouble());
        for (const auto& [name, key] : {std::pair{"tensor", "peak_tensor_tflops"},
                                        {"tf32", "peak_tf32_tflops"},
                                        {"fp8", "peak_fp8_tflops"},
                                        {"int8", "peak_int8_tops"}}) {
            const double ratio = device[key].toDouble() / clockRatio / sheet[name].toDouble();
            QVERIFY2(!sheet.contains(name) || (ratio > 0.97 && ratio < 1.09), key);
        }
        for (const auto& [name, key] : {std::pair{"fp64", "peak_fp64_tflops"},
                                        {"fp32", "peak_fp32_tflops"},
                                        {"memory", "peak_memory_gbs"}}) {
            const double ratio = device[key].toDouble() / sheet[name].toDouble();
            QVERIFY2(!sheet.contains(name) || !device.contains(key) || (ratio > 0.89 && ratio < 1.06), key);
        }
    }

    void modelsAreMatchedExactly()
    {
        for (const char* name :
             {"NVIDIA L40X", "NVIDIA L", "NVIDIA L40S-48Q", "NVIDIA GeForce RTX 4090 Ti"}) {
            const QJsonObject device = deviceOf(QString("l40s 0.name=") + name);
            QVERIFY2(!device.contains("peak_tensor_tflops") && !device.contains("peak_source"), name);
            QCOMPARE(device["tensor_types"].toArray().size(), 5);
        }
        const Outcome unknown =
            runOn("a100 0.name=NVIDIA CMP 170HX,0.speed=0.1", "bench arithmetic --effort 0.001");
        QCOMPARE(unknown.err, "");
        VERIFY_CONTAINS(unknown.out.simplified(), "No verdict, since Warpbench knows no peak for this model");
        QCOMPARE(qRound(deviceOf("a100-mig").value("peak_tensor_tflops").toDouble()),
                 qRound(312.0 * 14 / 108));
    }

    void eachTypeThatACardHasIsMeasured()
    {
        for (const auto& [profile, last] : {std::pair{"gtx-1650", "int32"},
                                            {"v100", "int32 tensor"},
                                            {"t4", "int32 tensor int8"},
                                            {"a10g", "int32 tensor bf16 tf32 int8"},
                                            {"l4", "int32 tensor bf16 tf32 fp8 int8"}}) {
            QStringList names;
            for (const QJsonValue figure :
                 jsonOf(runOn(profile, "bench arithmetic --effort 0.001 --json")).value("results").toArray())
                names << figure["name"].toString();
            QCOMPARE(names.mid(3).join(' '), last);
        }
    }

    void theLinkIsJudgedAgainstCardAndSlot()
    {
        const Outcome olderSlot = hostLinkOf("rtx-5090-gen4");
        VERIFY_CONTAINS(olderSlot.out, "As fast as this card should be");
        VERIFY_CONTAINS(olderSlot.out.simplified(), "The card could do generation 5 ×16");
        VERIFY_CONTAINS(hostLinkOf("t4").out.simplified(), "generation 3 ×8, which this slot gives");
        QCOMPARE(hostLinkOf("rtx-3090 0.idle_link=1").err, "");
        VERIFY_CONTAINS(hostLinkOf("h100 0.width=8").err, "ran at generation 5 ×8");
        VERIFY_CONTAINS(hostLinkOf("rtx-3090 0.width=1").err, "Lower than the link should give");
    }

    void aSlowCardIsStillNoticed()
    {
        VERIFY_CONTAINS(runOn("rtx-3090 0.speed=0.5", quickBench).err,
                        "Lower than a healthy GPU should give: FP64");
        VERIFY_CONTAINS(runOn("a100 0.memory_speed=0.7", quickBench).err, "Memory: Lower than a healthy GPU");
        VERIFY_CONTAINS(runOn("h100 0.speed=0.3", quickBench).err, "FP8 tensor cores (");
    }

    void aDesktopCountsOnlyWhenItIsBusy()
    {
        for (const char* command : {quickBench, quickHealth})
            VERIFY_CONTAINS(runOn("rtx-4090-windows 0.utilisation=95", command).err,
                            "programs that kept it 95% busy");
    }

    void whatIsNotTestedOrCannotBeIsSaid()
    {
        VERIFY_CONTAINS(runOn("rtx-4090-windows 0.crowded=1", quickHealth).err,
                        "of the GPU's memory, and that is not tested");
        VERIFY_CONTAINS(runOn("rtx-3090 0.lost=1", "devices").err, "may have fallen off the bus");
        QVERIFY(jsonOf(runOn("h100 0.celsius=644245923", "devices --json"))
                    .value("readings")[0]["temperature_celsius"]
                    .isNull());
    }

    void whatACardLacksIsAbsent()
    {
        const QJsonObject json = jsonOf(runOn("gb10", "devices --json"));
        for (const char* key : {"memory_total_bytes", "peak_memory_gbs", "peak_link_gbs", "pcie_width_max",
                                "power_limit_watts"})
            QVERIFY2(json["devices"][0][key].isUndefined(), key);
        for (const char* key :
             {"memory_used_bytes", "memory_clock_mhz", "pcie_generation", "power_limit_watts"})
            QVERIFY2(json["readings"][0][key].isNull(), key);
    }

    /// Its driver calls 1 MiB free.
    void aCardThatSharesTheHostsMemoryGetsWhatCachesHold()
    {
        const QJsonObject json = jsonOf(runOn("gb10", quickHealth, {"--json"}));
        QVERIFY(json["result"]["tested_bytes"].toDouble() > 100e6);
    }

    void retiredPagesAreRead()
    {
        const QString worn = "v100 0.retired_pages=3,0.retirement_pending=1";
        QCOMPARE(deviceOf(worn).value("retired_pages_uncorrected"), 3);
        const Outcome pending = runOn(worn, quickHealth);
        QCOMPARE(pending.exitCode, 0);
        VERIFY_CONTAINS(pending.err, "warning: Faulty memory is waiting");
        VERIFY_CONTAINS(pending.err, "retired 3 pages");
        QCOMPARE(runOn("t4 0.retired_pages=62", quickHealth).exitCode, 1);
    }

    void nvLinksAreShownAndWatched()
    {
        const Outcome listed = runOn("h100 0.nvlinks_down=1", "devices --find nvlink");
        VERIFY_CONTAINS(listed.out.simplified(), "NVLinks 17 of 18 up");
        VERIFY_CONTAINS(listed.out.simplified(), "Link 16 Up, to a switch, 0 errors Link 17 Down");
        VERIFY_CONTAINS(listed.err, "Only 17 of its 18 NVLinks are up. Down: link 17.");
        VERIFY_CONTAINS(runOn("a100 0.nvlink_errors=1", quickHealth).err, "errors during the test");
        VERIFY_CONTAINS(runOn("h100*2 1.peer_speed=0.3", "bench peer --effort 0.001").err,
                        "Lower than the link should give: To GPU 1");
    }

    void anXidFailsACardOnlyIfTheHardwareIsBehindIt()
    {
        for (const char* command : {quickBench, quickHealth}) {
            const Outcome hardware = runOn("l4 0.xid=74", command);
            QCOMPARE(hardware.exitCode, 1);
            VERIFY_CONTAINS(hardware.out.simplified(), "Xid 74, an NVLink error");
            const Outcome program = runOn("l4 0.xid=31", command);
            QCOMPARE(program.exitCode, 0);
            VERIFY_CONTAINS(program.out + program.err, "Xid 31");
        }
    }

    /// A GTX 1080 does FP16 at a 64th of its FP32, and an H800 FP64.
    void noLaunchIsLongOnASlowUnit()
    {
        for (const char* profile : {"gtx-1080", "h800", "rtx-3060-laptop"}) {
            for (const char* command : {"bench arithmetic --effort 0.001", quickHealth})
                QCOMPARE(runOn(profile + QString(" 0.watchdog_ms=15"), command).exitCode, 0);
        }
    }
};

QTEST_GUILESS_MAIN(GpuProfilesTest)
#include "tst_gpu_profiles.moc"
