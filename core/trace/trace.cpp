#include "core/trace/trace.h"

#include "core/base/secrets.h"

#include <algorithm>
#include <unordered_map>

namespace warpbench::trace {

std::size_t Trace::rowOf(EventIndex event) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(rows, event, {}, &Row::end) - rows.begin());
}

std::span<const Event> Trace::eventsIn(const Row& row, Span span) const
{
    const std::span<const Event> all(events.data() + row.begin, row.end - row.begin);
    auto first = std::ranges::lower_bound(all, span.beginNs, {}, &Event::startNs);
    if (first != all.begin() && std::prev(first)->endNs() >= span.beginNs)
        --first;
    return {first, std::ranges::upper_bound(first, all.end(), span.endNs, {}, &Event::startNs)};
}

void Trace::rename(const std::function<QString(Kind, const QString&)>& change)
{
    std::vector<bool> isSeen(texts.size());
    std::unordered_map<std::uint32_t, std::string> changed;
    for (const Action& action : actions) {
        if (isSeen[action.name])
            continue;
        isSeen[action.name] = true;
        const QString old = toQString(texts[action.name]);
        if (const QString name = change(action.kind, old); name != old)
            changed[action.name] = name.toStdString();
    }
    if (changed.empty())
        return;
    Texts renamed{{}, {0}};
    for (std::uint32_t id = 0; id < texts.size(); ++id) {
        const auto name = changed.find(id);
        renamed.bytes += name == changed.end() ? texts[id] : name->second;
        renamed.offsets.push_back(renamed.bytes.size());
    }
    texts = std::move(renamed);
}

void Trace::maskSecrets()
{
    rename([](Kind /*kind*/, const QString& name) { return warpbench::maskSecrets(name); });
    for (Lane& lane : lanes)
        lane.threadName = warpbench::maskSecrets(lane.threadName);
    for (Process& process : processes)
        process.name = warpbench::maskSecrets(process.name);
}

} // namespace warpbench::trace
