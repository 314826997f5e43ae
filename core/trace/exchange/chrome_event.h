#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace warpbench::trace {

/// The fields of a Chrome trace event that matter here. The texts last only until the next event.
struct ChromeEvent {
    /// A process or thread, which may be given as a number or as a name.
    struct Id {
        std::int64_t number = 0;
        std::string_view name;
    };

    std::string_view phase;
    std::string_view category;
    std::string_view name;
    std::optional<std::int64_t> timeNs;
    std::optional<std::int64_t> durationNs = 0; ///< Nothing if it is given, but not as a number.
    Id process;
    Id thread;

    // From its "args".
    std::string_view givenName;
    std::string_view arguments;
    std::string_view xlaDetails; ///< A kernel's launch or a copy's size, as "key:value" words.
    std::string attributes;      ///< The members of a JSON object, each after a comma.
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::int64_t correlation = 0;
    std::int64_t device = -1;
    std::int64_t deviceType = 0;
    std::int64_t stream = -1;
    std::int64_t owner = 0;
    std::int64_t rank = -1;
    std::int64_t bytes = 0;
    std::int64_t totalAllocated = -1;
    std::int64_t xlaCorrelation = 0;
    std::int64_t registers = 0;
    std::int64_t sharedBytes = 0;
    std::int64_t localBytes = 0;
    std::int64_t graph = 0;
    std::int64_t result = 0;
    std::int64_t isUnfinished = 0;
};

/// Calls `use` for each event of a JSON array. Returns why not, if the array is damaged.
std::optional<std::string> parseChromeEvents(std::string events,
                                             const std::function<void(const ChromeEvent&)>& use);

/// Calls `use` with the key and the text of those members of a JSON object. The others need not be valid.
/// Returns false if the object is damaged, after the members that come before the damage.
bool findMembers(std::string object, std::span<const std::string_view> keys,
                 const std::function<void(std::string_view, std::string_view)>& use);

} // namespace warpbench::trace
