#include "ui/align/record_guides.h"

#include "ui/align/record_names.h"

#include <QPainter>

namespace warpbench::ui {
namespace {

/// A record thinner than this gets neither lines nor a name.
constexpr double minRecordPixels = 5;
constexpr int nameGap = 6;

struct VisibleRecord {
    std::uint32_t record;
    bool isFlipped;
    align::Interval extent; ///< Within the view.
};

std::vector<VisibleRecord> visibleRecords(const align::GenomeAxis& axis, align::Interval view, double pixels)
{
    std::vector<VisibleRecord> records;
    for (const std::size_t index : axis.slotsInView(view, minRecordPixels * view.size() / pixels)) {
        const align::Interval extent = axis.extent(index);
        records.push_back({axis.slot(index).record,
                           axis.slot(index).isFlipped,
                           {std::max(extent.begin, view.begin), std::min(extent.end, view.end)}});
    }
    std::ranges::stable_sort(records, std::greater(),
                             [](const VisibleRecord& record) { return record.extent.size(); });
    return records;
}

std::vector<VisibleRecord> referenceRecords(const align::PlotLayout& layout, const Projection& projection)
{
    return visibleRecords(layout.referenceAxis(), projection.view.x, projection.target.width());
}

std::vector<VisibleRecord> queryRecords(const align::PlotLayout& layout, const Projection& projection)
{
    return visibleRecords(layout.queryAxis(), projection.view.y, projection.target.height());
}

QString flipMark()
{
    return " (−)";
}

} // namespace

void paintRecordBoundaries(QPainter& painter, const align::PlotLayout& layout, const Projection& projection,
                           const Colours& colours)
{
    const align::Region& view = projection.view;
    QList<QLineF> lines;
    for (const VisibleRecord& record : referenceRecords(layout, projection)) {
        for (const double x : {record.extent.begin, record.extent.end})
            lines << QLineF(projection.map(x, view.y.begin), projection.map(x, view.y.end));
    }
    for (const VisibleRecord& record : queryRecords(layout, projection)) {
        for (const double y : {record.extent.begin, record.extent.end})
            lines << QLineF(projection.map(view.x.begin, y), projection.map(view.x.end, y));
    }
    // They are drawn over the matches, so they must be see-through. Neighbours share a line.
    QColor colour = colours.text;
    colour.setAlphaF(0.13F);
    painter.setPen(colour);
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (lines.indexOf(lines[index]) == index)
            painter.drawLine(lines[index]);
    }
}

void paintRecordNames(QPainter& painter, const align::PlotLayout& layout, const Projection& projection,
                      const Colours& colours, int maxNameLetters)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const QRectF& frame = projection.target;
    painter.setPen(colours.mutedText);
    const align::MatchSet& set = layout.matchSet();
    const int maxWidth = metrics.horizontalAdvance(QString(maxNameLetters, '0'));
    QList<QRectF> taken;
    const auto paintIfFree = [&](const QRectF& place, const QString& name) {
        const QRectF padded = place.adjusted(-nameGap, 0, nameGap, 0);
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(padded); })) {
            taken << place;
            painter.drawText(place, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, name);
        }
    };

    for (const VisibleRecord& record : referenceRecords(layout, projection)) {
        const QRectF span = projection.map(align::Region{record.extent, projection.view.y});
        const QString name =
            metrics.elidedText(set.reference.displayName(record.record), nameElision(set.reference),
                               std::max(maxWidth, static_cast<int>(span.width()) - nameGap));
        const double width = metrics.horizontalAdvance(name);
        const double left =
            std::max(frame.left(), std::min(span.center().x() - width / 2, frame.right() - width));
        paintIfFree({left, frame.top() - metrics.height() - nameGap / 2.0, width, 1.0 * metrics.height()},
                    name);
    }
    taken.clear();
    for (const VisibleRecord& record : queryRecords(layout, projection)) {
        const double middle = projection.map(align::Region{projection.view.x, record.extent}).center().y();
        const QString name =
            metrics.elidedText(set.query.displayName(record.record), nameElision(set.query), maxWidth);
        paintIfFree({frame.right() + nameGap, middle - metrics.height() / 2.0, 1, 1.0 * metrics.height()},
                    record.isFlipped ? name + flipMark() : name);
    }
}

int queryNameWidth(const QFontMetrics& metrics, const align::PlotLayout& layout, int maxNameLetters)
{
    return nameGap + nameWidth(layout.matchSet().query, metrics, maxNameLetters) +
           metrics.horizontalAdvance(flipMark());
}

} // namespace warpbench::ui
