#include "ui/plots/chart_plot.h"

#include "core/base/saturated.h"
#include "core/base/units.h"
#include "ui/plots/tickers.h"
#include "ui/widgets/label.h"

namespace warpbench::ui {
namespace {

using Scale = Chart::Axis::Scale;
using Style = Chart::Series::Style;

QString plainNumber(double value)
{
    return QLocale(QLocale::English).toString(value, 'g', 10);
}

QString clockText(double seconds)
{
    const auto whole = rounded<qint64>(std::abs(seconds));
    const QString minutes = QString("%1:%2")
                                .arg(whole / 60 % 60, whole >= 3600 ? 2 : 1, 10, QChar('0'))
                                .arg(whole % 60, 2, 10, QChar('0'));
    return QString(seconds <= -0.5 ? "−" : "") + (whole >= 3600 ? QString("%1:").arg(whole / 3600) : "") +
           minutes;
}

QString labelOn(Scale scale, double value)
{
    if (scale == Scale::Bytes)
        return formatBytes(saturated<std::uint64_t>(value));
    return scale == Scale::Time ? clockText(value) : plainNumber(value);
}

bool isLogarithmic(Scale scale)
{
    return scale != Scale::Linear && scale != Scale::Extent && scale != Scale::Time;
}

QSharedPointer<QCPAxisTicker> tickerFor(Scale scale)
{
    const auto label = [scale](double value) { return labelOn(scale, value); };
    if (scale == Scale::Logarithmic)
        return QSharedPointer<DecadeTicker>::create(label, 0.001);
    if (scale == Scale::Time)
        return QSharedPointer<LabelledTicker<QCPAxisTickerTime>>::create(label);
    if (!isLogarithmic(scale))
        return QSharedPointer<LabelledTicker<QCPAxisTicker>>::create(label);
    return QSharedPointer<DoublingTicker>::create(label);
}

/// The data's extent, with a margin. A linear axis includes zero.
QCPRange rangeOf(const Chart& chart, const Chart::Axis& axis, double Chart::Point::* coordinate,
                 double margin)
{
    const bool isLog = isLogarithmic(axis.scale);
    QList<double> values =
        isLog || axis.scale == Scale::Extent ? QList<double>() : QList<double>{0, axis.atLeast};
    for (const Chart::Series& series : chart.series) {
        for (const Chart::Point& point : series.points) {
            if (std::isfinite(point.*coordinate) && (!isLog || point.*coordinate > 0))
                values << point.*coordinate;
        }
    }
    const auto [low, high] =
        values.isEmpty() ? std::ranges::minmax_result<double>{1, 1} : std::ranges::minmax(values);
    if (isLog) {
        const double factor = std::max(1.05, std::pow(high / low, margin));
        return {low / factor, high * factor};
    }
    if (axis.scale == Scale::Extent && high > low)
        return {low - (high - low) * margin, high + (high - low) * margin};
    return {low, high > low ? high + (high - low) * margin : low + 1};
}

QList<double> column(const Chart::Series& series, double Chart::Point::* coordinate)
{
    QList<double> values;
    for (const Chart::Point& point : series.points)
        values << point.*coordinate;
    return values;
}

QString valuesAt(const Chart& chart, double x)
{
    const auto distance = [&](const Chart::Point& point) {
        return std::abs(isLogarithmic(chart.x.scale) ? std::log(point.x / x) : point.x - x);
    };
    QStringList lines;
    for (const Chart::Series& series : chart.series) {
        if (series.style == Style::Limit)
            continue;
        const Chart::Point nearest = std::ranges::min(series.points, {}, distance);
        if (lines.isEmpty())
            lines << chart.categories.value(
                qRound(nearest.x), labelOn(chart.x.scale, QString::number(nearest.x, 'g', 7).toDouble()));
        lines << QString("%1: %2").arg(series.name.isEmpty() ? "Before" : series.name,
                                       std::isnan(nearest.y) ? "not reported"
                                                             : formatNumber(nearest.y, chart.unit));
    }
    return lines.join('\n');
}

} // namespace

ChartPlot::ChartPlot()
    : m_title(new QCPTextElement(this)),
      m_caption(new QCPTextElement(this)),
      m_placeholder(new QCPItemText(this))
{
    m_title->setFont(scaledFont(font(), 1, QFont::DemiBold));
    m_title->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    m_caption->setFont(font());
    m_caption->setTextFlags(Qt::AlignRight | Qt::AlignVCenter);
    m_placeholder->setFont(font());
    m_placeholder->position->setType(QCPItemPosition::ptAxisRectRatio);
    m_placeholder->position->setCoords(0.5, 0.5);
    auto* heading = new QCPLayoutGrid;
    plotLayout()->insertRow(0);
    plotLayout()->addElement(0, 0, heading);
    heading->addElement(0, 0, m_title);
    heading->addElement(0, 1, m_caption);

    auto* footer = new QCPLayoutGrid;
    plotLayout()->addElement(2, 0, footer);
    footer->addElement(0, 0, new QCPLayoutElement(this));
    footer->addElement(0, 1, legend);
    footer->addElement(0, 2, new QCPLayoutElement(this));
    footer->setColumnStretchFactor(1, 0.001);
    plotLayout()->setRowStretchFactor(2, 0.001);
    plotLayout()->setRowSpacing(0);
    plotLayout()->setMargins({0, 0, 0, spacing::tight});
    legend->setMargins({});
    legend->setRowSpacing(0);
    setAutoAddPlottableToLegend(false);
}

void ChartPlot::setChart(const Chart& chart)
{
    m_chart = chart;
    const bool isEmpty = chart.series.isEmpty();
    setAccessibleName(chart.title);
    setAccessibleDescription(chart.caption);
    m_title->setText(chart.title);
    m_caption->setText(isEmpty ? "" : chart.caption);
    m_placeholder->setText(isEmpty ? chart.caption : "");
    setUpAxes();
    restyle();
}

void ChartPlot::setUpAxes()
{
    for (const auto& [axis, described] : {std::pair{keyAxis(), m_chart.x}, {valueAxis(), m_chart.y}}) {
        axis->setScaleType(isLogarithmic(described.scale) ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis->setTicker(tickerFor(described.scale));
        axis->setTicks(!m_chart.series.isEmpty());
        axis->setLabel(m_chart.series.isEmpty() ? "" : described.label);
    }
    keyAxis()->setRange(
        rangeOf(m_chart, m_chart.x, &Chart::Point::x, m_chart.x.scale == Scale::Time ? 0 : 0.03));
    valueAxis()->setRange(rangeOf(m_chart, m_chart.y, &Chart::Point::y, 0.1));
    keyAxis()->grid()->setVisible(!m_chart.series.isEmpty() && m_chart.categories.isEmpty());
    valueAxis()->grid()->setVisible(!m_chart.series.isEmpty());
    if (!m_chart.categories.isEmpty()) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int index = 0; index < m_chart.categories.size(); ++index)
            ticker->addTick(index, m_chart.categories[index]);
        keyAxis()->setTicker(ticker);
        keyAxis()->setRange(-0.6, static_cast<double>(m_chart.categories.size()) - 0.4);
    }
    yAxis->setRangeReversed(m_chart.isSideways);
    suitTo(size());
}

void ChartPlot::suitTo(QSize size)
{
    xAxis->ticker()->setTickCount(
        std::max(2, size.width() / (fontMetrics().horizontalAdvance("256 MiB") + 2 * spacing::wide)));
    yAxis->ticker()->setTickCount(std::clamp(size.height() / (4 * fontMetrics().height()), 2, 6));
    legend->setWrap(
        std::max(2, size.width() / (fontMetrics().horizontalAdvance("Both at once") + 2 * spacing::wide)));
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst); // Applies the new wrap.
}

void ChartPlot::restyleItems(const Colours& colours)
{
    m_title->setTextColor(colours.text);
    m_caption->setTextColor(colours.text);
    m_placeholder->setColor(colours.mutedText);
    clearPlottables();
    for (int index = itemCount() - 1; item(index) != m_placeholder; --index)
        removeItem(index);

    const QList<QColor> cycle{colours.primary, colours.secondary, colours.success};
    qsizetype measured = 0;
    for (const Chart::Series& series : m_chart.series) {
        const bool isLimit = series.style == Style::Limit;
        const QColor colour =
            isLimit ? colours.mutedText
                    : blend(colours.surface, cycle[measured % cycle.size()], series.isEarlier ? 0.38 : 1);
        if (m_chart.categories.isEmpty())
            addSeries(series, colour, static_cast<std::size_t>(measured));
        else
            addBars(series, colour);
        measured += isLimit || series.isEarlier ? 0 : 1;
    }
    legend->setVisible(m_chart.series.size() > 1);
}

/// Marks differ as colours do, so that lines can be told apart without colour. An earlier line is broad, so
/// that it still shows under one that has not moved.
void ChartPlot::addSeries(const Chart::Series& series, const QColor& colour, std::size_t mark)
{
    constexpr std::array marks{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                               QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond};
    QCPGraph* graph = addGraph();
    graph->setName(series.name);
    graph->setData(column(series, &Chart::Point::x), column(series, &Chart::Point::y));
    graph->setPen(series.style == Style::Limit ? QPen(colour, 1, Qt::DashLine)
                                               : QPen(colour, series.isEarlier ? 4 : 1.6));
    if (series.style == Style::Steps) {
        graph->setLineStyle(QCPGraph::lsStepLeft);
        graph->setBrush(blend(Colours(palette()).surface, colour, 0.35));
    } else if (series.style == Style::Dots) {
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle({QCPScatterStyle::ssDisc, series.points.size() > 200 ? 2.0 : 4.5});
    } else if (series.style == Style::Measured || series.points.size() == 1) {
        graph->setScatterStyle({marks.at(mark % marks.size()), colour, colour, series.isEarlier ? 7 : 4.5});
    }
    if (!series.name.isEmpty())
        graph->addToLegend();
    if (series.style == Style::Measured)
        addSpread(graph, series, colour);
}

/// A limit is an outline that its bar fills. An earlier bar stands before its later one.
void ChartPlot::addBars(const Chart::Series& series, const QColor& colour)
{
    const bool isLimit = series.style == Style::Limit;
    const bool isPaired = std::ranges::any_of(m_chart.series, &Chart::Series::isEarlier);
    const double width = isPaired ? 0.38 : 0.5;
    QList<double> keys = column(series, &Chart::Point::x);
    const double shift = series.isEarlier ? -width / 2 : width / 2;
    for (double& key : keys)
        key += isPaired ? shift : 0;
    auto* bars = new QCPBars(keyAxis(), valueAxis());
    bars->setName(series.name);
    bars->setData(keys, column(series, &Chart::Point::y));
    bars->setWidth(width);
    bars->setPen(isLimit ? QPen(colour, 1, Qt::DashLine) : QPen(Qt::NoPen));
    bars->setBrush(isLimit ? QBrush() : QBrush(colour));
    bars->addToLegend();
    if (isLimit || isPaired) // A pair's numbers are in the table beside it.
        return;
    for (const Chart::Point& point : series.points) {
        const bool fitsInside = point.y > 0.25 * yAxis->range().upper;
        const Colours colours(palette());
        auto* label = new QCPItemText(this);
        label->setText(formatNumber(point.y));
        label->setFont(font());
        label->setColor(fitsInside ? colours.surface : colours.text);
        label->setPadding({0, spacing::tight, 0, spacing::tight});
        label->setPositionAlignment(Qt::AlignHCenter | (fitsInside ? Qt::AlignTop : Qt::AlignBottom));
        label->position->setCoords(point.x, point.y);
    }
}

void ChartPlot::addSpread(QCPAbstractPlottable* plottable, const Chart::Series& series, const QColor& colour)
{
    auto* spread = new QCPErrorBars(xAxis, yAxis);
    spread->setDataPlottable(plottable);
    spread->setData(column(series, &Chart::Point::spread));
    spread->setPen(colour);
    spread->setWhiskerWidth(0);
    spread->setSymbolGap(0);
}

void ChartPlot::mouseMoveEvent(QMouseEvent* event)
{
    const QString values =
        axisRect()->rect().contains(event->pos())
            ? valuesAt(m_chart, keyAxis()->pixelToCoord(m_chart.isSideways ? event->position().y()
                                                                           : event->position().x()))
            : "";
    QToolTip::showText(event->globalPosition().toPoint(), values.isEmpty() ? "" : plainToolTip(values), this);
}

void ChartPlot::resizeEvent(QResizeEvent* event)
{
    suitTo(size());
    Plot::resizeEvent(event);
}

} // namespace warpbench::ui
