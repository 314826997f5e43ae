#include "tests/support/matcher_checks.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::test;

class MatchingTest : public QObject {
    Q_OBJECT

private slots:
    void tinyInputsAgreeWithBruteForce() { checkAgainstBruteForce(cpuMatcher, 12, 600); }
    void smallInputsAgreeWithBruteForce() { checkAgainstBruteForce(cpuMatcher, 120, 600); }
    void longRepeatsAgreeWithBruteForce() { checkAgainstBruteForce(cpuMatcher, 2400, 40); }
    void longMatchesAreWhole() { checkLongMatches(cpuMatcher); }
    void tandemRepeatsGiveAMatchOnEachDiagonal() { checkTandemRepeats(cpuMatcher); }
    void batchesDoNotChangeTheResult() { checkManyBatches(cpuMatcher); }

    void threadsDoNotChangeTheOrderOfTies()
    {
        MatchCase repeats = CaseMaker(3).randomCase(40'000);
        repeats.settings.match = {genome::MatchMode::All, 12, genome::Strands::Both, true};
        repeats.settings.threads = 1;
        const QByteArray alone = runCase(repeats).output;
        repeats.settings.threads = 7;
        QVERIFY(alone.count('\n') > 1000);
        QVERIFY(runCase(repeats).output == alone);
    }

    void anUnrelatedRecordChangesNoOtherRow()
    {
        MatchCase plain{{{"a", "TTACGGATCCAGT"}, {"b", "CCACGGATT"}}, {{"q", "CACGGATCC"}}, {}};
        plain.settings.match = {genome::MatchMode::All, 5, genome::Strands::Both, false};
        MatchCase withNs = plain;
        withNs.reference.push_back({"c", std::string(500, 'N')});
        QCOMPARE(runCase(withNs).output, runCase(plain).output);
    }

    void pafCountsFromZeroOnTheTypedStrand()
    {
        MatchCase pair{{{"x", "GG"}, {"r", "TTACGGATCCAGT"}}, {{"q", "TTGATCCGTGG"}}, {}};
        pair.settings.match = {genome::MatchMode::UniqueInReference, 5, genome::Strands::Both, false};
        pair.settings.format.format = genome::OutputFormat::Paf;
        QCOMPARE(runCase(pair).output, "q\t11\t2\t7\t+\tr\t13\t5\t10\t5\t5\t255\tNM:i:0\tcg:Z:5=\n"
                                       "q\t11\t2\t9\t-\tr\t13\t2\t9\t7\t7\t255\tNM:i:0\tcg:Z:7=\n");
    }
};

QTEST_GUILESS_MAIN(MatchingTest)
#include "tst_matching.moc"
