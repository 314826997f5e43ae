#include "core/doctor/log/squashed_text.h"

#include "core/base/secrets.h"

#include <QRegularExpression>

#include <algorithm>

namespace warpbench::doctor {
namespace {

constexpr char escape = '\x1b';
constexpr std::size_t longestLine = 400; ///< A longer one counts as several, which keeps excerpts short.
constexpr std::size_t shortestLine = 8;  ///< A shorter one joins the next, which keeps the index small.

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isDropped(char c)
{
    return static_cast<unsigned char>(c) > '~' || c <= ' ' || c == '\'' || c == '"' || c == '`' || c == '|';
}

QString withoutClutter(QString text)
{
    static const QRegularExpression clutter(R"([|\p{Cc}\x{2500}-\x{257f}])");
    static const QRegularExpression fences(R"((?m)^[ \t]*```[a-z+]{1,10}$|`{3,})");
    return text.remove(fences).replace(clutter, " ").simplified();
}

/// A line that opens a block of Markdown, and at most names its language.
bool isFence(std::string_view line)
{
    constexpr std::size_t longest = 13;
    return line.starts_with("```") && line.size() <= longest &&
           line.find_first_not_of("`+abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

/// The length of the colour code at the start, or 0.
std::size_t colourCodeLength(std::string_view text)
{
    if (!text.starts_with("\x1b["))
        return 0;
    return std::min(text.find_first_not_of("0123456789;?", 2), text.size() - 1) + 1;
}

} // namespace

std::string_view withoutTimestamp(std::string_view line)
{
    while (const std::size_t length = colourCodeLength(line))
        line.remove_prefix(length);
    const std::string_view run = line.substr(0, line.find_first_not_of("0123456789:-./,+TZ[]# "));
    const std::size_t end = run.find_last_of(" ]");
    const bool isStamp = end != std::string_view::npos && end >= 7 &&
                         run.substr(0, end).find_first_of(":[#") != std::string_view::npos;
    return isStamp ? line.substr(end + 1) : line;
}

bool isSourceCode(std::string_view line)
{
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return (line.starts_with("raise ") && line.find("Error(") != std::string_view::npos) ||
           ((line.starts_with("if ") || line.starts_with("elif ")) && line.ends_with(':') &&
            line.find_first_of("\"'") != std::string_view::npos);
}

SquashedText::SquashedText(QByteArray original) : m_original(std::move(original))
{
    m_original.replace('\r', '\n'); // Progress bars end their lines so.
    const std::string_view all(m_original.constData(), static_cast<std::size_t>(m_original.size()));
    m_text.reserve(all.size());
    for (std::size_t begin = 0; begin < all.size();) {
        const std::string_view line = all.substr(begin, all.find('\n', begin) - begin);
        if (const std::string_view words = withoutTimestamp(line); !isSourceCode(words) && !isFence(words))
            addLine(words);
        begin += line.size() + 1;
    }
}

void SquashedText::addLine(std::string_view line)
{
    bool followsGap = true;
    std::size_t nextMark = 0;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const char c = line[index];
        if (c == escape) {
            index += std::max<std::size_t>(1, colourCodeLength(line.substr(index))) - 1;
        } else if (isDropped(c)) {
            followsGap = true;
        } else {
            if (followsGap && isDigit(c) && !m_text.empty() && isDigit(m_text.back()))
                m_text += ' ';
            if (index >= nextMark) {
                if (m_lines.empty() || m_text.size() >= m_lines.back().squashed + shortestLine)
                    m_lines.push_back({static_cast<quint32>(m_text.size()),
                                       static_cast<quint32>(&line[index] - m_original.constData())});
                nextMark = index + longestLine;
            }
            m_text += c;
            followsGap = false;
        }
    }
}

QString SquashedText::maskedPart(qsizetype start, qsizetype stop) const
{
    static const QRegularExpression colour(R"(\x1b\[[0-9;?]*.)");
    const qsizetype size = std::min<qsizetype>(stop - start, 4 * longestLine);
    // A secret's name, or the rest of it, may lie just outside.
    const auto part = [this](qsizetype from, qsizetype count) {
        return QString::fromUtf8(m_original.mid(from, count)).remove(colour);
    };
    const QString before = part(start - static_cast<qsizetype>(longestLine), longestLine);
    const QString inside = before + part(start, size);
    return maskSecrets(inside + part(start + size, longestLine), before.size(), inside.size());
}

QString SquashedText::excerpt(std::size_t begin, std::size_t end) const
{
    const auto first = std::prev(std::ranges::upper_bound(m_lines, begin, {}, &LineStart::squashed));
    const auto after = std::ranges::lower_bound(m_lines, end, {}, &LineStart::squashed);
    QString text = maskedPart(first->original, after == m_lines.end() ? m_original.size() : after->original);
    // What follows the last line break is only the next line's margin.
    if (const qsizetype margin = text.lastIndexOf('\n');
        margin > 0 && after != m_lines.end() && text.size() - margin < 48)
        text.truncate(margin);
    return withoutClutter(text);
}

QString SquashedText::originalExcerpt(std::size_t begin, std::size_t end) const
{
    const std::size_t length = withoutTimestamp(original().substr(begin, end - begin)).size();
    return withoutClutter(maskedPart(static_cast<qsizetype>(end - length), static_cast<qsizetype>(end)));
}

int SquashedText::lineNumberOf(std::size_t position) const
{
    return static_cast<int>(std::ranges::upper_bound(m_lines, position, {}, &LineStart::squashed) -
                            m_lines.begin());
}

int SquashedText::lineNumberAt(std::size_t originalPosition) const
{
    return 1 +
           static_cast<int>(std::ranges::lower_bound(m_lines, originalPosition, {}, &LineStart::original) -
                            m_lines.begin());
}

} // namespace warpbench::doctor
