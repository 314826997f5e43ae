#pragma once

#include "core/report/anonymiser.h"
#include "core/report/document.h"
#include "ui/widgets/forward.h"

#include <QSize>

#include <memory>

namespace warpbench::ui {

class Plot;

/// One of the window's own plots, as a still figure for a report.
class ReportPlot {
public:
    /// A run's own plot is loaded and drawn here, so that its bulk need not be kept. With an
    /// anonymiser, the names in it are replaced.
    ReportPlot(const Document::Plot& plot, int width, Anonymiser* anonymiser);

    /// Empty if there is nothing to draw.
    QSize size() const { return m_size; }
    const QString& description() const { return m_description; }

    QByteArray toPng() const;

    /// At the origin, and as lines and text where it can be.
    void paint(QCPPainter& painter) const;

private:
    void drawRun(const Document::RunPlot& source, int width, Anonymiser* anonymiser);

    QSize m_size{0, 0};
    QString m_description;
    std::function<std::unique_ptr<Plot>()> m_make;
    QByteArray m_png; ///< Of one that was drawn at once.
};

} // namespace warpbench::ui
