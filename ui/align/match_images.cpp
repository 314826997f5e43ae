#include "ui/align/match_images.h"

#include <QPainter>

namespace warpbench::ui {

MatchImages::MatchImages(std::function<void()> onReady, BackgroundTask::ErrorHandler onError)
    : m_onReady(std::move(onReady)), m_task(std::move(onError))
{
}

void MatchImages::reset(std::shared_ptr<const align::PlotLayout> layout, const QPalette& palette)
{
    m_task.cancel();
    m_layout = std::move(layout);
    m_palette = palette;
    m_overview = m_latest = {};
}

void MatchImages::paint(QPainter& painter, const Projection& projection, double pixelRatio)
{
    const QSize size = projection.target.size().toSize();
    if (!m_layout || size.isEmpty())
        return;
    const bool isExact = m_latest.view == projection.view && m_latest.image.size() == size * pixelRatio;
    // A picture under way is left to finish, so that a long drag keeps getting fresh ones.
    if (!isExact && !m_task.isRunning())
        request(projection.view, size, pixelRatio);

    constexpr double maxStretch = 12; // Beyond this a picture is only a few huge blots.
    for (const Picture* picture : {&m_overview, &m_latest}) {
        if (picture->image.isNull() || (isExact && picture == &m_overview))
            continue;
        const QRectF place = projection.map(picture->view);
        if (place.width() < maxStretch * size.width() && place.height() < maxStretch * size.height())
            painter.drawImage(place, picture->image);
    }
}

void MatchImages::request(const align::Region& view, QSize size, double pixelRatio)
{
    const auto draw = [=, layout = m_layout, colours = Colours(m_palette)](const std::stop_token& stop) {
        QImage image(size * pixelRatio, QImage::Format_RGB32);
        image.setDevicePixelRatio(pixelRatio);
        image.fill(colours.surface);
        QPainter painter(&image);
        paintMatches(painter, sceneFor(*layout, view, size, stop), {view, QRectF({}, size)},
                     {colours, layout->showsIdentity()});
        painter.end();
        return image;
    };
    m_task.start(draw, [this, view](QImage image) {
        m_latest = {view, std::move(image)};
        if (view == m_layout->whole())
            m_overview = m_latest;
        m_onReady();
    });
}

} // namespace warpbench::ui
