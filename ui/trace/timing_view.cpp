#include "ui/trace/timing_view.h"

#include "core/base/units.h"
#include "core/trace/describe.h"
#include "ui/plots/chart_grid.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QComboBox>

namespace warpbench::ui {

TimingView::TimingView(SharedTrace open)
    : m_open(std::move(open)),
      m_chooser(new QComboBox),
      m_facts(new Label({}, Label::Style::Muted)),
      m_charts(new ChartGrid(QList<Chart>(2))),
      m_task([this](const Error& error) { emit failed(error); })
{
    m_chooser->setAccessibleName("Kernel or call");
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_chooser->setMaxVisibleItems(20);
    m_chooser->setPlaceholderText("No events here");
    m_facts->setObjectName("timingFacts");
    m_charts->setMinimumLines(7);
    layOut(this, {makeRow({{m_chooser, 1}, {m_facts, 1}}, spacing::wide), {m_charts, 1}},
           {spacing::wide, spacing::tight, spacing::wide, 0});
    connect(m_chooser, &QComboBox::activated, this, &TimingView::refresh);
}

void TimingView::setSpan(trace::Span span, const trace::Summary& summary)
{
    const trace::Total chosen = m_totals.value(m_chooser->currentIndex());
    m_span = span;
    m_totals.clear();
    m_chooser->clear();
    for (const trace::Group group : trace::allGroups) {
        for (const trace::Total& total : totalsOf(summary, group)) {
            m_totals << total;
            m_chooser->addItem(nounFor(group) + ": " + shortName(total.kind, total.name).left(120));
        }
    }
    m_chooser->setDisabled(m_totals.isEmpty());
    choose(chosen);
}

void TimingView::choose(const trace::Total& total)
{
    const auto found = std::ranges::find_if(m_totals, [&](const trace::Total& other) {
        return other.kind == total.kind && other.name == total.name;
    });
    m_chooser->setCurrentIndex(found == m_totals.end() ? 0 : static_cast<int>(found - m_totals.begin()));
    refresh();
}

void TimingView::refresh()
{
    if (!isVisible())
        return;
    const trace::Total total = m_totals.value(m_chooser->currentIndex());
    m_facts->setText(total.count == 0
                         ? QString()
                         : QString("%1, %2 in all, from %3 to %4")
                               .arg(formatCount(total.count, "event", "events"),
                                    formatNanoseconds(total.totalNs), formatNanoseconds(total.shortestNs),
                                    formatNanoseconds(total.longestNs)));
    m_task.start(
        [open = m_open, span = m_span, total](const std::stop_token& /*stop*/) {
            return timingCharts(open->trace, span, total.kind, total.name);
        },
        [this](const QList<Chart>& charts) { m_charts->setCharts(charts); });
}

} // namespace warpbench::ui
