#include "core/genome/call/haplotype_calls.h"

#include "core/base/parallel.h"
#include "core/genome/call/differences.h"
#include "core/genome/call/haplotypes.h"
#include "core/genome/call/non_variants.h"
#include "core/genome/call/rearrangements.h"

#include <numeric>

namespace warpbench::genome {
namespace {

using Kind = Event::Kind;

/// What lies on one record of the reference.
struct RecordParts {
    std::vector<Segment> placed;
    std::vector<Segment> rivals;
    std::vector<uint32_t> events;
    std::vector<RecordRange> unknown;
};

class HaplotypeCaller {
public:
    HaplotypeCaller(const AlignedGenome& genome, const std::stop_token& stop)
        : m_genome(genome), m_set(genome.set), m_stop(stop)
    {
    }

    HaplotypeCalls call(std::span<const uint32_t> records)
    {
        Placement placement = Placement::of(segmentsOf(records), m_set);
        m_calls.contigs.assign(records.begin(), records.end());
        m_calls.events = findEvents(placement, m_set);
        const std::vector<Segment> rivals = placement.rivals(m_set);
        m_contested = regionsOf(rivals, &Segment::reference);

        std::vector<RecordParts> parts(m_set.reference.count());
        std::vector<RecordRange> known;
        for (const Segment& segment : placement.placed)
            parts[known.emplace_back(segment.reference).record].placed.push_back(segment);
        for (const Segment& segment : rivals)
            parts[segment.reference.record].rivals.push_back(segment);
        for (uint32_t index = 0; const Event& event : m_calls.events) {
            if (event.hasBases())
                parts[known.emplace_back(event.reference).record].events.push_back(index);
            ++index;
        }
        m_calls.records.resize(parts.size());
        parallelEach(parts.size() + 1, m_stop, [&](std::size_t task) {
            if (task == 0)
                m_calls.assembly = AssemblyQuality::of(placement, records, m_set);
            else
                callRecord(static_cast<uint32_t>(task - 1), parts[task - 1]);
        });

        std::vector<RecordRange> unknown(m_contested.ranges().begin(), m_contested.ranges().end());
        for (const RecordParts& part : parts)
            unknown.insert(unknown.end(), part.unknown.begin(), part.unknown.end());
        m_calls.callable = Regions(std::move(known)).without(Regions(std::move(unknown)));
        keepCalledEvents();
        addNonVariants(m_calls.events, placement, records, m_set);
        return std::move(m_calls);
    }

private:
    std::vector<Segment> segmentsOf(std::span<const uint32_t> records) const
    {
        std::vector<std::vector<Segment>> byAlignment(m_set.alignments.size());
        parallelEach(byAlignment.size(), m_stop, [&](std::size_t index) {
            const Alignment& alignment = m_set.alignments[index];
            if (alignment.role != Alignment::Role::Secondary &&
                std::ranges::binary_search(records, alignment.query.record))
                byAlignment[index] = soundSegments(alignment, static_cast<uint32_t>(index), {});
        });
        std::vector<Segment> segments;
        for (const std::vector<Segment>& some : byAlignment)
            segments.insert(segments.end(), some.begin(), some.end());
        return segments;
    }

    void addDifferences(const Segment& segment, VariantList& list, std::vector<RecordRange>& unknown) const
    {
        const uint32_t record = segment.reference.record;
        const std::string_view reference = m_genome.reference.lettersOf(record);
        forEachDifference(m_set, segment, [&](const Difference& difference) {
            const DifferenceRow row(m_set, difference);
            const uint32_t begin = row.alignment.reference.begin + difference.at.reference;
            const uint32_t end = begin + difference.edit.referenceLength();
            if (row.isUnknown)
                unknown.push_back({record, begin, std::max(end, begin + 1)});
            else if (difference.edit.kind() == EditKind::Mismatch)
                list.append(begin, end, row.queryLetters);
            else
                list.appendNormalised(
                    reference, begin, end,
                    orientedLetters(row.queryLetters, {0, 0, difference.edit.queryLength()}, false));
        });
    }

    void callRecord(uint32_t record, RecordParts& parts)
    {
        RecordCalls& calls = m_calls.records[record];
        std::ranges::sort(parts.placed, {}, [](const Segment& segment) { return segment.reference.begin; });
        std::ranges::stable_sort(parts.events, {}, [&](uint32_t index) {
            return std::pair(m_calls.events[index].reference.begin, m_calls.events[index].reference.end);
        });
        auto next = parts.events.begin();
        const auto addEventsUpTo = [&](uint32_t position) {
            for (; next != parts.events.end() && m_calls.events[*next].reference.end <= position; ++next) {
                const Event& event = m_calls.events[*next];
                if (!calls.sure.all().empty() && calls.sure.all().back().end > event.reference.begin)
                    continue; // Two gaps can hold the same bases, around a block that has moved.
                calls.sure.appendNormalised(
                    m_genome.reference.lettersOf(record), event.reference.begin, event.reference.end,
                    orientedLetters(m_genome.lettersOf(event.query.record), event.query, event.isReverse),
                    *next);
            }
        };
        // Segments hardly ever depend on those before them, so each is first called by itself.
        std::vector<std::pair<VariantList, std::vector<RecordRange>>> alone(parts.placed.size());
        parallelEach(alone.size(), m_stop, [&](std::size_t index) {
            addDifferences(parts.placed[index], alone[index].first, alone[index].second);
        });
        calls.sure.reserve(std::transform_reduce(alone.begin(), alone.end(), 2 * parts.events.size(),
                                                 std::plus(),
                                                 [](const auto& one) { return one.first.all().size(); }));
        for (std::size_t index = 0; index < alone.size(); ++index) {
            const auto [variants, unknown] = std::move(alone[index]);
            addEventsUpTo(parts.placed[index].reference.begin);
            if (calls.sure.tryAppend(variants))
                parts.unknown.insert(parts.unknown.end(), unknown.begin(), unknown.end());
            else
                addDifferences(parts.placed[index], calls.sure, parts.unknown);
        }
        addEventsUpTo(~0U);

        if (parts.rivals.empty())
            return;
        calls.sure.moveTo(calls.doubtful, [&](const Variant& variant) {
            return m_contested.covers({record, variant.begin, std::max(variant.end, variant.begin + 1)});
        });
        for (const Segment& rival : parts.rivals) {
            VariantList own;
            addDifferences(rival, own, parts.unknown);
            own.moveTo(calls.doubtful, [](const Variant&) { return true; });
        }
        calls.doubtful.sort();
    }

    /// A short copy has no alignment of its own. At its leftmost place, the bases that it copies follow it.
    void noteShortTandem(Event& event, std::string_view letters) const
    {
        const std::string_view following =
            m_genome.reference.lettersOf(event.reference.record).substr(event.reference.end);
        if (event.kind != Kind::Insertion || following.size() < letters.size())
            return;
        std::size_t same = 0;
        for (std::size_t offset = 0; offset < letters.size(); ++offset)
            same += letters[offset] == baseOf(following[offset]) ? 1 : 0;
        if (10 * same >= 9 * letters.size()) {
            event.kind = Kind::Duplication;
            event.other = RecordRange{event.reference.record, event.reference.end,
                                      event.reference.end + static_cast<uint32_t>(letters.size())};
        }
    }

    /// An event with bases is what its variant has come to, which may be too little to be one.
    Event completed(Event event, const Variant& variant, std::string_view letters) const
    {
        event.reference = {event.reference.record, variant.begin, variant.end};
        event.query.end = event.query.begin + variant.letterCount;
        if (event.whole)
            return event;
        if (event.kind != Kind::Duplication || variant.letterCount < shortestEvent)
            event.kind = Event::kindFor(variant.length(), variant.letterCount);
        noteShortTandem(event, letters);
        return event;
    }

    void keepCalledEvents()
    {
        const std::vector<Event> found = std::exchange(m_calls.events, {});
        for (RecordCalls& calls : m_calls.records) {
            for (VariantList* list : {&calls.sure, &calls.doubtful}) {
                list->renumberEvents([&](const Variant& variant) {
                    if (list == &calls.doubtful ||
                        (std::max(variant.length(), variant.letterCount) < shortestEvent &&
                         !found[variant.event].whole))
                        return Variant::noEvent;
                    m_calls.events.push_back(
                        completed(found[variant.event], variant, list->lettersOf(variant)));
                    return static_cast<uint32_t>(m_calls.events.size() - 1);
                });
            }
        }
        for (const Event& event : found) {
            if (!event.isVariant() || event.hasBases())
                continue;
            m_calls.records[event.reference.record].rearranged.append(
                event.reference.begin, event.reference.end, {}, static_cast<uint32_t>(m_calls.events.size()));
            m_calls.events.push_back(event);
        }
        // These come last, since no variant has their numbers.
        std::ranges::copy_if(found, std::back_inserter(m_calls.events), std::not_fn(&Event::isVariant));
        for (RecordCalls& calls : m_calls.records)
            calls.rearranged.sort();
    }

    const AlignedGenome& m_genome;
    const AlignmentSet& m_set;
    const std::stop_token& m_stop;
    Regions m_contested;
    HaplotypeCalls m_calls;
};

} // namespace

bool HaplotypeCalls::hasBaseAt(uint32_t record, uint32_t position) const
{
    return callable.covers({record, position, position + 1}) &&
           std::ranges::none_of(
               records[record].sure.touching(position, position),
               [&](const Variant& variant) { return !variant.isSnp() && variant.end > position; });
}

std::vector<HaplotypeCalls> callHaplotypes(const AlignedGenome& genome, bool mayBeDiploid,
                                           const std::stop_token& stop)
{
    const std::vector<uint32_t> second =
        findSecondHaplotype(genome.set.alignments, [&](const Alignment& one) {
            return mayBeDiploid && one.role != Alignment::Role::Secondary && one.quality >= leastSureQuality;
        });
    std::vector<uint32_t> first(genome.set.query.count());
    std::iota(first.begin(), first.end(), 0);
    std::erase_if(first, [&](uint32_t record) { return std::ranges::binary_search(second, record); });

    std::vector<HaplotypeCalls> haplotypes;
    haplotypes.push_back(HaplotypeCaller(genome, stop).call(first));
    if (!second.empty())
        haplotypes.push_back(HaplotypeCaller(genome, stop).call(second));
    return haplotypes;
}

} // namespace warpbench::genome
