#pragma once

#include "core/align/view/genome_axis.h"

#include <qcustomplot.h>

#include <optional>

namespace warpbench::ui {

/// Ticks in bases along all records or, once one record fills most of the view, along that record. The
/// numbers are then those of the match table.
class GenomeTicker : public QCPAxisTicker {
public:
    /// `axis` must outlive the ticker.
    explicit GenomeTicker(const align::GenomeAxis& axis) : m_axis(axis) {}

    /// The record that the ticks of this range count along.
    std::optional<std::uint32_t> focusedRecord(const QCPRange& range) const;

    void generate(const QCPRange& range, const QLocale& locale, QChar formatChar, int precision,
                  QVector<double>& ticks, QVector<double>* subTicks, QVector<QString>* tickLabels) override;

private:
    const align::GenomeAxis& m_axis;
};

} // namespace warpbench::ui
