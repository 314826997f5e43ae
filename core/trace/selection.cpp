#include "core/trace/selection.h"

#include "core/trace/wording.h"

namespace warpbench::trace {
namespace {

auto byStart(const Trace& trace)
{
    return [events = trace.events.data()](EventIndex a, EventIndex b) {
        return std::pair(events[a].startNs, a) < std::pair(events[b].startNs, b);
    };
}

/// Which of the words each text has, as bits. A text is searched only when an event asks about it.
class WordFinder {
public:
    static constexpr qsizetype maxWords = 15;

    WordFinder(const Trace& trace, const QString& search)
        : m_trace(trace),
          m_words(search.simplified().split(' ').mid(0, maxWords)),
          m_found(trace.texts.size(), unknown)
    {
    }

    bool operator()(const Event& event)
    {
        const Action& action = m_trace.actionOf(event);
        unsigned found = wordsIn(action.name) | wordsIn(event.arguments);
        if (event.result != 0)
            found |= wordsIn(resultName(action.kind, event.result, m_trace.nameOf(event)));
        return found + 1 == 1U << m_words.size();
    }

private:
    static constexpr std::uint16_t unknown = 1 << maxWords;

    unsigned wordsIn(const QString& text) const
    {
        unsigned found = 0;
        for (qsizetype word = 0; word < m_words.size(); ++word)
            found |= text.contains(m_words[word], Qt::CaseInsensitive) ? 1U << word : 0;
        return found;
    }

    unsigned wordsIn(std::uint32_t text)
    {
        if (m_found[text] == unknown)
            m_found[text] = static_cast<std::uint16_t>(wordsIn(toQString(m_trace.texts[text])));
        return m_found[text];
    }

    const Trace& m_trace;
    QStringList m_words;
    std::vector<std::uint16_t> m_found;
};

} // namespace

std::vector<EventIndex> inTimeOrder(const Trace& trace, Span span, const LaneTest& laneTest,
                                    const EventTest& eventTest)
{
    std::vector<const Lane*> lanes;
    for (const Lane& lane : trace.lanes) {
        if (!laneTest || laneTest(lane))
            lanes.push_back(&lane);
    }
    return eventsOfLanes(trace, span, lanes, eventTest);
}

std::vector<EventIndex> eventsOfLanes(const Trace& trace, Span span, const std::vector<const Lane*>& lanes,
                                      const EventTest& eventTest)
{
    std::vector<EventIndex> order;
    std::vector<std::size_t> runStarts;
    for (const Lane* lane : lanes) {
        const auto number = static_cast<std::uint32_t>(lane - trace.lanes.data());
        for (const Row& row : std::ranges::equal_range(trace.rows, number, {}, &Row::lane)) {
            runStarts.push_back(order.size());
            for (const Event& event : trace.eventsIn(row, span)) {
                if (!eventTest || eventTest(event))
                    order.push_back(trace.indexOf(event));
            }
        }
    }
    // Each row is in order already, so neighbours are merged until one run is left.
    const auto startOf = [&](std::size_t run) {
        return order.data() + (run < runStarts.size() ? runStarts[run] : order.size());
    };
    for (std::size_t width = 1; width < runStarts.size(); width *= 2) {
        for (std::size_t run = 0; run + width < runStarts.size(); run += 2 * width)
            std::inplace_merge(startOf(run), startOf(run + width), startOf(run + 2 * width), byStart(trace));
    }
    return order;
}

std::vector<Span> busySpans(const Trace& trace, Span span, const LaneTest& laneTest,
                            const EventTest& eventTest)
{
    const std::vector<EventIndex> work = inTimeOrder(trace, span, laneTest, eventTest);
    std::vector<Span> busy;
    busy.reserve(work.size());
    for (const EventIndex index : work) {
        const Event& event = trace.events[index];
        const std::int64_t endNs = std::clamp(event.endNs(), span.beginNs, span.endNs);
        if (!busy.empty() && event.startNs <= busy.back().endNs)
            busy.back().endNs = std::max(busy.back().endNs, endNs);
        else
            busy.push_back({std::max(event.startNs, span.beginNs), endNs});
    }
    return busy;
}

std::vector<EventIndex> linkedTo(const Trace& trace, EventIndex event)
{
    const std::uint32_t correlation = trace.events[event].correlation;
    if (correlation == 0)
        return {};
    const bool isFromCall = isCall(trace.actionOf(trace.events[event]).kind);
    std::vector<EventIndex> linked;
    for (const Row& row : trace.rows) {
        if (trace.lanes[row.lane].type != (isFromCall ? Lane::Type::Stream : Lane::Type::Calls))
            continue;
        for (const Event& other : trace.eventsIn(row)) {
            if (other.correlation == correlation)
                linked.push_back(trace.indexOf(other));
        }
    }
    std::ranges::sort(linked, byStart(trace));
    return linked;
}

EventTest mentioning(const Trace& trace, const QString& search)
{
    return search.trimmed().isEmpty() ? EventTest() : WordFinder(trace, search);
}

} // namespace warpbench::trace
