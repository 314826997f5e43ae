#pragma once

#include "core/variants/place_finder.h"
#include "ui/plots/plot.h"

namespace warpbench::ui {

/// The reference above one assembly, with a ribbon for each alignment. Over the reference lie its events and
/// the density of its small variants.
class RibbonPlot : public Plot {
    Q_OBJECT

public:
    explicit RibbonPlot(std::shared_ptr<const variants::PlaceFinder> places);

    void showHaplotype(qsizetype haplotype);

signals:
    /// That of an event, or any other of the reference.
    void placeClicked(const warpbench::variants::Rows::Place& place);

protected:
    void restyleItems(const Colours& colours) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    class Layer;
    struct Tracks;

    /// Of the reference and the assembly.
    QStringList names() const;
    double referenceX(double position) const;
    double queryX(double position) const;
    QPointF centreOf(const variants::EventMark& mark) const;
    const variants::EventMark* markAt(QPointF point) const;
    void paintContent(QCPPainter& painter) const;
    void paintNames(QCPPainter& painter, const Tracks& tracks) const;
    void paintDensity(QCPPainter& painter, const Tracks& tracks) const;
    void paintRibbons(QCPPainter& painter, const Tracks& tracks) const;
    void paintRecords(QCPPainter& painter, const QRectF& track, bool isReference) const;

    std::shared_ptr<const variants::PlaceFinder> m_places;
    std::shared_ptr<const align::PlotLayout> m_layout;
    std::vector<variants::EventMark> m_marks;
    qsizetype m_haplotype = 0;
};

} // namespace warpbench::ui
