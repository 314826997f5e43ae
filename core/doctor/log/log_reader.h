#pragma once

#include "core/doctor/facts.h"

#include <stop_token>

namespace warpbench::doctor {

/// The facts in any text, by resources/doctor/patterns.tsv.
Facts readLog(QByteArray text, const std::stop_token& stop = {});

/// The patterns that cannot work, for a test.
QStringList faultyPatterns();

/// Adds whether a Windows driver's INF file lists the card whose hardware id the facts hold.
void checkInf(const QByteArray& inf, const QString& path, Facts& facts);

} // namespace warpbench::doctor
