#pragma once

// Every figure that people read is spelled here, so that tables, plots and the terminal agree.

#include <QStringList>

#include <concepts>
#include <cstdint>
#include <optional>

class QDateTime;

namespace warpbench {

QString formatCount(double count);             ///< 3,277,415
QString formatShortCount(double count);        ///< 3.28 M
QString formatBases(double bases);             ///< 4.64 Mb
QString formatBytes(std::uint64_t sizeBytes);  ///< 7.7 GiB
QString formatSeconds(double seconds);         ///< 270 ms
QString formatNanoseconds(double nanoseconds); ///< 4.25 µs
QString formatByteSum(double bytes);           ///< As formatBytes(), for a sum or a mean.
QString formatMoment(const QDateTime& moment); ///< 2026-03-14 09:26:53, in local time

QString formatCount(std::integral auto count)
{
    return formatCount(static_cast<double>(count));
}

/// As in "2 records".
QString formatCount(std::integral auto count, const QString& one, const QString& several)
{
    return formatCount(count) + ' ' + (count == 1 ? one : several);
}

/// A measured value, to three significant digits or a whole number: 0.412, 53.4, 3,102.
QString formatNumber(double value);
QString formatNumber(double value, const QString& unit); ///< 53.4 GB/s
QString formatPercent(double ratio);                     ///< 92.5%

/// A share as a percentage. Only the whole is 100%, and only nothing is 0%.
QString formatShare(std::uint64_t part, std::uint64_t whole);

QString capitalised(QString text);

/// Cut short with an ellipsis, if it is too long.
QString elided(const QString& text, qsizetype maxLetters);

/// The next step between ticks that is one, two or five times a power of ten, and at least 1.
double roundStep(double rough);

/// Reads a size such as 8G, 1.5 GiB or 512MB. Prefixes are powers of 1,024.
std::optional<std::uint64_t> parseBytes(const QString& text);

/// Reads a time such as 0.5, 90s, 5m or 1h.
std::optional<double> parseSeconds(const QString& text);

/// 86 for compute capability 8.6.
int capabilityNumber(const QString& capability);

/// Without those that are empty.
QString joinedParts(QStringList parts, const QString& separator);

} // namespace warpbench
