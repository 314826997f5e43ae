#include "core/base/units.h"
#include "ui/plots/description_plots.h"
#include "ui/plots/plot.h"
#include "ui/plots/tickers.h"

namespace warpbench::ui {
namespace {

class HistogramPlot : public Plot {
public:
    explicit HistogramPlot(const Histogram& histogram) : m_bins(histogram.bins)
    {
        setAccessibleName("Histogram: " + histogram.valueLabel);
        for (QCPAxis* axis : {xAxis, yAxis}) {
            axis->setScaleType(QCPAxis::stLogarithmic);
            axis->setTicker(QSharedPointer<DecadeTicker>::create(formatShortCount, 1));
        }
        xAxis->setLabel(histogram.valueLabel);
        xAxis->grid()->setVisible(false);
        yAxis->setLabel(histogram.countLabel);

        constexpr double floor = 0.6; // Below 1, so that a bin with one value has a bar.
        double highest = 1;
        for (const Histogram::Bin& bin : m_bins) {
            auto* bar = new QCPItemRect(this);
            bar->topLeft->setCoords(bin.low, bin.count);
            bar->bottomRight->setCoords(bin.high, floor);
            highest = std::max(highest, bin.count);
            m_bars << bar;
        }
        yAxis->setRange(floor, 2 * highest);
        if (!m_bins.isEmpty())
            xAxis->setRange(m_bins.front().low / 1.3, m_bins.back().high * 1.3);
        restyle();
    }

protected:
    void restyleItems(const Colours& colours) override
    {
        for (QCPItemRect* bar : m_bars) {
            bar->setPen(colours.surface);
            bar->setBrush(colours.primary);
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        const double value = xAxis->pixelToCoord(event->position().x());
        const auto bin = std::ranges::find_if(
            m_bins, [&](const Histogram::Bin& b) { return b.low <= value && value < b.high; });
        const auto whole = [](double number) { return formatCount(number); };
        setToolTip(
            bin == m_bins.end()
                ? QString()
                : QString("%1 to %2: %3").arg(whole(bin->low), whole(bin->high - 1), whole(bin->count)));
    }

private:
    QList<Histogram::Bin> m_bins;
    QList<QCPItemRect*> m_bars;
};

} // namespace

QWidget* makeHistogramPlot(const Histogram& histogram)
{
    return new HistogramPlot(histogram);
}

} // namespace warpbench::ui
