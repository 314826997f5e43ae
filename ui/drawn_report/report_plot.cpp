#include "ui/drawn_report/report_plot.h"

#include "core/align/result/alignment_store.h"
#include "core/align/result/summary.h"
#include "core/align/settings.h"
#include "core/base/secrets.h"
#include "core/project/project.h"
#include "core/trace/anonymous.h"
#include "core/trace/settings.h"
#include "core/trace/trace_store.h"
#include "ui/align/dot_plot.h"
#include "ui/align/plot_export.h"
#include "ui/plots/chart_plot.h"
#include "ui/plots/description_plots.h"
#include "ui/trace/timeline_view.h"

#include <numeric>

namespace warpbench::ui {
namespace {

constexpr int chartHeight = 240;
constexpr int lineHeight = 26;

std::unique_ptr<Plot> owned(QWidget* plot)
{
    return std::unique_ptr<Plot>(dynamic_cast<Plot*>(plot));
}

/// Only a record that is long enough to be seen can have its name shown.
void makeFitToShare(genome::RecordList& records, const char* sort, Anonymiser* anonymiser)
{
    const std::uint64_t visible =
        std::reduce(records.lengths.begin(), records.lengths.end(), std::uint64_t{0}) / 2000;
    genome::NameList names;
    for (std::uint32_t record = 0; record < records.count(); ++record) {
        const QString name = records.lengths[record] >= visible ? records.displayName(record) : QString();
        names.append((anonymiser ? anonymiser->standIn(sort, name) : maskSecrets(name)).toStdString());
    }
    records.names = std::move(names);
}

QByteArray dotPlotOf(genome::Alignment alignment, QSize size)
{
    const auto options = align::LayoutOptions::suitedTo(alignment);
    const auto layout = std::make_shared<const align::PlotLayout>(
        std::make_shared<const genome::Alignment>(std::move(alignment)), options);
    return PlotFigure(layout, layout->whole(), {}, size.width() / 2)
        .draw(options.sortsContigs ? "Contigs sorted and flipped" : "")
        ->toPng(size);
}

/// Its height follows its lanes.
QByteArray timelineOf(trace::Trace trace, QSize& size)
{
    TimelineView view(std::make_shared<const OpenTrace>(std::move(trace)));
    view.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    size.setHeight(std::min(size.height(), view.fullHeight()));
    view.resize(size);
    QPixmap picture(2 * size);
    picture.setDevicePixelRatio(2);
    view.render(&picture);
    QBuffer buffer;
    picture.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace

ReportPlot::ReportPlot(const Document::Plot& plot, int width, Anonymiser* anonymiser)
{
    if (const auto* chart = std::get_if<Chart>(&plot)) {
        m_size = {width, chart->isSideways ? 110 + lineHeight * static_cast<int>(chart->categories.size())
                                           : chartHeight};
        m_description = chart->title;
        m_make = [chart = *chart] {
            auto made = std::make_unique<ChartPlot>();
            made->setChart(chart);
            return made;
        };
    } else if (const auto* histogram = std::get_if<Histogram>(&plot)) {
        m_size = {width, chartHeight};
        m_description = "Histogram: " + histogram->valueLabel;
        m_make = [histogram = *histogram] { return owned(makeHistogramPlot(histogram)); };
    } else if (const auto* timelines = std::get_if<QList<Timeline>>(&plot)) {
        m_size = {width, 80 + lineHeight * static_cast<int>(timelines->front().phases.size())};
        m_description = "Time taken by each phase";
        m_make = [timelines = *timelines] { return owned(makeTimelinePlot(timelines)); };
    } else {
        const auto& source = std::get<Document::RunPlot>(plot);
        try {
            drawRun(source, width, anonymiser);
        } catch (const Error& error) {
            throw Error(error.code(),
                        QString("Run %1 of %2: %3")
                            .arg(QString::number(source.run.id), source.projectPath, error.message()),
                        error.advice());
        }
    }
}

void ReportPlot::drawRun(const Document::RunPlot& source, int width, Anonymiser* anonymiser)
{
    const Run& run = source.run;
    const Project project = Project::open(source.projectPath);
    if (run.request.kind == align::jobKind) {
        if (const std::uint64_t count = align::Summary::fromJson(run.result).matches;
            count == 0 || count > align::maxViewableMatches)
            return;
        genome::Alignment alignment = align::loadAlignment(project, run);
        makeFitToShare(alignment.reference, "reference", anonymiser);
        makeFitToShare(alignment.query, "query", anonymiser);
        m_size = {width, width * 2 / 3};
        m_description = "Dot plot";
        m_png = dotPlotOf(std::move(alignment), m_size);
    } else if (run.request.kind == trace::jobKind) {
        trace::Trace trace = trace::loadTrace(project, run.id);
        if (trace.events.empty())
            return;
        if (anonymiser)
            trace::anonymise(trace, *anonymiser);
        m_size = {width, width / 2};
        m_description = "Timeline";
        m_png = timelineOf(std::move(trace), m_size);
    }
}

QByteArray ReportPlot::toPng() const
{
    return m_make ? m_make()->toPng(m_size) : m_png;
}

void ReportPlot::paint(QCPPainter& painter) const
{
    if (m_make)
        m_make()->paintStill(painter, m_size);
    else
        painter.drawImage(QRect(QPoint(), m_size),
                          QImage::fromData(m_png).convertToFormat(QImage::Format_RGB32));
}

} // namespace warpbench::ui
