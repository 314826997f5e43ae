#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace warpbench::tracer {

/// For names of symbols and the like, which hold nothing that needs escaping.
inline std::string jsonText(const std::string& text)
{
    return '"' + text + '"';
}

inline std::string jsonList(const std::vector<std::string>& items)
{
    std::string text;
    for (const std::string& item : items)
        text += (text.empty() ? "" : ",") + item;
    return '[' + text + ']';
}

struct JsonMember {
    JsonMember(const char* key, const std::string& json) : text(jsonText(key) + ':' + json) {}
    JsonMember(const char* key, std::integral auto number) : JsonMember(key, std::to_string(number)) {}

    std::string text;
};

inline std::string jsonObject(std::initializer_list<JsonMember> members)
{
    std::string text;
    for (const JsonMember& member : members)
        text += (text.empty() ? "" : ",") + member.text;
    return '{' + text + '}';
}

inline std::string jsonTruth(bool value)
{
    return value ? "true" : "false";
}

} // namespace warpbench::tracer
