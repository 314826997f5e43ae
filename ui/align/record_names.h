#pragma once

#include "core/align/result/match_set.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// The end at which these names can be shortened and still differ: NODE_7_length… but …1101:15589:1332.
Qt::TextElideMode nameElision(const genome::RecordTable& records);

/// The width of the longest name, from a sample, but at most that of `maxLetters` letters.
int nameWidth(const genome::RecordTable& records, const QFontMetrics& metrics, int maxLetters);

void widenForNames(QTableView& table, int column, const genome::RecordTable& records);

} // namespace warpbench::ui
