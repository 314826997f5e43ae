#include "ui/drawn_report/report_plot.h"

#include "core/project/project.h"
#include "registry.h"
#include "ui/plots/chart_plot.h"
#include "ui/plots/description_plots.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {
namespace {

constexpr int chartHeight = 240;
constexpr int lineHeight = 26;

std::unique_ptr<Plot> owned(QWidget* plot)
{
    return std::unique_ptr<Plot>(dynamic_cast<Plot*>(plot));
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
    } else if (const auto* diagram = std::get_if<Diagram>(&plot)) {
        m_size = {width, heightOf(*diagram)};
        m_description = diagram->title;
        m_make = [diagram = *diagram] { return owned(makeDiagramPlot(diagram)); };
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
    forEachKind([&]<typename Kind>(Kind) {
        const auto draw = Kind::page().draw;
        if (draw != nullptr && source.run.request.kind == Kind::kind().name) {
            const RunPicture picture = draw(Project::open(source.projectPath), source.run, width, anonymiser);
            std::tie(m_png, m_size, m_description) = std::tie(picture.png, picture.size, picture.description);
        }
    });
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
