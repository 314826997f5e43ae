#pragma once

#include <QList>

namespace warpbench {

// Statistics that one disturbed sample does not move. None takes an empty list.

double medianOf(QList<double> values);

/// Half the distance between the quartiles, as a share of the median.
double spreadOf(const QList<double>& values);

/// The standard error of the median, as a share of it.
double noiseOf(const QList<double>& values);

} // namespace warpbench
