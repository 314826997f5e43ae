#pragma once

#include "core/report/public_fields.h"

namespace warpbench::device {

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

fields::Filter publicProperties();
fields::Filter publicSurvey();

} // namespace warpbench::device
