#include "core/genome/extend/edit_path.h"
#include "core/genome/extend/piece_aligner.h"
#include "core/genome/seed/sampled_index.h"
#include "core/map/presets.h"
#include "tests/support/dna_maker.h"

#include <QTest>

using namespace warpbench;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

std::vector<std::uint8_t> codesOf(const QByteArray& bases)
{
    std::vector<std::uint8_t> codes;
    for (const char base : bases)
        codes.push_back(
            static_cast<std::uint8_t>(std::min<std::size_t>(std::string_view("ACGT").find(base), 15)));
    return codes;
}

PackedText packed(const QByteArray& bases)
{
    const std::vector<std::uint8_t> codes = codesOf('|' + bases + '|');
    return {static_cast<uint32_t>(codes.size()),
            2,
            15,
            [&](uint32_t begin, std::span<std::uint8_t> out) {
                std::copy_n(&codes[begin], out.size(), out.begin());
            },
            {}};
}

/// Every cell, and every length of gap. Returns the score of the last cell, and the best of all.
std::pair<int, int> plainScores(const QByteArray& query, const QByteArray& reference,
                                const TwoPieceScores& scores)
{
    const std::vector<std::uint8_t> rows = codesOf(query);
    const std::vector<std::uint8_t> columns = codesOf(reference);
    std::vector<std::vector<int>> cells(rows.size() + 1, std::vector<int>(columns.size() + 1));
    int best = 0;
    for (uint32_t row = 0; row <= rows.size(); ++row) {
        for (uint32_t column = row == 0 ? 1 : 0; column <= columns.size(); ++column) {
            int& cell = cells[row][column];
            cell = row > 0 && column > 0
                       ? cells[row - 1][column - 1] + scores.bases.of(rows[row - 1], columns[column - 1])
                       : -1'000'000;
            for (uint32_t gap = 1; gap <= row; ++gap)
                cell = std::max(cell, cells[row - gap][column] - scores.gapCost(gap));
            for (uint32_t gap = 1; gap <= column; ++gap)
                cell = std::max(cell, cells[row][column - gap] - scores.gapCost(gap));
            best = std::max(best, cell);
        }
    }
    return {cells.back().back(), best};
}

struct Replay {
    int score = 0;
    PathPoint end{};
    bool isRight = true;
};

Replay aligned(const QByteArray& query, const QByteArray& reference, const TwoPieceScores& scores,
               uint32_t margin, int zDrop)
{
    const std::vector<std::uint8_t> bases = codesOf(query + reference);
    const Piece piece{0, static_cast<uint32_t>(query.size()), static_cast<uint32_t>(reference.size()), margin,
                      zDrop};
    const AlignedPieces result = alignPiecesOnCpu({{&piece, 1}, bases, scores}, {});
    Replay replay;
    for (const Edit edit : result.editsOf(0)) {
        const bool isGap = edit.referenceLength() != edit.queryLength();
        replay.score -= isGap ? scores.gapCost(edit.length()) : 0;
        for (uint32_t offset = 0; !isGap && offset < edit.length(); ++offset) {
            const int score = scores.bases.of(bases.at(replay.end.query + offset),
                                              bases.at(piece.rows + replay.end.reference + offset));
            replay.score += score;
            replay.isRight = replay.isRight && (score > 0) == (edit.kind() == EditKind::Match);
        }
        replay.end = replay.end.after(edit);
    }
    replay.isRight = replay.isRight && (zDrop > 0 || replay.end == PathPoint{piece.columns, piece.rows});
    return replay;
}

} // namespace

class PiecesTest : public QObject {
    Q_OBJECT

private slots:
    void aWideBandFindsTheBestScore()
    {
        DnaMaker maker(1);
        for (int trial = 0; trial < 240; ++trial) {
            const TwoPieceScores& scores =
                map::presets()[static_cast<std::size_t>(trial) % map::presets().size()].align.scores;
            const QByteArray reference = maker.bases(1 + maker.below(130), trial % 5 == 0 ? "AACN" : "ACGT");
            const QByteArray query = maker.changed(reference, 100, 30)
                                         .replace(maker.below(reference.size()) / 2, maker.below(40),
                                                  maker.bases(maker.below(70))) +
                                     'A';
            const auto [last, best] = plainScores(query, reference, scores);
            const Replay whole = aligned(query, reference, scores, 300, 0);
            const Replay extended = aligned(query, reference, scores, 300, 10'000);
            QVERIFY(whole.isRight && extended.isRight);
            QCOMPARE(whole.score, last);
            QCOMPARE(extended.score, best);
        }
    }

    /// The longer ones are beyond scores of 16 bits.
    void aNarrowBandFollowsARelative()
    {
        DnaMaker maker(2);
        for (const qsizetype length : {300, 1100, 1400, 3000}) {
            const TwoPieceScores& scores = map::presetNamed("asm5").align.scores;
            const QByteArray reference = maker.bases(length);
            const QByteArray query = maker.changed(reference, 5, 3);
            for (const int zDrop : {0, 200}) {
                const Replay narrow = aligned(query, reference, scores, 24, zDrop);
                QVERIFY(narrow.isRight);
                QCOMPARE(narrow.score, aligned(query, reference, scores, 4000, zDrop).score);
                QCOMPARE_GT(narrow.score, length / 3);
            }
        }
    }

    void aViewReadsEitherStrandFromAnyPlace()
    {
        const QByteArray bases = DnaMaker(3).bases(70);
        const PackedText text = packed(bases);
        const std::vector<std::uint8_t> opposite = codesOf(reverseComplementOf(bases));
        const StrandView view{text.words().data(), 70, true, true};
        for (uint32_t offset = 0; offset < opposite.size(); ++offset) {
            QCOMPARE(view.base(offset), opposite[offset]);
            for (uint32_t index = 0; index < basesPerWord; ++index)
                QVERIFY(offset + index < opposite.size()
                            ? baseIn(view.word(offset), index) == opposite[offset + index]
                            : baseIn(view.word(offset), index) >= unknownBit);
        }
    }

    void everySeedOfEitherStrandIsInTheIndex()
    {
        const QByteArray bases = DnaMaker(4).genome(300'000);
        const PackedText text = packed(bases);
        const PackedText opposite = packed(reverseComplementOf(bases));
        for (const map::Seeding seeding :
             {map::Seeding::Accurate, map::Seeding::Noisy, map::Seeding::Sensitive}) {
            for (const uint64_t size : {100'000ULL, 3'000'000'000ULL}) {
                const SeedShape shape = map::presets().front().seedRules(seeding, size).shape;
                const SampledIndex index(text, shape, {});
                const SampledIndexView& view = index.view();
                uint32_t found = 0;
                forEachSeed(
                    opposite.words().data(), 0, opposite.size(), shape,
                    [&](uint32_t position, uint64_t hash) {
                        const uint32_t* starts = view.starts + view.bucketOf(hash);
                        const std::span bucket(view.positions + starts[0], view.positions + starts[1]);
                        found += bucket.size() > SampledIndexView::maxBucketSize ||
                                 std::ranges::binary_search(bucket, text.size() - position - shape.span);
                    });
                QCOMPARE(found, view.starts[view.bucketCount]);
                QCOMPARE_GT(found, 10'000U);
            }
        }
    }
};

QTEST_GUILESS_MAIN(PiecesTest)
#include "tst_pieces.moc"
