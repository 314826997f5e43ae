#pragma once

#include "core/trace/analysis/advice.h"

#include <functional>

class QWidget;

namespace warpbench::ui {

/// Each piece of advice with its evidence, and a button that calls `show` with its example.
QWidget* makeAdviceView(const QList<trace::Advice>& advice, const std::function<void(trace::Span)>& show);

} // namespace warpbench::ui
