#include "tests/core/align/gapped_cases.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::genome;
using namespace warpbench::test;

class SatellitesTest : public QObject {
    Q_OBJECT

private slots:
    void aGenomeWithASatelliteAndNsAlignsToItself()
    {
        CaseMaker maker(4);
        const std::string unit = maker.randomLetters(171);
        std::string genome = maker.randomLetters(5000);
        for (int copy = 0; copy < 150; ++copy)
            genome += maker.mutated(unit, 40);
        const std::size_t beforeNs = genome.size();
        genome += std::string(200'000, 'N') + maker.randomLetters(5000);
        for (const MatchMode mode : {MatchMode::UniqueInReference, MatchMode::All}) {
            MatchCase pair = gappedPair({{"r", genome}}, genome);
            pair.settings.match.mode = mode;
            const QList<QByteArray> lines = linesOf(runCase(pair).output);
            QCOMPARE(lines.size(), 2);
            QVERIFY(lines[0].contains("cg:Z:" + QByteArray::number(qsizetype(beforeNs)) + '=') &&
                    lines[1].contains("cg:Z:5000="));
        }
    }

    /// No copy is nearer to its own than to any other, so every anchor could run for 20,000 bases.
    void aSatelliteIsCoveredOnlyAFewTimesOver()
    {
        CaseMaker maker(7);
        const std::string unit = maker.randomLetters(171);
        std::string satellite;
        while (satellite.size() < 1'200'000)
            satellite += unit;
        MatchCase pair = gappedPair({{"r", maker.mutated(satellite, 50)}}, maker.mutated(satellite, 50));
        const auto depths = [&] {
            std::vector<int> depth(pair.query.front().letters.size());
            for (const QByteArray& line : linesOf(runCase(pair).output)) {
                const QList<QByteArray> fields = line.split('\t');
                std::for_each(depth.begin() + fields[2].toInt(), depth.begin() + fields[3].toInt(),
                              [](int& count) { ++count; });
            }
            std::ranges::sort(depth);
            return depth;
        };
        const std::vector<int> simplified = depths();
        pair.settings.gapped.simplifies = false;
        QCOMPARE_GT(simplified[simplified.size() / 200], 0);
        QCOMPARE_LT(simplified[simplified.size() / 2], 25);
        QCOMPARE_GT(depths()[simplified.size() / 2], 50);
    }

    /// Its anchors are as short and as sparse as those of the other copies. Only its identity tells it apart.
    void theTrueDiagonalOfASatelliteIsKept()
    {
        CaseMaker maker(9);
        const std::string unit = maker.randomLetters(171);
        std::string satellite;
        while (satellite.size() < 600'000)
            satellite += maker.mutated(unit, 80);
        MatchCase pair = gappedPair({{"r", satellite}}, maker.mutated(satellite, 40));
        const auto trueBases = [&] {
            qsizetype bases = 0;
            for (const QByteArray& line : linesOf(runCase(pair).output)) {
                const QList<QByteArray> fields = line.split('\t');
                bases += fields[2] == fields[7] && fields[3] == fields[8] ? fields[10].toInt() : 0;
            }
            return bases;
        };
        const qsizetype simplified = trueBases();
        pair.settings.gapped.simplifies = false;
        QCOMPARE_GT(simplified, 100'000);
        QCOMPARE_GE(simplified, trueBases() * 95 / 100);
    }
};

QTEST_GUILESS_MAIN(SatellitesTest)
#include "tst_satellites.moc"
