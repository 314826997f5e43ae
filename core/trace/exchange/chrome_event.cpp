#include "core/trace/exchange/chrome_event.h"

#include "core/trace/attributes.h"

#include <QString>

#include <simdjson.h>

#include <charconv>
#include <cmath>

namespace warpbench::trace {
namespace {

using simdjson::ondemand::json_type;
using simdjson::ondemand::value;

constexpr std::int64_t maxMicroseconds = std::int64_t{1} << 52;

constexpr auto numberKeys = std::to_array<std::pair<std::string_view, std::int64_t ChromeEvent::*>>({
    {"correlation", &ChromeEvent::correlation},
    {"device", &ChromeEvent::device},
    {"stream", &ChromeEvent::stream},
    {"bytes", &ChromeEvent::bytes},
    {"registers per thread", &ChromeEvent::registers},
    {"shared memory", &ChromeEvent::sharedBytes},
    {"graph id", &ChromeEvent::graph},
    // PyTorch's records of its allocator.
    {"Bytes", &ChromeEvent::bytes},
    {"Total Allocated", &ChromeEvent::totalAllocated},
    {"Device Id", &ChromeEvent::device},
    {"Device Type", &ChromeEvent::deviceType},
    // JAX's and TensorFlow's.
    {"correlation_id", &ChromeEvent::xlaCorrelation},
    // Warpbench's own.
    {"process", &ChromeEvent::owner},
    {"warpbench rank", &ChromeEvent::rank},
    {"local memory", &ChromeEvent::localBytes},
    {"result", &ChromeEvent::result},
    {"unfinished", &ChromeEvent::isUnfinished},
});

/// Some writers put numbers in quotes.
std::string_view digitsOf(value json)
{
    const std::string_view token = json.raw_json_token();
    return token.substr(token.starts_with('"') ? 1 : 0);
}

std::optional<std::int64_t> integerIn(value json)
{
    const std::string_view digits = digitsOf(json);
    std::int64_t number = 0;
    const bool isNumber =
        std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
    return isNumber ? std::optional(number) : std::nullopt;
}

/// Microseconds since 1970 are too large for a double to hold their fraction, so the two parts are read
/// apart.
std::optional<std::int64_t> nanosecondsIn(value json)
{
    const std::string_view digits = digitsOf(json);
    const char* begin = std::to_address(digits.begin());
    const char* end = std::to_address(digits.end());
    std::int64_t whole = 0;
    const auto [next, error] = std::from_chars(begin, end, whole);
    if (error != std::errc())
        return std::nullopt;
    double fraction = 0;
    if (digits.find_first_of("eE") != std::string_view::npos) {
        whole = 0;
        std::from_chars(begin, end, fraction);
    } else if (next != end && *next == '.') {
        std::from_chars(next, end, fraction);
        fraction *= digits.starts_with('-') ? -1 : 1;
    }
    if (whole > maxMicroseconds || whole < -maxMicroseconds || std::abs(fraction) > maxMicroseconds)
        return std::nullopt;
    return whole * 1000 + std::llround(fraction * 1000);
}

/// Nothing for what is not a string, and the raw text for one with a bad escape.
std::string_view textIn(value json)
{
    const std::string_view token = json.raw_json_token();
    std::string_view text;
    if (token.starts_with('"') && json.get_string().get(text) != simdjson::SUCCESS)
        return token.substr(1, token.rfind('"') - 1);
    return text;
}

ChromeEvent::Id idIn(value json)
{
    if (const std::optional<std::int64_t> number = integerIn(json))
        return {*number, {}};
    return {0, textIn(json)};
}

std::array<std::uint32_t, 3> sizesIn(value json)
{
    std::array<std::uint32_t, 3> sizes{1, 1, 1};
    if (json.type() != json_type::array)
        return {};
    std::size_t axis = 0;
    for (const value size : json.get_array()) {
        if (axis < sizes.size())
            sizes[axis++] = static_cast<std::uint32_t>(integerIn(size).value_or(0));
    }
    return sizes;
}

/// For its rate. Other operators' would make most of their texts differ.
bool needsScalars(std::string_view name)
{
    return name.find("conv") != std::string_view::npos || name.find("attention") != std::string_view::npos;
}

void readArguments(value json, ChromeEvent& event)
{
    if (json.type() != json_type::object)
        return;
    for (simdjson::ondemand::field field : json.get_object()) {
        const std::string_view key = field.unescaped_key();
        const auto number = std::ranges::find(numberKeys, key, [](const auto& entry) { return entry.first; });
        if (number != numberKeys.end())
            event.*number->second = integerIn(field.value()).value_or(event.*number->second);
        else if (key == "grid" || key == "block")
            (key == "grid" ? event.grid : event.block) = sizesIn(field.value());
        else if (key == "name" || key == "arguments")
            (key == "name" ? event.givenName : event.arguments) = textIn(field.value());
        else if (key == "kernel_details" || key == "memcpy_details" || key == "memset_details")
            event.xlaDetails = textIn(field.value());
        else if (std::ranges::count(attributeKeys, key) > 0 &&
                 (key != "Concrete Inputs" || needsScalars(event.name)))
            event.attributes.append(",\"").append(key).append("\":").append(
                simdjson::to_json_string(field.value()).value());
    }
}

ChromeEvent readEvent(value json)
{
    ChromeEvent event;
    for (simdjson::ondemand::field field : json.get_object()) {
        const std::string_view key = field.unescaped_key();
        if (key == "ph")
            event.phase = textIn(field.value());
        else if (key == "cat")
            event.category = textIn(field.value());
        else if (key == "name")
            event.name = textIn(field.value());
        else if (key == "ts")
            event.timeNs = nanosecondsIn(field.value());
        else if (key == "dur")
            event.durationNs = nanosecondsIn(field.value());
        else if (key == "pid" || key == "tid")
            (key == "pid" ? event.process : event.thread) = idIn(field.value());
        else if (key == "args")
            readArguments(field.value(), event);
    }
    return event;
}

/// simdjson takes only valid UTF-8, and reads past its end.
void prepare(std::string& json)
{
    if (!simdjson::validate_utf8(json))
        json = QString::fromStdString(json).toStdString();
    json.reserve(json.size() + simdjson::SIMDJSON_PADDING);
}

} // namespace

std::optional<std::string> parseChromeEvents(std::string events,
                                             const std::function<void(const ChromeEvent&)>& use)
{
    prepare(events);
    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document array = parser.iterate(events.data(), events.size(), events.capacity());
        for (const value event : array)
            use(readEvent(event));
        return std::nullopt;
    } catch (const simdjson::simdjson_error& error) {
        return error.what();
    }
}

bool findMembers(std::string object, std::span<const std::string_view> keys,
                 const std::function<void(std::string_view, std::string_view)>& use)
{
    prepare(object);
    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document json = parser.iterate(object.data(), object.size(), object.capacity());
        for (simdjson::ondemand::field field : json.get_object()) {
            const std::string_view key = field.unescaped_key();
            if (std::ranges::count(keys, key) > 0)
                use(key, simdjson::to_json_string(field.value()));
        }
        return true;
    } catch (const simdjson::simdjson_error&) {
        return false;
    }
}

} // namespace warpbench::trace
