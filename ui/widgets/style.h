#pragma once

#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// A button with this property is filled with the accent colour.
constexpr const char* mainButtonProperty = "isMain";

/// Fusion, with more room around text, and a focus that is easy to see.
QStyle* makeStyle();

} // namespace warpbench::ui
