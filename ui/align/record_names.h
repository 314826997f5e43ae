#pragma once

#include "core/align/result/alignment.h"

class QFontMetrics;

namespace warpbench::ui {

/// The end at which these names can be shortened and still differ: NODE_7_length… but …1101:15589:1332.
Qt::TextElideMode nameElision(const align::RecordList& records);

/// The width of the longest name, from a sample, but at most that of `maxLetters` letters.
int nameWidth(const align::RecordList& records, const QFontMetrics& metrics, int maxLetters);

} // namespace warpbench::ui
