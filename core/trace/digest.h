#pragma once

#include "core/job/luggage.h"
#include "core/job/repetition.h"
#include "core/report/digest.h"

namespace warpbench::trace {

Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);
Luggage luggageOf(const QJsonObject& settings);

} // namespace warpbench::trace
