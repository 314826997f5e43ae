#pragma once

#include <QByteArray>

#include <stop_token>

namespace warpbench::doctor {

constexpr qint64 maxLogBytes = 256 << 20;

/// A whole text file as UTF-8, also if it was saved as UTF-16. The path "-" is standard input.
QByteArray readTextFile(const QString& path, qint64 limitBytes, const std::stop_token& stop = {});

} // namespace warpbench::doctor
