#include "core/bench/align_throughput.h"

#include "core/base/parallel.h"
#include "core/genome/seed/cpu_matcher.h"
#include "core/genome/seed/match_options.h"
#include "core/genome/sequence/genome_maker.h"
#include "core/genome/sequence/query_batch.h"
#include "core/genome/sequence/reference.h"

#include <QElapsedTimer>

namespace warpbench::bench {
namespace {

using namespace genome;

constexpr MatchOptions options{MatchMode::UniqueInReference, 20, Strands::Both, true};

SequenceSet asOneRecord(const std::string& dna)
{
    const std::string text = recordSeparator + dna + recordSeparator;
    SequenceSet set;
    set.records.names.append("genome");
    set.records.starts = {1, text.size()};
    set.letters.assign(text.begin(), text.end());
    return set;
}

struct GenomePair {
    GenomePair(GenomeMaker& maker, const std::string& dna, const std::stop_token& stop)
        : reference(asOneRecord(dna), options.onlyAcgt, stop),
          query(asOneRecord(maker.mutated(dna, 100)), options.strands, reference.alphabet, stop)
    {
    }

    Reference reference;
    QueryBatch query;
};

/// Returns a hash of the matches.
std::size_t timeAlignment(Recorder& recorder, const Place& place, const GenomePair& pair,
                          const MatcherMaker& makeMatcher)
{
    JobContext context;
    context.stop = recorder.stop();
    std::vector<RawMatch> found;
    const auto bases = static_cast<double>(pair.reference.records.totalLength());
    recorder.measure(place, bases, effort::slow, [&](unsigned /*once*/) {
        const std::unique_ptr<Matcher> matcher = makeMatcher();
        found.clear();
        QElapsedTimer timer;
        timer.start();
        const PackedText& text = pair.reference.volumes.front().text;
        matcher->buildIndex(text, indexShapeFor(pair.reference.alphabet, text.size(), options.minLength),
                            context);
        const auto keep = [&](const BulkVector<RawMatch>& matches, uint32_t /*searchedTo*/) {
            found.insert(found.end(), matches.begin(), matches.end());
        };
        matcher->search(pair.query.text(), {options.minLength, Selection::Unique}, keep, context.stop);
        return Timing{static_cast<double>(timer.nsecsElapsed()) / 1e9};
    });
    return qHashBits(found.data(), found.size() * sizeof(RawMatch));
}

} // namespace

void measureAlignment(Recorder& recorder, const MatcherMaker& makeGpuMatcher, std::uint64_t gpuBytes)
{
    constexpr std::size_t gpuBytesForABase = 64;
    GenomeMaker maker;
    const std::string element = maker.randomDna(1500);
    for (const std::size_t megabases : {1U, 4U, 16U}) {
        const std::size_t bases = megabases * 1'000'000;
        if (makeGpuMatcher && megabases > 1 && bases * gpuBytesForABase > gpuBytes)
            break;
        const GenomePair pair(maker, maker.chromosome(bases, element), recorder.stop());
        const auto x = static_cast<double>(megabases);
        const std::size_t onGpu =
            makeGpuMatcher ? timeAlignment(recorder, {"align-gpu", x}, pair, makeGpuMatcher) : 0;
        const std::size_t onCpu =
            timeAlignment(recorder, {"align-cpu", x}, pair, [] { return makeCpuMatcher(); });
        if (makeGpuMatcher && onGpu != onCpu)
            throw JobError("The GPU and the CPU found different matches.");
    }
    recorder.outcome().notes
        << QString("The CPU used %1.").arg(formatCount(threadCount(), "thread", "threads"));
}

} // namespace warpbench::bench
