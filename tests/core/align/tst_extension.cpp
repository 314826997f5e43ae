#include "core/genome/extend/alignment.h"
#include "tests/support/extension_cases.h"

#include <QTest>

#include <ranges>

using namespace warpbench;
using namespace warpbench::genome;
using namespace warpbench::test;

namespace {

struct PlainScores {
    std::int64_t atCorner;
    std::int64_t anywhere;
};

/// Gotoh's recurrences over the whole matrix.
PlainScores plainScores(const std::string& reference, const std::string& query, const Scores& scores = {})
{
    constexpr std::int64_t never = -1'000'000'000;
    std::vector<std::int64_t> best(query.size() + 1, never);
    std::vector<std::int64_t> deletion = best;
    std::int64_t anywhere = 0;
    for (std::size_t row = 0; row <= reference.size(); ++row) {
        const std::vector<std::int64_t> above = best;
        std::int64_t insertion = never;
        for (std::size_t column = 0; column <= query.size(); ++column) {
            std::int64_t paired = row + column == 0 ? 0 : never;
            if (row > 0 && column > 0)
                paired = above[column - 1] +
                         (reference[row - 1] == query[column - 1] ? scores.match : scores.mismatch);
            if (column > 0)
                insertion = std::max(insertion + scores.gapExtend, best[column - 1] + scores.gapOpen);
            deletion[column] = std::max(deletion[column] + scores.gapExtend, above[column] + scores.gapOpen);
            best[column] = std::max({paired, insertion, deletion[column]});
            anywhere = std::max(anywhere, best[column]);
        }
    }
    return {best.back(), anywhere};
}

/// Whether the edits, which come from the far end, say the truth about the letters.
bool replays(std::span<const Edit> edits, const ExtensionCases::Pair& pair)
{
    std::size_t reference = 0;
    std::size_t query = 0;
    for (const Edit edit : std::views::reverse(edits)) {
        for (uint32_t base = 0; edit.referenceLength() == edit.queryLength() && base < edit.length();
             ++base) {
            if ((pair.reference.at(reference + base) == pair.query.at(query + base)) !=
                (edit.kind() == EditKind::Match))
                return false;
        }
        reference += edit.referenceLength();
        query += edit.queryLength();
    }
    return reference <= pair.reference.size() && query <= pair.query.size();
}

} // namespace

class ExtensionTest : public QObject {
    Q_OBJECT

private slots:
    void scoresEqualPlainDynamicProgrammingInsideTheBand()
    {
        for (const auto& [maxLength, scores] : {std::pair{3U, Scores()},
                                                {20, {}},
                                                {126, {}},
                                                {126, {2, -4, -6, -2}},
                                                {126, {100, -90, -100, -30}}}) {
            const ExtensionCases cases(1, 1500, maxLength);
            ExtensionJob job = cases.job(10'000);
            job.scores = scores;
            const ExtensionResults results = extendOnCpu(job, {});
            for (std::size_t index = 0; index < job.extensions.size(); ++index) {
                const ExtensionCases::Pair& pair = cases.pair(index);
                const bool hasTarget = job.extensions[index].hasTarget;
                const PlainScores plain = plainScores(pair.reference, pair.query, scores);
                QCOMPARE(results.answers[index].reachedTarget, hasTarget);
                QVERIFY(replays(results.editsOf(results.answers[index]), pair));
                const EditCounts counts = EditCounts::of(results.editsOf(results.answers[index]));
                QCOMPARE(counts.score(scores), hasTarget ? plain.atCorner : plain.anywhere);
                QVERIFY(!hasTarget || (counts.referenceLength() == pair.reference.size() &&
                                       counts.queryLength() == pair.query.size()));
            }
        }
    }

    void theBandFollowsARelatedSequenceThatDrifts()
    {
        // Ten deletions of 32 bases take the alignment far beyond the band's width from the first diagonal.
        CaseMaker maker(2);
        std::vector<uint64_t> reference(250);
        std::ranges::generate(reference, [&] {
            return (uint64_t{maker.below(1ULL << 32)} << 32 | maker.below(1ULL << 32)) & 0x3333333333333333;
        });
        std::vector<uint64_t> query;
        for (std::size_t word = 0; word < reference.size(); ++word) {
            if (word % 25 != 10 && word % 25 != 11)
                query.push_back(reference[word]);
        }
        const Extension extension{0, 0, 4000, 3680, false, false};
        const ExtensionResults results = extendOnCpu(
            {{reference.data(), reference.size(), 0}, {query.data(), query.size(), 0}, {&extension, 1}, 400},
            {});
        QCOMPARE(EditCounts::of(results.edits).score({}), 3 * 3680 - 10 * (10 + 31 * 7));
    }

    void longExtensionsReplayAndNeverBeatThePlainScore()
    {
        const ExtensionCases cases(3, 120, 1200);
        int optimal = 0;
        const ExtensionResults results = extendOnCpu(cases.job(10'000), {});
        for (std::size_t index = 0; index < results.answers.size(); ++index) {
            const std::span<const Edit> edits = results.editsOf(results.answers[index]);
            const PlainScores plain = plainScores(cases.pair(index).reference, cases.pair(index).query);
            const std::int64_t best = results.answers[index].reachedTarget ? plain.atCorner : plain.anywhere;
            QVERIFY(replays(edits, cases.pair(index)));
            QCOMPARE_LE(EditCounts::of(edits).score({}), best);
            optimal += EditCounts::of(edits).score({}) == best ? 1 : 0;
        }
        QCOMPARE_GE(optimal, 96);
    }

    void theLongestExtensionFits()
    {
        const ExtensionCases cases(4, 6, maxExtensionLength);
        const ExtensionResults results = extendOnCpu(cases.job(100'000), {});
        for (std::size_t index = 0; index < results.answers.size(); ++index)
            QVERIFY(replays(results.editsOf(results.answers[index]), cases.pair(index)));
    }

    void aScoreBeyondSixteenBitsIsStillExact()
    {
        const std::vector<uint64_t> sameLetter(maxExtensionLength / 16 + 1, 0);
        const Bases text{sameLetter.data(), sameLetter.size(), 0};
        for (const int gap : {4560, 4570, 4580, 4700, 9990}) {
            const Extension extension{0, 0, 10, static_cast<std::uint16_t>(10 + gap), false, true};
            const ExtensionResults results = extendOnCpu({text, text, {&extension, 1}, 100'000}, {});
            QCOMPARE(EditCounts::of(results.edits).score({}), 3 * 10 - 3 - 7 * gap);
        }
    }

    void aVeryLongRunIsSplitForBam()
    {
        std::vector<Edit> edits;
        appendEdit(edits, EditKind::Match, Edit::maxLength - 1);
        appendEdit(edits, EditKind::Match, 3);
        QVERIFY(
            (edits == std::vector{Edit::of(EditKind::Match, Edit::maxLength), Edit::of(EditKind::Match, 2)}));
    }
};

QTEST_GUILESS_MAIN(ExtensionTest)
#include "tst_extension.moc"
