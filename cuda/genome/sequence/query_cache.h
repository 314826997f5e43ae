#pragma once

#include "cuda/genome/sequence/device_text.h"

#include <list>

namespace warpbench::gpu {

/// The latest query texts in GPU memory, for the stages that follow their search.
class QueryCache {
public:
    explicit QueryCache(Gpu& gpu) : m_gpu(gpu) {}

    /// Makes room for a text, which the caller uploads. An earlier one at its address is out of date.
    DeviceText& add(const genome::PackedText& text)
    {
        std::erase_if(m_entries,
                      [&](const Entry& entry) { return entry.words.data() == text.words().data(); });
        Entry entry{text.words(), DeviceText(m_gpu)};
        entry.text.reserve(text);
        return m_entries.emplace_back(std::move(entry)).text;
    }

    /// Null if they are not there. The words must be those of a text that has been added.
    const DeviceText* find(std::span<const uint64_t> words) const
    {
        const auto found = std::ranges::find_if(m_entries, [&](const Entry& entry) {
            return entry.words.data() == words.data() && entry.words.size() == words.size();
        });
        return found != m_entries.end() ? &found->text : nullptr;
    }

    /// Frees the oldest, until at most `count` are left and they take at most `sizeBytes`, but keeps `kept`.
    void trim(std::size_t count, uint64_t sizeBytes, const DeviceText* kept = nullptr)
    {
        uint64_t total = 0;
        for (const Entry& entry : m_entries)
            total += entry.words.size_bytes();
        for (auto entry = m_entries.begin();
             entry != m_entries.end() && (m_entries.size() > count || total > sizeBytes);) {
            if (&entry->text == kept) {
                ++entry;
                continue;
            }
            total -= entry->words.size_bytes();
            entry = m_entries.erase(entry);
        }
    }

private:
    struct Entry {
        std::span<const uint64_t> words; ///< On the host, where they may have been freed since.
        DeviceText text;
    };

    Gpu& m_gpu;
    std::list<Entry> m_entries;
};

} // namespace warpbench::gpu
