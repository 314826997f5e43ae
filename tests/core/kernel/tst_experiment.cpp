#include "core/base/secrets.h"
#include "core/kernel/experiment/space.h"
#include "core/kernel/source/build.h"
#include "core/kernel/tuning/search.h"
#include "core/kernel/tuning/tuning.h"
#include "tests/support/scratch.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::kernel;
using namespace warpbench::test;

namespace {

Space spaceOf(const QString& source)
{
    return Space::of(Experiment::of(labLinesIn(source, "k.cu"), {}), {}, {});
}

Trial timed(const Space& space, std::size_t variant, const QList<double>& timesMs,
            const char* state = Trial::correct)
{
    Trial trial = Trial::of(space, variant);
    trial.state = state;
    trial.timesMs = trial.finalTimesMs = timesMs;
    return trial;
}

} // namespace

class ExperimentTest : public QObject {
    Q_OBJECT

private slots:
    /// The values are Python's.
    void expressionsMeanWhatPythonMeans_data()
    {
        QTest::addColumn<double>("value");
        for (const auto& [text, value] : {std::pair{"7 / 2", 3.5},
                                          {"-7 // 2", -4},
                                          {"-7 % 3", 2},
                                          {"-2 ** 2", -4},
                                          {"2 ** 3 ** 2", 512},
                                          {"1 << 2 + 1", 8},
                                          {"1 < 3 < 2", 0},
                                          {"not 1 == 2 and 5 or 6", 5},
                                          {"0 and 1 / 0", 0},
                                          {"([1] + [2**i for i in range(1, 6)])[-1]", 32},
                                          {"max(list(range(2, 9, 3)))", 8},
                                          {"1_000", 1000}})
            QTest::newRow(text) << value;
    }

    void expressionsMeanWhatPythonMeans()
    {
        QFETCH(const double, value);
        QCOMPARE(Expression(QTest::currentDataTag(), "here").evaluate({}).toNumber(), value);
    }

    void aMistakeNamesItsLine_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* line : {"blok 32", "tune A = [1,", "tune A = range(1 << 40)", "tune A = 1 // 0",
                                 "tune A = open('x')", "tune A = []"})
            QTest::newRow(line) << line;
    }

    void aMistakeNamesItsLine()
    {
        QFETCH(const QString, line);
        VERIFY_CONTAINS(messageFrom([&] { spaceOf("\n// lab: " + line); }), "k.cu, line 2");
    }

    void conditionsLeaveOnlyTheirVariants()
    {
        const Space space = spaceOf("// lab: tune M = [32, 64, 128]; tune N = [32, 64, 128]; tune K = [8, "
                                    "16, 32]; tune PAD = [0, 4]\r\n"
                                    "// lab: tune WM = [2, 4, 8]; tune WN = [2, 4, 8]; where 64 <= (N // WN) "
                                    "* (M // WM) <= 1024\r\n");
        QCOMPARE(space.size(), 426U); // As Kernel Tuner counts them.
    }

    void theSearchFindsAMinimumWithinItsBudgetAndRepeatsNoVariant()
    {
        const Space space = spaceOf("// lab: tune X = range(30); tune Y = range(30); tune Z = [0, 1]");
        for (unsigned seed = 0; seed < 5; ++seed) {
            Search search(space, 150, seed);
            QSet<std::size_t> tried;
            double best = 1e9;
            while (const std::optional<std::size_t> variant = search.next()) {
                const Space::Coordinates at = space.at(*variant);
                const double timeMs = 20 + std::abs(at[0] - 21) + std::abs(at[1] - 7) + 5 * at[2];
                search.tell(*variant, timeMs);
                tried << *variant;
                best = std::min(best, timeMs);
            }
            QCOMPARE(tried.size(), 150);
            QCOMPARE(best, 20);
        }
    }

    void aWrongVariantNeverWinsAndATieIsATie()
    {
        const Space space = spaceOf("// lab: tune X = range(4)");
        Tuning tuning = Tuning::of(space, 4);
        tuning.trials = {timed(space, 0, {0.1, 0.1, 0.1}, Trial::wrong), timed(space, 1, {1.0, 1.04, 0.96}),
                         timed(space, 2, {1.005, 1.04, 0.97}), timed(space, 3, {2.0, 2.01, 1.99})};
        QCOMPARE(tuning.winners().size(), 2);
        QCOMPARE(toDefines(tuning), "#define X 1\n");
    }

    /// The figures are those of NVIDIA's occupancy calculator.
    void occupancyNamesItsLimit()
    {
        const Occupancy byRegisters = Occupancy::of(90, 256, 48, 0);
        QCOMPARE(std::pair(byRegisters.blocks, byRegisters.limit), std::pair(5, QString("registers")));
        const Occupancy byShared = Occupancy::of(86, 128, 32, 32 * 1024);
        QCOMPARE(std::pair(byShared.blocks, byShared.limit), std::pair(3, QString("shared memory")));
    }

    void maskingLeavesCodeAloneButNotItsSecrets()
    {
        const QString code = "int token = token_ids[i];\nfloat key = password_hash2 * 3;\n";
        const QJsonValue saved = QJsonObject{
            {"sources", QJsonObject{{"k.cu", code + "const char* password = \"hunter2hunter\";"}}},
            {"values", QJsonObject{{"token", "random(1024)"}}}};
        const QJsonValue masked = SecretMasker(SecretMasker::Purpose::Sharing, saved)(saved);
        QCOMPARE(masked["sources"]["k.cu"].toString(), code + "const char* password = \"[masked]\";");
        QCOMPARE(masked["values"], saved["values"]);
    }
};

QTEST_GUILESS_MAIN(ExperimentTest)
#include "tst_experiment.moc"
