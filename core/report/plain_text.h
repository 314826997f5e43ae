#pragma once

// Descriptions as text for a terminal or the clipboard.

#include "core/report/description.h"

namespace warpbench {

QString toPlainText(const Description& description);
QString toPlainText(const QList<Section>& sections);
QString toPlainText(const Table& table);

/// Indented, and broken into lines that suit a terminal.
QString toParagraph(const QString& text);

} // namespace warpbench
