#include "core/base/units.h"

#include "core/base/saturated.h"

#include <QDateTime>
#include <QHash>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace warpbench {
namespace {

/// Three significant digits, in the largest unit that keeps the number at 1 or above.
QString scaled(double value, double step, const QStringList& units)
{
    qsizetype unit = 0;
    for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
        value /= step;
    const QString number = value >= 999.5 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
    return (number + ' ' + units[unit]).trimmed();
}

} // namespace

QString formatCount(double count)
{
    return QLocale(QLocale::English).toString(std::floor(count), 'f', 0);
}

QString formatShortCount(double count)
{
    return scaled(count, 1000, {"", "k", "M", "G"});
}

QString formatBases(double bases)
{
    return scaled(bases, 1000, {"bp", "kb", "Mb", "Gb"});
}

QString formatBytes(std::uint64_t sizeBytes)
{
    return formatByteSum(static_cast<double>(sizeBytes));
}

QString formatByteSum(double bytes)
{
    return scaled(bytes, 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

QString formatNanoseconds(double nanoseconds)
{
    return nanoseconds < 1e9 ? scaled(nanoseconds, 1000, {"ns", "µs", "ms", "s"})
                             : formatSeconds(nanoseconds / 1e9);
}

QString formatSeconds(double seconds)
{
    if (seconds < 119.5)
        return scaled(std::round(seconds * 1e4) / 10, 1000, {"ms", "s"});
    const auto whole = rounded<qint64>(seconds);
    if (whole >= 2 * 3600)
        return QString("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60);
    return QString("%1 min %2 s").arg(whole / 60).arg(whole % 60);
}

QString formatMoment(const QDateTime& moment)
{
    return moment.toLocalTime().toString("yyyy-MM-dd HH:mm:ss");
}

QString formatNumber(double value)
{
    const bool isWhole = std::abs(value) >= 99.95 || value == 0;
    const int decimals = isWhole ? 0 : 2 - saturated<int>(std::floor(std::log10(std::abs(value) * 1.0005)));
    return QLocale(QLocale::English).toString(value, 'f', decimals);
}

QString formatNumber(double value, const QString& unit)
{
    return formatNumber(value) + ' ' + unit;
}

QString formatPercent(double ratio)
{
    return QString::number(100 * ratio, 'f', 1) + '%';
}

QString formatShare(std::uint64_t part, std::uint64_t whole)
{
    if (part == 0)
        return "0%";
    if (part == whole)
        return "100%";
    const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
    if (percent < 0.01)
        return "<0.01%";
    const int decimals = percent < 1 || percent > 99 ? 2 : 1;
    return QString::number(std::min(percent, 99.99), 'f', decimals) + '%';
}

std::optional<std::uint64_t> parseBytes(const QString& text)
{
    static const QRegularExpression pattern(R"(^\s*(\d+(?:\.\d+)?)\s*(?:([KMGT])I?)?B?\s*$)");
    const QRegularExpressionMatch match = pattern.match(text.toUpper());
    if (!match.hasMatch())
        return std::nullopt;
    const qsizetype power = match.captured(2).isEmpty() ? 0 : QString("KMGT").indexOf(match.captured(2)) + 1;
    const double bytes = match.captured(1).toDouble() * std::pow(1024, power);
    if (bytes < 1 || bytes > 0x1p52)
        return std::nullopt;
    return static_cast<std::uint64_t>(bytes);
}

std::optional<double> parseSeconds(const QString& text)
{
    static const QRegularExpression pattern(R"(^\s*(\d+\.?\d*|\.\d+)\s*(ms|s|sec|m|min|h)?\s*$)");
    static const QHash<QString, double> unitSeconds{{"ms", 0.001}, {"m", 60}, {"min", 60}, {"h", 3600}};
    const QRegularExpressionMatch match = pattern.match(text.toLower());
    if (!match.hasMatch())
        return std::nullopt;
    return match.captured(1).toDouble() * unitSeconds.value(match.captured(2), 1);
}

QString capitalised(QString text)
{
    return text.replace(0, 1, text.left(1).toUpper());
}

QString elided(const QString& text, qsizetype maxLetters)
{
    return text.size() > maxLetters ? text.left(maxLetters - 1) + "…" : text;
}

double roundStep(double rough)
{
    const double magnitude = std::pow(10, std::floor(std::log10(std::max(1.0, rough))));
    for (const double factor : {1, 2, 5}) {
        if (factor * magnitude >= rough)
            return factor * magnitude;
    }
    return 10 * magnitude;
}

int capabilityNumber(const QString& capability)
{
    return rounded(capability.toDouble() * 10);
}

QString joinedParts(QStringList parts, const QString& separator)
{
    parts.removeAll(QString());
    return parts.join(separator);
}

} // namespace warpbench
