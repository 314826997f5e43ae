#include "core/base/printable.h"

#include <cstdint>

namespace warpbench {
namespace {

enum class Form : std::uint8_t { Text, Line, Json };

struct Control {
    unsigned code = 0;
    std::size_t size = 0; ///< In UTF-8, or 0 if there is none.
};

/// C0, DEL, C1, Unicode's line separators, and its overrides of direction.
Control controlAt(std::string_view text)
{
    const auto byte = [text](std::size_t index) -> unsigned {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
    };
    if (byte(0) < 0x20 || byte(0) == 0x7f)
        return {byte(0), 1};
    if (byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) < 0xa0)
        return {byte(1), 2};
    const unsigned code = byte(0) == 0xe2 ? 0x2000 | (byte(1) & 0x3f) << 6 | (byte(2) & 0x3f) : 0;
    return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ? Control{code, 3}
                                                                                    : Control{};
}

std::string spelled(unsigned code, Form form)
{
    if (code == '\t' || code == '\n' || code == '\r')
        return {'\\', "tn??r"[code - '\t']};
    return QString::asprintf(code < 0x80 && form != Form::Json ? "\\x%02x" : "\\u%04x", code).toStdString();
}

std::string escaped(std::string_view text, Form form)
{
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const auto [code, size] = controlAt(text);
        const bool isLayout =
            form != Form::Line && (code == '\t' || code == '\n' || text.starts_with("\r\n"));
        if (size == 0 || isLayout)
            result += text.front();
        else
            result += spelled(code, form);
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

} // namespace

QString printable(const QString& text)
{
    return QString::fromStdString(escaped(text.toStdString(), Form::Text));
}

std::string printable(std::string_view utf8)
{
    return escaped(utf8, Form::Text);
}

QString printableLine(const QString& text)
{
    return QString::fromStdString(escaped(text.toStdString(), Form::Line));
}

QByteArray printableJson(const QByteArray& json)
{
    return QByteArray::fromStdString(escaped(json.toStdString(), Form::Json));
}

} // namespace warpbench
