#pragma once

#include "core/trace/trace.h"

#include <QJsonArray>

namespace warpbench::trace {

struct Advice {
    QString id; ///< Of the rule.
    QString title;
    QString evidence;
    QString remedy;
    double stakeNs =
        0;        ///< The most that following it could save. Two pieces of advice may claim the same time.
    Span example; ///< Where it can be seen.
};

/// The most time at stake first. What could save under 2% of the GPU's working period is left out.
QList<Advice> adviceFor(const Trace& trace, Span span = allTime);

QJsonArray toJson(const QList<Advice>& advice);
QList<Advice> adviceFromJson(const QJsonArray& json);

} // namespace warpbench::trace
