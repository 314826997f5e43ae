#include "core/trace/exchange/json_splitter.h"

#include <QChar>

#include <algorithm>
#include <array>

namespace warpbench::trace {
namespace {

using ByteSet = std::array<bool, 256>;

constexpr ByteSet setOf(std::string_view bytes, bool withControls)
{
    ByteSet set{};
    std::fill_n(set.begin(), ' ', withControls);
    for (const char byte : bytes)
        set[static_cast<unsigned char>(byte)] = true;
    return set;
}

constexpr ByteSet inString = setOf("\"\\", true);
constexpr ByteSet structural = setOf("\"{}[]", false);

std::size_t findAny(const BulkVector<char>& text, std::size_t from, const ByteSet& set)
{
    return static_cast<std::size_t>(
        std::find_if(text.data() + from, text.data() + text.size(),
                     [&](char byte) { return set[static_cast<unsigned char>(byte)]; }) -
        text.data());
}

bool endsWithEventsKey(const QByteArray& rest)
{
    return rest.right(256).simplified().replace(' ', "").endsWith("\"traceEvents\":[");
}

} // namespace

std::string JsonSplitter::takeEvents()
{
    if (!m_isInEvents)
        scanRest();
    const std::size_t begin = m_wholeEnd;
    if (m_isInEvents)
        scanEvents();

    std::string events;
    const std::string_view whole(m_text.data() + begin, m_wholeEnd - begin);
    if (const std::size_t first = whole.find('{'); first != std::string_view::npos)
        events.append("[").append(whole.substr(first)).append("]");
    if (!m_isInEvents) {
        m_wholeEnd = std::min(m_position, m_text.size());
        scanRest();
    }
    m_text.erase(m_text.begin(), m_text.begin() + static_cast<std::ptrdiff_t>(m_wholeEnd));
    m_position -= std::exchange(m_wholeEnd, 0);
    m_isLost =
        m_isLost || m_text.size() > maxPartBytes || static_cast<std::size_t>(m_rest.size()) > maxPartBytes;
    return events;
}

/// At a quote that opens a string. If that is a name, PyTorch's next key tells where it really ends. Returns
/// false if more text must come to tell.
bool JsonSplitter::mendName()
{
    constexpr std::string_view nameKey = R"("name": )";
    constexpr std::string_view nextKey = R"(", "pid":)";
    constexpr std::size_t maxNameBytes = 4096;
    const std::string_view text(m_text.data(), m_text.size());
    if (m_depth != m_eventDepth + 1 || !text.substr(0, m_position).ends_with(nameKey))
        return true;
    const std::string_view rest = text.substr(m_position + 1, maxNameBytes);
    const std::size_t keyEnd = rest.find("\":");
    if (keyEnd == std::string_view::npos)
        return rest.size() == maxNameBytes || rest.find('}') != std::string_view::npos;
    if (!rest.substr(0, keyEnd + 2).ends_with(nextKey))
        return true;
    bool isMended = false;
    for (std::size_t index = 0; index < keyEnd + 2 - nextKey.size(); index += rest[index] == '\\' ? 2 : 1) {
        if (rest[index] == '"') {
            m_text[m_position + 1 + index] = '\'';
            isMended = true;
        }
    }
    m_mendedNameCount += isMended ? 1 : 0;
    return true;
}

/// A backslash at the very end waits for what it escapes, so the position may be one past the text.
void JsonSplitter::skipString()
{
    while (m_position < m_text.size() &&
           (m_position = findAny(m_text, m_position, inString)) < m_text.size()) {
        char& byte = m_text[m_position++];
        if (byte == '"') {
            m_isInString = false;
            return;
        }
        if (byte == '\\')
            ++m_position;
        else
            byte = ' ';
    }
}

void JsonSplitter::scanRest()
{
    const auto keep = [this] {
        const std::size_t end = std::min(m_position, m_text.size());
        m_rest.append(m_text.data() + m_wholeEnd, static_cast<qsizetype>(end - m_wholeEnd));
        m_wholeEnd = end;
    };
    while (m_position < m_text.size() && !m_isInEvents && !m_isLost) {
        if (m_isInString) {
            skipString();
            continue;
        }
        const char byte = m_text[m_position++];
        m_isInString = byte == '"';
        m_isLost =
            m_depth == 0 && byte != '{' && byte != '[' && !QChar::isSpace(static_cast<unsigned char>(byte));
        m_depth +=
            static_cast<int>(byte == '{' || byte == '[') - static_cast<int>(byte == '}' || byte == ']');
        if (byte != '[' || m_depth > 2)
            continue;
        keep();
        if (m_depth == 1 || endsWithEventsKey(m_rest)) {
            m_isLost = hasFoundEvents(); // Two traces, one after the other.
            m_isInEvents = !m_isLost;
            m_eventDepth = m_depth;
        }
    }
    keep();
}

void JsonSplitter::scanEvents()
{
    while (m_position < m_text.size()) {
        if (m_isInString) {
            skipString();
            continue;
        }
        m_position = findAny(m_text, m_position, structural);
        if (m_position == m_text.size())
            return;
        const char byte = m_text[m_position];
        if (byte == '"') {
            if (!mendName())
                return;
            m_isInString = true;
        } else if (byte == '{' || byte == '[') {
            ++m_depth;
        } else if (m_depth == m_eventDepth) {
            m_isInEvents = false;
            return;
        } else if (--m_depth == m_eventDepth) {
            m_wholeEnd = m_position + 1;
        }
        ++m_position;
    }
}

} // namespace warpbench::trace
