#include "core/genome/call/whole_frames.h"

#include "core/genome/sequence/genetic_code.h"

namespace warpbench::genome {
namespace {

constexpr std::size_t longestProtein = 20'000; // Aligning takes the square of this.

/// The best local alignment of two proteins. Each pair is for the reference's and the sample's.
struct ProteinMatch {
    int score = 0;
    int identical = 0;
    std::pair<int, int> begin;
    std::pair<int, int> end;
};

ProteinMatch alignProteins(std::string_view reference, std::string_view sample)
{
    // By these, a third of identical residues is enough to go on, and unrelated ones soon end it.
    constexpr int same = 3;
    constexpr int other = -1;
    constexpr int gap = -3;
    ProteinMatch best;
    std::vector<ProteinMatch> row(sample.size() + 1);
    for (int down = 0; down < std::ssize(reference); ++down) {
        ProteinMatch diagonal;
        for (int across = 0; across < std::ssize(sample); ++across) {
            ProteinMatch cell = diagonal.score > 0 ? diagonal : ProteinMatch{0, 0, {down, across}, {}};
            const bool isSame = reference[down] == sample[across];
            cell.score += isSame ? same : other;
            cell.identical += isSame ? 1 : 0;
            for (const ProteinMatch& before : {row[across], row[across + 1]}) {
                if (before.score + gap > cell.score)
                    (cell = before).score += gap;
            }
            cell.end = {down + 1, across + 1};
            best = cell.score > best.score ? cell : best;
            diagonal = std::exchange(row[across + 1], cell);
        }
    }
    return best;
}

/// The codon at which `bases`, which have no stop, begin a whole version of the protein. The ends of a close
/// relative must be where the reference's are, and those of a distant one may have moved a little.
std::optional<int> startOfWhole(std::string_view protein, std::string_view bases, const GeneticCode& code)
{
    const std::string own = code.translate(bases);
    const ProteinMatch match = alignProteins(protein, own);
    const auto length = static_cast<int>(protein.size());
    const int mayMove = (length - match.identical) / 10;
    const int mayDiffer = mayMove + 3 * length / 100;
    const int tail = length - match.end.first;
    if (3 * match.identical < length || match.begin.first > std::max(1, mayDiffer) || tail > mayDiffer ||
        std::ssize(own) - match.end.second < tail - mayMove)
        return std::nullopt;
    const int expected = match.begin.second - match.begin.first;
    for (int step = 0; step <= mayMove; ++step) {
        for (const int codon : {expected - step, expected + step}) {
            if (codon >= 0 && 10 * (std::ssize(own) - codon) >= 9L * length &&
                code.isStart(bases.substr(3L * codon)) && own.find('X', codon) == std::string::npos)
                return codon;
        }
    }
    return std::nullopt;
}

/// Of the frames in `bases` that share at least half a gene with `aligned`.
std::optional<Span> wholeFrameIn(std::string_view bases, Span aligned, std::string_view protein,
                                 const GeneticCode& code)
{
    const std::size_t geneBases = 3 * protein.size();
    for (std::size_t frame = 0; frame < std::min<std::size_t>(3, bases.size()); ++frame) {
        const std::string residues = code.translate(bases.substr(frame));
        for (std::size_t first = 0, stop = 0; (stop = residues.find('*', first)) != std::string::npos;
             first = stop + 1) {
            const auto begin = static_cast<uint32_t>(frame + 3 * first);
            const auto end = static_cast<uint32_t>(frame + 3 * stop);
            if (10UL * (end - begin) < 9 * geneBases || stop - first > 2 * longestProtein ||
                std::min(end, aligned.end) < std::max(begin, aligned.begin) + geneBases / 2)
                continue;
            if (const std::optional<int> start =
                    startOfWhole(protein, bases.substr(begin, end - begin), code))
                return Span{begin + 3 * static_cast<uint32_t>(*start), end + 3};
        }
    }
    return std::nullopt;
}

} // namespace

WholeFrameFinder::WholeFrameFinder(const AlignedGenome& genome, const Alignment& alignment)
    : m_genome(genome), m_alignment(alignment), m_starts{{alignment.reference.begin, 0}}
{
    for (const Edit edit : alignment.edits)
        m_starts.emplace_back(m_starts.back().first + edit.referenceLength(),
                              m_starts.back().second + edit.queryLength());
}

uint32_t WholeFrameFinder::queryOffsetAt(uint32_t position) const
{
    const auto next =
        std::ranges::upper_bound(m_starts, position, {}, [](auto start) { return start.first; });
    if (next == m_starts.begin() || next == m_starts.end())
        return next == m_starts.begin() ? 0 : m_starts.back().second;
    return std::min(next->second, std::prev(next)->second + position - std::prev(next)->first);
}

std::optional<RecordRange> WholeFrameFinder::find(const Gene& gene) const
{
    if (gene.codonCount() < 2 || gene.codonCount() > longestProtein)
        return std::nullopt;
    const GeneticCode code(gene.table);
    std::string protein = code.translate(gene.codingBasesIn(m_genome.reference.lettersOf(gene.record)));
    if (protein.ends_with('*'))
        protein.pop_back();

    const Span coding = gene.coding.front();
    const RecordRange& query = m_alignment.query;
    const uint32_t first = queryOffsetAt(coding.begin);
    const uint32_t last = queryOffsetAt(coding.end);
    const Span aligned = m_alignment.isReverse ? Span{query.end - last, query.end - first}
                                               : Span{query.begin + first, query.begin + last};
    const std::string_view contig = m_genome.lettersOf(query.record);
    const RecordRange window{
        query.record, aligned.begin - std::min(aligned.begin, coding.length()),
        static_cast<uint32_t>(std::min(contig.size(), std::size_t{aligned.end} + coding.length()))};
    const bool isReverse = gene.isReverse != m_alignment.isReverse;
    const uint32_t offset = isReverse ? window.end - aligned.end : aligned.begin - window.begin;
    const std::optional<Span> found = wholeFrameIn(orientedLetters(contig, window, isReverse),
                                                   {offset, offset + aligned.length()}, protein, code);
    if (!found)
        return std::nullopt;
    const uint32_t begin = isReverse ? window.end - found->end : window.begin + found->begin;
    return RecordRange{query.record, begin, begin + found->length()};
}

} // namespace warpbench::genome
