#include "core/trace/trace.h"

#include "core/base/secrets.h"

#include <unordered_map>

namespace warpbench::trace {
namespace {

/// As nearly all calls' arguments have, of which there can be millions: NAME=VALUE, where each value is a
/// number, an address, a struct or one of CUDA's constants.
bool hasOnlyNumbers(std::string_view text)
{
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find('=', at)) != std::string_view::npos; ++count) {
        const std::string_view rest = text.substr(++at);
        const std::string_view value = rest.substr(0, rest.find_first_of(",{}()[] "));
        if (value.find_first_not_of("0123456789.-+e") != std::string_view::npos && !value.starts_with("0x") &&
            !value.starts_with("cuda") && !value.starts_with("CU") && value != "NULL")
            return false;
    }
    return count > 0 && text.find_first_of("\"':") == std::string_view::npos;
}

} // namespace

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
    std::vector<std::optional<Kind>> kinds(texts.size());
    for (const Action& action : actions)
        kinds[action.name] = action.kind;
    rewrite(
        [&](std::uint32_t id) { return kinds[id] ? change(*kinds[id], toQString(texts[id])) : QString(); });
}

void Trace::rewrite(const std::function<QString(std::uint32_t)>& change)
{
    std::unordered_map<std::uint32_t, std::string> changed;
    for (std::uint32_t id = 1; id < texts.size(); ++id) {
        if (const QString text = change(id); !text.isNull() && text.toStdString() != texts[id])
            changed[id] = text.toStdString();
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
    rewrite([this](std::uint32_t id) {
        return hasOnlyNumbers(texts[id]) ? QString() : warpbench::maskSecrets(toQString(texts[id]));
    });
    for (Lane& lane : lanes)
        lane.threadName = warpbench::maskSecrets(lane.threadName);
    for (Process& process : processes)
        process.name = warpbench::maskSecrets(process.name);
}

} // namespace warpbench::trace
