#include "core/genome/extend/backend.h"

#include "core/base/channel.h"

#include <map>

namespace warpbench::genome {
namespace {

/// The words of a text that starts at `textStart`, from one of its positions to another.
Bases basesOf(const PackedText& text, uint64_t textStart, uint64_t begin, uint64_t end)
{
    const uint64_t endWord = std::min<uint64_t>(text.words().size(), end / 16 + 1);
    return {&text.words()[begin / 16], endWord - begin / 16, textStart + begin / 16 * 16};
}

} // namespace

ExtensionResults extendInPages(ReferenceSearch& search, const Extender& extend, const PackedText& query,
                               std::span<const Extension> extensions, const ExtendOptions& options,
                               const std::stop_token& stop)
{
    const Bases queryBases = basesOf(query, 0, 0, unlimited);
    const auto extendWithin = [&](const Bases& reference, std::span<const Extension> some) {
        return extend({reference, queryBases, some, options.breakLength, options.scores}, stop);
    };
    if (search.pageCount() == 1)
        return extendWithin(basesOf(*search.pages().pages().front().text, 0, 0, unlimited), extensions);

    // Without its index, a text that takes a quarter of the memory can stay in it.
    const std::vector<Page>& pages = search.pages().pages();
    const bool takesWholeVolumes = std::ranges::all_of(pages, [&](const Page& page) {
        return page.volume->text.words().size_bytes() <= search.memoryBytes() / 4;
    });
    search.forgetIndex();
    if (const Volume* volume = pages.front().volume; takesWholeVolumes && volume == pages.back().volume)
        return extendWithin(basesOf(volume->text, 0, 0, unlimited), extensions);

    std::map<std::tuple<const Volume*, uint32_t, uint32_t>, std::vector<std::size_t>> byPart;
    for (std::size_t index = 0; index < extensions.size(); ++index) {
        const Page& page = *std::prev(std::ranges::upper_bound(
            pages, extensions[index].reference, {}, [](const Page& each) { return each.wholePosition(1); }));
        byPart[takesWholeVolumes ? std::tuple(page.volume, 0U, page.volume->text.size())
                                 : std::tuple(page.volume, page.begin, page.end)]
            .push_back(index);
    }
    ExtensionResults results{std::vector<Extended>(extensions.size()), {}};
    for (const auto& [range, indices] : byPart) {
        const auto [volume, begin, end] = range;
        std::vector<Extension> some;
        for (const std::size_t index : indices)
            some.push_back(extensions[index]);
        const Bases around =
            basesOf(volume->text, volume->start, begin - std::min<uint32_t>(begin, maxExtensionLength),
                    uint64_t{end} + maxExtensionLength);
        const ExtensionResults part = extendWithin(around, some);
        const uint32_t firstEdit = results.appendEdits(part.edits);
        for (std::size_t place = 0; place < indices.size(); ++place) {
            results.answers[indices[place]] = part.answers[place];
            results.answers[indices[place]].firstEdit += firstEdit;
        }
    }
    return results;
}

} // namespace warpbench::genome
