#pragma once

#include "core/doctor/log/log_reader.h"
#include "core/doctor/rules/rulebook.h"

namespace warpbench::test {

/// What the doctor makes of a pasted log.
inline QList<doctor::Finding> findingsIn(const QByteArray& log)
{
    doctor::Snapshot snapshot;
    snapshot.facts = doctor::readLog(log);
    return doctor::diagnose(snapshot);
}

} // namespace warpbench::test
