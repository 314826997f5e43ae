#pragma once

#include "core/genome/call/alignment.h"

class QFontMetrics;
class QTableView;

namespace warpbench::ui {

/// The end at which these names can be shortened and still differ: NODE_7_length… but …1101:15589:1332.
Qt::TextElideMode nameElision(const genome::RecordList& records);

/// The width of the longest name, from a sample, but at most that of `maxLetters` letters.
int nameWidth(const genome::RecordList& records, const QFontMetrics& metrics, int maxLetters);

void widenForNames(QTableView& table, int column, const genome::RecordList& records);

} // namespace warpbench::ui
