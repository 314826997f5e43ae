#pragma once

// Anyone's text can hold characters that move a terminal's cursor, or turn the order of a line round. These
// spell them out, as \r, \x1b or \u202e.

#include <QString>

#include <string>
#include <string_view>

namespace warpbench {

/// Tabs and line ends stay.
QString printable(const QString& text);
std::string printable(std::string_view utf8);

/// For what must stay on its line, such as a name.
QString printableLine(const QString& text);

/// The same JSON, with those that its writer left raw as JSON's own escapes.
QByteArray printableJson(const QByteArray& json);

} // namespace warpbench
