#pragma once

// Reports for programs and spreadsheets. Their numbers are exact, and the same in every locale.
// docs/reports.md lists the columns and keys.

#include "core/report/comparison.h"

namespace warpbench {

QByteArray toCsv(const QList<DigestedRun>& runs);
QByteArray toCsv(const Comparison& comparison);

QJsonObject toJson(const QList<DigestedRun>& runs);
QJsonObject toJson(const Comparison& comparison);

} // namespace warpbench
