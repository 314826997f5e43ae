#include "core/base/units.h"
#include "ui/plots/description_plots.h"
#include "ui/plots/plot.h"
#include "ui/plots/tickers.h"

namespace warpbench::ui {
namespace {

QStringList phaseNames(const QList<Timeline>& timelines)
{
    QStringList names;
    for (const Timeline& timeline : timelines) {
        for (const Phase& phase : timeline.phases)
            names << phase.name;
    }
    names.removeDuplicates();
    return names;
}

/// One row for each phase: a pale bar from its start to its end, and a solid one as long as it worked.
class TimelinePlot : public Plot {
public:
    explicit TimelinePlot(const QList<Timeline>& timelines) : m_names(phaseNames(timelines))
    {
        setAccessibleName("Time taken by each phase");
        plotLayout()->clear();
        plotLayout()->setColumnSpacing(spacing::normal);
        double longest = 1e-3;
        for (const Timeline& timeline : timelines)
            longest = std::max(longest, timeline.seconds);
        for (int column = 0; column < timelines.size(); ++column)
            addTimeline(timelines[column], column, longest * (timelines.size() > 1 ? 1.3 : 1.1),
                        timelines.size() > 1 ? 3 : 5);
        restyle();
    }

protected:
    void restyleItems(const Colours& colours) override
    {
        for (QCPTextElement* title : m_titles)
            title->setTextColor(colours.text);
        for (const Row& row : m_rows) {
            row.span->setBrush(blend(colours.surface, colours.primary, 0.25));
            row.busy->setBrush(colours.primary);
            row.label->setColor(colours.text);
        }
    }

private:
    struct Row {
        QCPItemRect* span;
        QCPItemRect* busy;
        QCPItemText* label;
    };

    void addTimeline(const Timeline& timeline, int column, double axisSeconds, int tickCount)
    {
        auto* title = new QCPTextElement(this, timeline.title + ": " + formatSeconds(timeline.seconds),
                                         scaledFont(font(), 1.1, QFont::DemiBold));
        auto* rect = new QCPAxisRect(this);
        QMargins margins = rect->minimumMargins();
        margins.setRight(fontMetrics().horizontalAdvance("00 ms")); // For the end of a label.
        rect->setMinimumMargins(margins);
        plotLayout()->addElement(0, column, title);
        plotLayout()->addElement(1, column, rect);
        m_titles << title;

        QCPAxis* time = rect->axis(QCPAxis::atBottom);
        time->setRange(0, axisSeconds);
        time->setTicker(QSharedPointer<LabelledTicker<QCPAxisTicker>>::create(
            [](double seconds) { return seconds == 0 ? "0" : formatSeconds(seconds); }));
        time->ticker()->setTickCount(tickCount);
        time->grid()->setLayer("grid");

        const auto names = QSharedPointer<QCPAxisTickerText>::create();
        for (int row = 0; row < m_names.size(); ++row)
            names->addTick(row, m_names[row]);
        QCPAxis* phases = rect->axis(QCPAxis::atLeft);
        phases->setTicker(names);
        phases->setRange(-0.6, static_cast<double>(m_names.size()) - 0.4);
        phases->setRangeReversed(true);
        phases->grid()->setVisible(false);

        for (const Phase& phase : timeline.phases)
            addRow(*rect, phase);
    }

    void addRow(QCPAxisRect& rect, const Phase& phase)
    {
        constexpr double halfHeight = 0.28;
        const auto row = static_cast<double>(m_names.indexOf(phase.name));
        const auto place = [&](QCPAbstractItem* item, QCPItemPosition* position, double seconds, double y) {
            item->setClipAxisRect(&rect);
            position->setAxes(rect.axis(QCPAxis::atBottom), rect.axis(QCPAxis::atLeft));
            position->setCoords(seconds, y);
        };
        const auto bar = [&](double endSeconds) {
            auto* item = new QCPItemRect(this);
            item->setPen(Qt::NoPen);
            const double thinnest = rect.axis(QCPAxis::atBottom)->range().size() / 400;
            place(item, item->topLeft, phase.startSeconds, row - halfHeight);
            place(item, item->bottomRight, std::max(endSeconds, phase.startSeconds + thinnest),
                  row + halfHeight);
            return item;
        };

        auto* label = new QCPItemText(this);
        place(label, label->position, phase.endSeconds, row);
        label->setClipToAxisRect(false);
        label->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        label->setPadding({spacing::normal, 0, 0, 0});
        label->setFont(font());
        label->setText(formatSeconds(phase.busySeconds));
        m_rows << Row{bar(phase.endSeconds), bar(phase.startSeconds + phase.busySeconds), label};
    }

    QStringList m_names;
    QList<QCPTextElement*> m_titles;
    QList<Row> m_rows;
};

} // namespace

QWidget* makeTimelinePlot(const QList<Timeline>& timelines)
{
    return new TimelinePlot(timelines);
}

} // namespace warpbench::ui
