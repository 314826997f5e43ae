#include "core/align/view/match_order.h"
#include "core/align/view/plot_scene.h"
#include "tests/support/match_case.h"
#include "tests/support/sample_matches.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::align;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

std::shared_ptr<MatchSet> crowdedMatches(std::size_t count)
{
    CaseMaker maker(1);
    const auto below = [&](std::size_t limit) { return static_cast<std::uint32_t>(maker.below(limit)); };
    auto set = sampleMatches();
    set->matches.clear();
    for (std::size_t index = 0; index < count; ++index)
        set->matches.push_back(
            {0, below(900), 2 * below(2), below(300), (1 + below(100)) & 0xff, below(2) & 1});
    return set;
}

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

private slots:
    void recordsLieEndToEndInFileOrder()
    {
        const PlotLayout layout(sampleMatches(), {});
        QVERIFY((layout.whole() == Region{{0, 1000}, {0, 1000}}));
        QVERIFY((layout.segment(2).region == Region{{0, 450}, {550, 1000}}));
        QVERIFY(layout.segment(2).isFalling);
        QVERIFY((layout.queryAxis().slotsInView({0, 1000}, 200) == std::vector<std::size_t>{0, 2}));
    }

    void sortingAndFlippingMakeADiagonal()
    {
        const PlotLayout layout(sampleMatches(), {true, true});
        QCOMPARE(layout.queryAxis().length(), 900);
        QVERIFY((layout.segment(2).region == Region{{0, 450}, {0, 450}}));
        QVERIFY((layout.segment(0).region == Region{{600, 1000}, {500, 900}}));
        QVERIFY(!layout.segment(2).isFalling && layout.segment(1).isFalling);
        QCOMPARE(layout.queryAxis().offset(2, 100), 400);
    }

    void onlyTheDiagonalItselfCanBePicked()
    {
        const PlotLayout layout(sampleMatches(), {});
        QCOMPARE(layout.matchIn({{95, 105}, {895, 905}}).value_or(9), 2U);
        QVERIFY(!layout.matchIn({{95, 105}, {645, 655}}));
    }

    void fewMatchesAreClippedLines()
    {
        const PlotLayout layout(sampleMatches(), {});
        const auto lines = std::get<std::vector<Segment>>(makeScene(layout, {{100, 700}, {50, 800}}, 10, 10));
        QCOMPARE(lines.size(), 2U);
        QVERIFY((lines[0].region == Region{{650, 700}, {50, 100}}));
        QVERIFY((lines[1].region == Region{{200, 450}, {550, 800}}));
    }

    void aGappedAlignmentIsClippedAlongItsOwnSlope()
    {
        const Region view{{0, 75}, {0, 150}};
        const Segment falling = Segment{{{0, 100}, {0, 200}}, true, 0.9}.clippedTo(view).value_or(Segment());
        QVERIFY((falling.region == Region{{25, 75}, {50, 150}}));
        QCOMPARE(falling.identity, 0.9);
    }

    void densityLosesNoBase()
    {
        const auto set = crowdedMatches(maxSceneSegments + 1);
        std::array<double, 2> expected{};
        for (const Match& match : set->matches)
            expected[match.isReverse] += match.length;
        const PlotLayout layout(set, {});
        const auto grid = std::get<DensityGrid>(makeScene(layout, layout.whole(), 50, 40));
        std::array<double, 2> drawn{};
        for (const DensityGrid::Cell& cell : grid.cells)
            drawn = {drawn[0] + cell.rising, drawn[1] + cell.falling};
        QVERIFY(std::abs(drawn[0] - expected[0]) < 1 && std::abs(drawn[1] - expected[1]) < 1);
        QCOMPARE(grid.cells[22 * 50 + 25].rising, 0.0F); // The unmatched record.
    }

    void sortingIsStableAcrossMerges()
    {
        const auto set = crowdedMatches(600'000);
        const std::vector<std::uint32_t> order = sortedOrder(*set, MatchField::Length, true);
        std::vector<std::uint32_t> expected(order.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::stable_sort(expected, std::greater(), [&](std::uint32_t index) -> std::uint32_t {
            return set->matches[index].length;
        });
        QCOMPARE(order.size(), 600'000U);
        QVERIFY(order == expected);
    }
};

QTEST_GUILESS_MAIN(ViewTest)
#include "tst_view.moc"
