#pragma once

// The projects in tests/data that hold real runs on an H100.

#include <QString>

namespace warpbench::test {

QString dataPath(const QString& name);

/// Runs 1 and 2 are diagnoses, before and after a fix; 3 and 4 traces, before and after tuning; 5 an
/// alignment; 6 a health test; 7 a recording of the device; 8 and 9 the benchmarks, twice.
QString everyKindPath();

/// Runs 1 to 7 are the benchmarks, one straight after another on a busy host. 8 to 13 are traces of one
/// program, whose main kernel has 5% more blocks in the odd ones.
QString repeatsPath();

/// A file of resources/, such as the example project.
inline QString resourcePath(const QString& name)
{
    return dataPath("../../resources/" + name);
}

} // namespace warpbench::test
