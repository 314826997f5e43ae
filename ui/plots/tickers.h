#pragma once

#include "core/base/saturated.h"

#include <qcustomplot.h>

namespace warpbench::ui {

/// Labels the ticks of any ticker with a function.
template <typename Ticker>
class LabelledTicker : public Ticker {
public:
    explicit LabelledTicker(std::function<QString(double)> label) : m_label(std::move(label)) {}

protected:
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override
    {
        return m_label(tick);
    }

private:
    std::function<QString(double)> m_label;
};

/// Ticks at whole powers of ten from `smallest` up, and at 2 and 5 times those while there is room.
class DecadeTicker : public LabelledTicker<QCPAxisTicker> {
public:
    DecadeTicker(std::function<QString(double)> label, double smallest)
        : LabelledTicker(std::move(label)), m_smallest(smallest)
    {
    }

protected:
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override
    {
        constexpr double roomyRatio = 3e3;
        QVector<double> ticks;
        for (int power = rounded(std::log10(m_smallest)); std::pow(10, power) <= range.upper; ++power) {
            ticks << std::pow(10, power);
            if (range.upper / range.lower < roomyRatio)
                ticks << 2 * std::pow(10, power) << 5 * std::pow(10, power);
        }
        return ticks;
    }

private:
    double m_smallest;
};

/// Ticks at powers of two, evenly thinned to the tick count.
class DoublingTicker : public LabelledTicker<QCPAxisTicker> {
public:
    using LabelledTicker::LabelledTicker;

protected:
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override
    {
        const int first = qCeil(std::log2(range.lower));
        const int last = qFloor(std::log2(range.upper));
        const int step = (last - first) / tickCount() + 1;
        QVector<double> ticks;
        for (int power = first; power <= last; power += step)
            ticks << std::ldexp(1, power);
        return ticks;
    }
};

} // namespace warpbench::ui
