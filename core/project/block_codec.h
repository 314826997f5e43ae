#pragma once

#include <QByteArray>

#include <cstdint>
#include <span>
#include <vector>

namespace warpbench {

/// One zstd frame with a checksum. Throws for more bytes than decodeBytes() takes.
QByteArray encodeBytes(QByteArrayView bytes);
QByteArray decodeBytes(const QByteArray& block);

/// How many bytes a block holds, without decoding it.
std::size_t contentSize(const QByteArray& block);

/// A column of numbers. Each is stored as its difference from the one before, with the lowest bytes of all
/// first, then the second bytes, and so on. Positions that creep upwards then compress to almost nothing.
QByteArray encodeColumn(std::span<const std::uint32_t> values);
std::vector<std::uint32_t> decodeColumn(const QByteArray& block);

/// How many numbers a block holds, without decoding it.
std::size_t columnSize(const QByteArray& block);

/// Throws the Error for stored results that contradict themselves.
void requireIntact(bool condition);

} // namespace warpbench
