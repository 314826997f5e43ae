#pragma once

#include "ui/align/match_images.h"
#include "ui/plots/plot.h"

namespace warpbench::ui {

class GenomeTicker;

/// A place in both genomes, from 0.
struct PlotMark {
    std::uint32_t referenceRecord;
    std::uint32_t referenceOffset;
    std::uint32_t queryRecord;
    std::uint32_t queryOffset;
};

/// The reference along x, the queries along y, and each match as a diagonal.
/// Drag to pan, scroll to zoom, double-click to see all. Arrows, +, - and Home do the same.
class DotPlot : public Plot {
    Q_OBJECT

public:
    DotPlot();

    void showLayout(std::shared_ptr<const align::PlotLayout> layout, int maxNameLetters = 12);

    /// Makes this a still figure of `scene`, with a title. The scene must be of the current view.
    void freeze(align::PlotScene scene, const QString& title);

    align::Region view() const;
    void setView(const align::Region& view);
    void showAll() { setView(m_layout->whole()); }
    void zoomTo(std::size_t match);

    /// To the surroundings of one of its reference bases.
    void zoomTo(std::size_t match, std::uint32_t referenceOffset);
    void highlight(std::optional<std::size_t> match);

    /// Each gets a ring.
    void setMarks(std::vector<PlotMark> marks);

    /// Whether the picture on screen is the final one for this view.
    bool isSharp() const { return m_images.isSharp(); }

signals:
    void matchClicked(std::size_t match, std::uint32_t referenceOffset);
    void pointedAt(const QString& place); ///< Empty when the pointer leaves the plot.
    void failed(const warpbench::Error& error);

protected:
    void restyleItems(const Colours& colours) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { showAll(); }
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { emit pointedAt({}); }

private:
    class Layer;

    struct Drag {
        QPointF start;
        align::Region view;
        bool hasMoved = false;
    };

    void buildLegend();
    void titleAxes();
    MatchColours matchColours() const;
    void paintContent(QCPPainter& painter);
    void paintMarks(QPainter& painter, const Projection& projection) const;
    void paintHighlight(QPainter& painter, const Projection& projection) const;
    void zoom(double factor, QPointF centre);
    void pan(const align::Region& from, QPointF pixels);
    QPointF coordinatesAt(QPointF pixel) const;

    std::shared_ptr<const align::PlotLayout> m_layout;
    MatchImages m_images;
    std::optional<align::PlotScene> m_frozenScene;
    int m_maxNameLetters = 0;
    QCPTextElement* m_title = nullptr;
    QSharedPointer<GenomeTicker> m_referenceTicker;
    QSharedPointer<GenomeTicker> m_queryTicker;
    std::optional<std::size_t> m_highlighted;
    std::vector<PlotMark> m_marks;
    std::optional<Drag> m_drag;
};

} // namespace warpbench::ui
