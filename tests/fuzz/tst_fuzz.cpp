// The quick, seeded form. fuzzer.cpp searches the same targets for as long as it is given.

#include "tests/fuzz/mutation.h"
#include "tests/fuzz/target.h"

#include <QTest>

using namespace warpbench::fuzz;

class FuzzTest : public QObject {
    Q_OBJECT

private slots:
    void noInputDoesWorseThanBeRefused_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < m_targets.size(); ++index)
            QTest::newRow(m_targets[index].name) << index;
    }

    void noInputDoesWorseThanBeRefused()
    {
        QFETCH(const std::size_t, index);
        const Target& target = m_targets[index];
        const QByteArrayList seeds = target.seeds();
        for (const QByteArray& seed : seeds)
            QVERIFY2(target.accepts(seed), seed.left(200).constData());

        constexpr int rounds = 300;
        std::mt19937 random(1);
        int accepted = 0;
        for (int round = 0; round < rounds; ++round)
            accepted += target.accepts(mutated(seeds[round % seeds.size()], random)) ? 1 : 0;
        QVERIFY2(accepted > rounds / 20, "Too few inputs get past the first checks.");
    }

private:
    std::vector<Target> m_targets = allTargets();
};

QTEST_GUILESS_MAIN(FuzzTest)
#include "tst_fuzz.moc"
