#include "ui/trace/step_bar.h"

#include "core/base/units.h"
#include "core/trace/describe_steps.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace warpbench::ui {
namespace {

using trace::Part;

constexpr int barHeight = 22;
constexpr int swatchSize = 10;

/// Work has the timeline's colours. The causes of idle time are shades of grey, but for the largest.
QColor colourOf(Part part, int idlePlace, const Colours& colours)
{
    switch (part) {
    case Part::Computing:
        return colours.primary;
    case Part::OtherRank:
        return blend(colours.success, colours.surface, 0.55);
    case Part::Communication:
        return colours.success;
    case Part::Copies:
        return colours.secondary;
    default:
        return idlePlace == 0
                   ? colours.error
                   : blend(colours.mutedText, colours.surface, std::min(0.8, 0.22 * (idlePlace - 1)));
    }
}

} // namespace

StepBar::StepBar(const trace::TypicalStep& step)
{
    constexpr double leastShare = 0.002;
    QStringList labels;
    for (std::size_t index = 0; index < step.parts.ns.size(); ++index) {
        const auto part = static_cast<Part>(index);
        if (const double share = step.parts[part] / step.elapsedNs; share >= leastShare)
            m_pieces << Piece{
                part, share,
                labels.emplaceBack(titleOf(part, step) + "  " + formatNanoseconds(step.parts[part]))};
    }
    const auto idle = std::ranges::upper_bound(m_pieces, Part::Copies, {}, &Piece::part);
    std::ranges::stable_sort(idle, m_pieces.end(), std::greater(), &Piece::share);
    setAccessibleName("The parts of a step");
    setAccessibleDescription(labels.join(", "));
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

int StepBar::heightForWidth(int width) const
{
    return m_pieces.isEmpty() ? barHeight : legendIn(width).back().bottom() + 1;
}

QList<QRect> StepBar::legendIn(int width) const
{
    QList<QRect> entries;
    QPoint next(0, barHeight + spacing::normal / 2);
    for (const Piece& piece : m_pieces) {
        const QSize size(swatchSize + 2 * spacing::tight + fontMetrics().horizontalAdvance(piece.label),
                         fontMetrics().height());
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, next.y() + size.height() + 2};
        entries << QRect(next, size);
        next.rx() += size.width() + spacing::wide;
    }
    return entries;
}

void StepBar::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours.text);
    QPainterPath outline;
    outline.addRoundedRect(0, 0, width(), barHeight, 4, 4);
    const QList<QRect> legend = legendIn(width());
    double left = 0;
    int idlePlace = 0;
    for (qsizetype index = 0; index < m_pieces.size(); ++index) {
        const Piece& piece = m_pieces[index];
        const QColor colour = colourOf(piece.part, piece.part > Part::Copies ? idlePlace++ : 0, colours);
        QPainterPath slice;
        slice.addRect(left, 0, std::max(1.0, piece.share * width() - 1), barHeight);
        painter.fillPath(outline.intersected(slice), colour);
        left += piece.share * width();

        const QRect entry = legend[index];
        painter.fillRect(entry.left(), entry.center().y() - swatchSize / 2 + 1, swatchSize, swatchSize,
                         colour);
        painter.drawText(entry.adjusted(swatchSize + spacing::tight, 0, 0, 0), Qt::AlignVCenter, piece.label);
    }
}

} // namespace warpbench::ui
