#include "core/genome/sequence/packed_text.h"
#include "core/genome/sequence/tandem_repeats.h"
#include "tests/support/match_case.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

std::string repeated(const std::string& unit, std::size_t copies)
{
    return QByteArray::fromStdString(unit).repeated(static_cast<qsizetype>(copies)).toStdString();
}

/// The letters are digits, and "?" is the stop.
PackedText packed(const std::string& letters, uint32_t symbolShift)
{
    const auto source = [&](uint32_t begin, std::span<std::uint8_t> codes) {
        std::ranges::generate(codes, [&] { return static_cast<std::uint8_t>(letters[begin++] - '0'); });
    };
    return {static_cast<uint32_t>(letters.size()), symbolShift, '?' - '0', source, {}};
}

} // namespace

class TandemRepeatsTest : public QObject {
    Q_OBJECT

private slots:
    void aSkipReachesTheEndOfARepeatAndNeverPassesIt_data()
    {
        QTest::addColumn<std::string>("unit");
        CaseMaker maker(1);
        for (const std::size_t period : {1, 2, 7, 17, 65, 171, 240, 257, 2057})
            QTest::addRow("period %zu", period) << maker.randomLetters(period, "0123");
        QTest::newRow("a repeat inside the unit") << repeated("012", 1500) + maker.randomLetters(301, "0123");
    }

    void aSkipReachesTheEndOfARepeatAndNeverPassesIt()
    {
        QFETCH(const std::string, unit);
        CaseMaker maker(2);
        const std::size_t copies = std::max<std::size_t>(641, 2561 / unit.size() + 1);
        const auto size = static_cast<uint32_t>(copies * unit.size());
        const auto known = static_cast<uint32_t>(16 * unit.size());
        for (const uint32_t symbolShift : {2U, 3U, 2U, 2U}) {
            std::array<PackedText, 2> texts;
            std::array<uint32_t, 2> starts{};
            for (std::size_t side = 0; side < 2; ++side) {
                const std::string flank = '?' + maker.randomLetters(maker.below(size), "4567");
                starts.at(side) = static_cast<uint32_t>(flank.size());
                texts.at(side) = packed(flank + repeated(unit, copies) + "8?", symbolShift);
            }
            const TextView one = texts[0].view();
            const TextView other = texts[1].view();
            const auto ahead = static_cast<uint32_t>(unit.size() * maker.below(copies / 4));
            const uint32_t at = size / 2;
            const uint32_t forwards =
                repeatedLength({one, starts[0] + at}, {other, starts[1] + at + ahead}, known);
            const uint32_t backwards =
                repeatedLength<true>({one, starts[0] + at}, {other, starts[1] + at + ahead}, known);
            QCOMPARE_LE(forwards, size - at - ahead);
            QCOMPARE_GT(forwards + 16, size - at - ahead);
            QCOMPARE_LE(backwards, at);
            QCOMPARE_GT(backwards + 16, at);
            QCOMPARE(repeatedLength({one, starts[0] + at}, {other, starts[1] + at + 1}, 1), 0U);
        }
    }

    void unlikePeriodsAndRandomTextGiveNoSkip()
    {
        const PackedText sevens = packed('?' + repeated("0120123", 3000) + '?', 2);
        const PackedText threes = packed('?' + repeated("012", 7000) + '?', 2);
        QCOMPARE(repeatedLength({sevens.view(), 9000}, {threes.view(), 9000}, 1000), 0U);
        QVERIFY(packed('?' + CaseMaker(3).randomLetters(500'000, "0123") + '?', 2).repeats().empty());
    }
};

QTEST_GUILESS_MAIN(TandemRepeatsTest)
#include "tst_tandem_repeats.moc"
