#include "core/device/describe.h"
#include "core/device/properties.h"
#include "core/device/reading_views.h"
#include "core/device/survey.h"
#include "core/project/project.h"
#include "tests/support/recorded.h"
#include "tests/support/sample_devices.h"
#include "tests/support/scratch.h"

#include <QRegularExpression>
#include <QTest>

using namespace warpbench;
using namespace warpbench::device;
using namespace warpbench::test;

namespace {

QString valueOf(const Device& device, const QString& search)
{
    return matching(propertySections(device), search).value(0).facts.value(0).value;
}

Reading readingAt(int second, std::optional<double> watts)
{
    Reading reading;
    reading.time = QDateTime::fromSecsSinceEpoch(second).toUTC();
    reading[Metric::Power] = watts;
    return reading;
}

} // namespace

class DeviceTest : public QObject {
    Q_OBJECT

private slots:
    void aLongWatchKeepsItsWholeSpanAndEveryThrottle()
    {
        Survey survey;
        for (int second = 0; second < 1000; ++second) {
            Reading reading = readingAt(second, 100);
            reading.throttle = Throttle{second == 777 ? 4U : 0U};
            survey.addRound({reading}, second, 100);
        }
        QCOMPARE(survey.readings.size(), 63);
        for (int second = 0; const Reading& reading : survey.readings) {
            QCOMPARE(reading.time.toSecsSinceEpoch(), second);
            QCOMPARE(reading.throttle.value_or(Throttle()).bits, second == 768 ? 4U : 0U);
            second += 16;
        }
    }

    void theTableNamesTheAttributesAsCudaHDoes()
    {
        const QString header = readFile(WARPBENCH_CUDA_H);
        QMultiMap<int, QString> names;
        for (const auto& match :
             QRegularExpression(R"(CU_DEVICE_ATTRIBUTE_(\w+)\s*=\s*(\d+))").globalMatch(header))
            names.insert(match.captured(2).toInt(), match.captured(1).toLower());
        names.insert(16, "multiprocessors");
        constexpr int lastOfCuda13 = 147;
        for (int attribute = 1; attribute <= lastOfCuda13; ++attribute)
            QVERIFY2(names.contains(attribute, attributeKey(attribute).remove("_khz")),
                     qPrintable(attributeKey(attribute)));
        QSet<QString> keys;
        for (const Property& property : knownProperties())
            keys << property.key;
        QCOMPARE(keys.size(), knownProperties().size());
    }

    void peaksAreThoseOfTheDataSheets_data()
    {
        QTest::addColumn<QJsonObject>("card");
        QTest::addColumn<QList<double>>("sheet"); // GB/s, then FP64, FP32, FP16 and tensor TFLOPS
        const auto row = [](const Device& device, const QList<double>& sheet) {
            QTest::newRow(qPrintable(device.name())) << device.properties << sheet;
        };
        row(sampleA100(), {1555, 9.7, 19.5, 78, 312});
        row(sampleDevice("Tesla V100-SXM2-16GB", "7.0", 80, 1530, 877, 4096), {900, 7.8, 15.7, 31.4, 125});
        row(sampleDevice("Tesla T4", "7.5", 40, 1590, 5001, 256), {320, 0.254, 8.1, 16.3, 65});
        row(sampleDevice("NVIDIA GeForce GTX 1660", "7.5", 22, 1785, 4001, 192),
            {192, 0.157, 5.03, 10.05, 0});
        row(sampleDevice("NVIDIA GeForce RTX 3090", "8.6", 82, 1695, 9751, 384),
            {936, 0.556, 35.6, 35.6, 71});
        row(sampleDevice("NVIDIA GeForce RTX 4090", "8.9", 128, 2520, 10501, 384),
            {1008, 1.29, 82.6, 82.6, 165.2});
        row(sampleDevice("A card of the future", "14.0", 100, 2000, 1000, 256), {64, 0, 0, 0, 0});
    }

    void peaksAreThoseOfTheDataSheets()
    {
        QFETCH(const QJsonObject, card);
        QFETCH(QList<double>, sheet);
        for (const char* key : {"peak_memory_gbs", "peak_fp64_tflops", "peak_fp32_tflops", "peak_fp16_tflops",
                                "peak_tensor_tflops"}) {
            const double expected = sheet.takeFirst();
            QCOMPARE(card.contains(key), expected > 0);
            QVERIFY2(std::abs(card[key].toDouble() - expected) <= 0.01 * expected, key);
        }
        QCOMPARE(Device{card}.tensorTypes().isEmpty(), card["name"].toString().contains("GTX"));
    }

    void propertiesReadAsWords()
    {
        const Device device{{{"l2_cache_size", 52'428'800},
                             {"memory_clock_rate_khz", 2'619'000},
                             {"compute_mode", 3},
                             {"mempool_supported_handle_types", 25},
                             {"numa_id", -1},
                             {"slowdown_margin_celsius", -2},
                             {"peer_access", QJsonArray{1, 3}},
                             {"attribute_200", 5},
                             {"gpu_pci_device_id", -1}}};
        QCOMPARE(valueOf(device, "L2  CACHE"), "50 MiB (52,428,800 bytes)");
        QCOMPARE(valueOf(device, "memory clock mhz"), "2,619 MHz");
        QCOMPARE(valueOf(device, "compute mode"), "One process");
        QCOMPARE(valueOf(device, "handles pool"), "File descriptor, Fabric, 0x10");
        QCOMPARE(valueOf(device, "node of the GPU"), "None");
        QCOMPARE(valueOf(device, "margin slowdown"), "-2 °C");
        QCOMPARE(valueOf(device, "peer access"), "GPU 1, GPU 3");
        QCOMPARE(valueOf(device, "attribute 200"), "5");
        QCOMPARE(valueOf(device, "vendor"), "0xFFFFFFFF");
        QCOMPARE(valueOf(device, "warp size"), "Not reported");
    }

    void anAbsentReadingIsNeverZero()
    {
        Reading reading = readingAt(0, 0);
        reading.processes = {{7, "=cmd|\"a,b;\nc\"", true, std::nullopt}};
        const Reading back = readingsFromColumns(toColumns({readingAt(1, 2), reading})).at(1);
        QCOMPARE(back.toJson(), reading.toJson());
        QVERIFY(back[Metric::Power] == 0 && !back[Metric::Fan] && !back.throttle);
        QVERIFY(back.toJson().value("fan_percent").isNull());
        QCOMPARE(gaugeFact(Gauge::Power, back).value, "0 W");
        QCOMPARE(gaugeFact(Gauge::Temperature, back).value, "Not reported");
        QVERIFY(gaugeChart(Gauge::Temperature, {back}, back.time).series.isEmpty());
        VERIFY_CONTAINS(back.toCsv(), "N/A,0,N/A");
        VERIFY_CONTAINS(back.toCsv(), ",N/A,\"7:N/A:=cmd|\"\"a,b  c\"\"\"\n");
    }

    void aLineBreaksWhereReadingsAreMissing()
    {
        const QList readings{readingAt(0, 1), readingAt(1, std::nullopt), readingAt(2, 3), readingAt(60, 4),
                             readingAt(61, 5)};
        QString line;
        const Chart chart = gaugeChart(Gauge::Power, readings, readings.front().time);
        for (const Chart::Point& point : chart.series.at(0).points)
            line += std::isnan(point.y) ? " " : QString::number(point.y);
        QCOMPARE(line, "1 3 45");
    }

    void throttlingIsPutInWords()
    {
        const Throttle throttle{Throttle::idle | Throttle::powerCap | Throttle::heat};
        QCOMPARE(throttle.causes(), "the power limit and heat");
        QCOMPARE(Throttle::fromKeys(throttle.keys()).bits, throttle.bits);
        QCOMPARE(Throttle{1 << 20}.keys(), QStringList{"other"});
        QVERIFY(!Throttle{Throttle::idle}.slowsWork());
    }

    void aPassingThrottleBitIsNoDistress()
    {
        const auto distressIn = [](const QList<std::uint64_t>& seen) {
            QList<Reading> readings;
            for (const std::uint64_t bits : seen)
                readings.emplaceBack().throttle = {bits};
            return Distress::in(readings).causes.keys().join(' ');
        };
        QCOMPARE(distressIn({0, 0x8, 0, 0x8, 0x20, 0x400, 0x204}), "");
        QCOMPARE(distressIn({0x8, 0x8, 0x8}), "hardware_slowdown");
        QCOMPARE(distressIn({0, 0x88, 0}), "hardware_slowdown power_brake");
        QCOMPARE(Throttle{0x600}.keys().join(' '), "board_limit reliability");
    }

    /// The tracer's table has whole cards' figures, and this one their rates.
    void bothTablesOfPeaksAgree()
    {
        int compared = 0;
        for (const QByteArray& line : readFile(dataPath("../../resources/gpu_peaks.tsv")).split('\n')) {
            const QStringList cells = QString::fromUtf8(line).split('\t');
            for (const char* capability : {"8.0", "8.6", "8.9", "9.0", "10.0", "12.0"}) {
                const Device device =
                    sampleDevice(cells.front().section('|', 0, 0), capability, 1, 1000, 0, 0);
                const double fp32 = cells.value(2).toDouble();
                if (fp32 == 0 || !device.number("peak_tensor_tflops"))
                    continue;
                const double ratio = device.number("peak_tensor_tflops").value_or(0) /
                                     device.number("peak_fp32_tflops").value_or(1);
                QVERIFY2(std::abs(cells[4].toDouble() / fp32 / ratio - 1) < 0.2, line);
                ++compared;
            }
        }
        QVERIFY(compared > 15);
    }

    void ourOwnProcessIsNotAnother()
    {
        const Process own{10, "warpbench", true, {}};
        const Process python{20, "python", true, {}};
        const Process desktop{30, "Xorg", false, {}};
        QCOMPARE(otherProcesses({own, python, desktop}, 10, false), QStringList{"python (PID 20)"});
        QCOMPARE(otherProcesses({own, {40, "game", false, 4e9}}, 10, true), QStringList{"game (PID 40)"});
        QCOMPARE(otherProcesses({own, {50, "explorer.exe", true, {}}}, 10, true), QStringList());
        QCOMPARE(otherProcesses({own, {60, "chrome", true, 2e8, true}}, 10, false), QStringList());
        // In a container, where our number is not the driver's.
        QCOMPARE(otherProcesses({own, desktop}, 1, false), QStringList());
        QCOMPARE(otherProcesses({own, python}, 1, false), QStringList{"1 other process"});
    }

    /// The file was saved by a release, on a GPU. It must never be made again.
    void aSavedRecordingOpensWhole()
    {
        const Project project = Project::open(dataPath("version-1-h100.wbproj"));
        QVERIFY(project.runs().at(3).bulk.isEmpty());
        const Survey survey = Survey::of(project.run(4));
        QCOMPARE(valueOf(survey.devices.at(0), "cuda cores 896"), "16,896");
        QCOMPARE(survey.readings.size(), project.run(4).result["readings"].toInteger());
        for (const Gauge gauge : allGauges)
            QCOMPARE(gaugeChart(gauge, survey.readings, {}).series.size(), 2);
        QCOMPARE(describe(project.run(1)).title, "Snapshot of H100 80GB HBM3");
    }
};

QTEST_GUILESS_MAIN(DeviceTest)
#include "tst_device.moc"
