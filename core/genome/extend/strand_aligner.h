#pragma once

#include "core/genome/chain/chainer.h"
#include "core/genome/extend/alignment.h"
#include "core/genome/extend/crowd.h"
#include "core/genome/extend/extend_options.h"
#include "core/genome/extend/extender.h"
#include "core/genome/sequence/query_batch.h"

namespace warpbench::genome {

/// Turns the chains of one query strand into alignments, in rounds. Each round asks for extensions that
/// do not depend on one another, so that a GPU can take those of all strands at once.
///
/// 1. Anchors are extended forwards: to the next of their chain, or else towards the nearest other. Those
///    with far to go wait, because most are copies in a repeat, which the paths of this round hide.
/// 2. Those that waited and are not hidden are extended likewise. If there is a Crowd, its trials take a
///    round before that, and those of it that are neither the best nor left out take one after.
/// 3. Every path that this gives is extended backwards, towards the nearest end of another.
class StrandAligner {
public:
    /// One round's answers to this strand's extensions.
    struct Answers {
        const ExtensionResults* results;
        std::size_t first;

        const Extended& operator[](std::size_t index) const { return results->answers[first + index]; }
        std::span<const Edit> editsOf(std::size_t index) const { return results->editsOf((*this)[index]); }
    };

    StrandAligner(const RecordTable& reference, const QueryStrand& strand, const ExtendOptions& options)
        : m_reference(reference), m_strand(strand), m_options(options)
    {
    }

    std::vector<Extension> planNear(std::vector<Chain> chains);
    std::vector<Extension> planTrials();
    std::vector<Extension> planFar();
    std::vector<Extension> planCrowded();
    std::vector<Extension> planBackward();
    std::vector<Alignment> finish();

    /// Call it after each plan.
    void take(Answers answers) { m_answers.push_back(answers); }

private:
    enum class Round : std::uint8_t { Near, Trials, Far, Crowded };

    /// Anchors and the extensions that have joined them so far.
    struct Path : Box {
        Path(uint64_t inReference, uint32_t inQuery) : Box{inReference, inReference, inQuery, inQuery} {}
        void appendMatch(uint32_t length);
        void appendReversed(std::span<const Edit> more);

        std::vector<Edit> edits;
        uint32_t firstAnchor = none;
        uint32_t lastAnchor = none;
    };

    struct Anchor {
        RawMatch match;
        uint32_t lastOfChain;
        uint32_t target = none;
        uint32_t answer = none; ///< Among those of its round.
        Round round = Round::Near;
        bool isUsed = false;
    };

    void takeAnchors(std::vector<Chain> chains);
    Extension extendAnchor(uint32_t index);
    std::vector<Extension> extendAnchorsOf(Round round);
    std::vector<Path> followAll();
    Path follow(uint32_t index);
    Extension extendPath(uint32_t index, std::span<const uint32_t> pathsByEnd);
    Alignment alignmentOf(Path path) const;
    Box limitsAround(uint64_t referencePosition) const;

    const RecordTable& m_reference;
    QueryStrand m_strand;
    const ExtendOptions& m_options;
    std::vector<Anchor> m_anchors; ///< Chain by chain.
    std::vector<uint32_t> m_anchorsByQuery;
    std::vector<Answers> m_answers; ///< By round.
    std::vector<Extension> m_farExtensions;
    Crowd m_crowd;
    std::vector<Path> m_paths; ///< By query position.
    std::vector<uint32_t> m_pathTargets;
};

} // namespace warpbench::genome
