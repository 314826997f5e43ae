#pragma once

#include "ui/align/scene_painter.h"
#include "ui/widgets/background_task.h"

#include <QImage>

namespace warpbench::ui {

/// Keeps pictures of the matches, made in the background, so that painting costs the same for ten million
/// as for ten. While the view moves, the last picture is stretched to fit, over one of the whole plot.
class MatchImages {
public:
    /// `onReady` is called when a sharper picture can be painted.
    MatchImages(std::function<void()> onReady, BackgroundTask::ErrorHandler onError);

    void reset(std::shared_ptr<const align::PlotLayout> layout, const QPalette& palette);

    /// Paints what there is, and asks for a picture of exactly this view if it is not that.
    void paint(QPainter& painter, const Projection& projection, double pixelRatio);

    bool isSharp() const { return !m_task.isRunning() && !m_latest.image.isNull(); }

private:
    struct Picture {
        align::Region view;
        QImage image;
    };

    void request(const align::Region& view, QSize size, double pixelRatio);

    std::function<void()> m_onReady;
    BackgroundTask m_task;
    std::shared_ptr<const align::PlotLayout> m_layout;
    QPalette m_palette;
    Picture m_overview;
    Picture m_latest;
};

} // namespace warpbench::ui
