#pragma once

#include "core/base/bulk_vector.h"

#include <QByteArray>

#include <string>

namespace warpbench::trace {

/// Cuts a Chrome trace's array of events into small arrays as the text arrives. So no parser needs the whole
/// file in memory, and one that is cut off gives up its whole events. It also blanks the raw control
/// characters that PyTorch leaves in strings, and turns the raw quotes that it leaves in names into
/// apostrophes.
class JsonSplitter {
public:
    /// No event, and nothing around the events, may be longer.
    static constexpr std::size_t maxPartBytes = 64 << 20;

    /// Append to it, then call takeEvents().
    BulkVector<char>& buffer() { return m_text; }

    /// The events that are now whole, as a JSON array, or nothing.
    std::string takeEvents();

    /// The text around the events, with an empty array in their place.
    const QByteArray& rest() const { return m_rest; }

    bool hasFoundEvents() const { return m_eventDepth > 0; }
    bool isInEvents() const { return m_isInEvents; }

    /// Whether it has met what no Chrome trace holds.
    bool isLost() const { return m_isLost; }

    std::uint64_t mendedNameCount() const { return m_mendedNameCount; }

private:
    bool mendName();
    void skipString();
    void scanRest();
    void scanEvents();

    BulkVector<char> m_text;
    QByteArray m_rest;
    std::size_t m_position = 0;
    std::size_t m_wholeEnd = 0; ///< Just past the last whole event.
    std::int64_t m_depth = 0;
    std::int64_t m_eventDepth = 0; ///< Between two events.
    std::uint64_t m_mendedNameCount = 0;
    bool m_isInString = false;
    bool m_isInEvents = false;
    bool m_isLost = false;
};

} // namespace warpbench::trace
