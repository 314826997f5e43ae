#include "ui/align/base_view.h"

#include "core/align/result/describe.h"
#include "core/base/units.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPushButton>

namespace warpbench::ui {
namespace {

QString titleOf(const align::MatchSet& set, std::size_t index)
{
    const align::Match& match = set.matches[index];
    const genome::EditCounts& counts = set.alignments[index].counts;
    return QString("%1 identical, with %2 and %3: %4%5 against %6")
        .arg(align::formatIdentity(set.countsOf(index)),
             formatCount(counts.mismatched, "mismatch", "mismatches"),
             formatCount(counts.insertions + counts.deletions, "indel", "indels"),
             set.query.displayName(match.queryRecord), match.isReverse ? ", reversed," : "",
             set.reference.displayName(match.referenceRecord));
}

} // namespace

BaseView::BaseView(std::shared_ptr<const align::MatchSet> set)
    : m_set(std::move(set)),
      m_title(new Label),
      m_previous(makeStepButton("Previous difference", Qt::SHIFT | Qt::Key_F8)),
      m_next(makeStepButton("Next difference", Qt::Key_F8)),
      m_strip(new BaseStrip)
{

    for (QPushButton* button : {m_previous, m_next}) {
        const bool isBackward = button == m_previous;
        connect(button, &QPushButton::clicked, this, [this, isBackward] {
            if (const std::optional<std::uint32_t> column =
                    m_columns->nextDifference(m_strip->currentColumn(), isBackward))
                m_strip->goTo(*column);
        });
    }
    layOut(this,
           {makeRow({{m_title, 1}, m_previous, m_next}, spacing::normal,
                    {spacing::normal, spacing::tight, spacing::normal, 0}),
            m_strip},
           {0, 1, 0, 0}, 0);
    connect(m_strip, &BaseStrip::currentChanged, this, &BaseView::refresh);
    hide();
}

void BaseView::showColumn(std::size_t match, std::uint32_t column)
{
    load(match);
    m_strip->goTo(column);
}

void BaseView::showBase(std::size_t match, std::uint32_t referenceOffset)
{
    load(match);
    m_strip->goTo(m_columns->columnAt(referenceOffset));
}

void BaseView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(0, 0, width(), 1, Colours(palette()).border);
}

void BaseView::load(std::size_t match)
{
    if (m_columns && m_columns->match() == match)
        return;
    m_columns = std::make_unique<align::AlignedColumns>(*m_set, match);
    QList<GeneMark> genes = m_genes;
    genes.removeIf(
        [&](const GeneMark& gene) { return gene.record != m_set->matches[match].referenceRecord; });
    m_strip->showGenes(genes);
    m_strip->showColumns(m_columns.get());
    m_title->setText(titleOf(*m_set, match));
    show();
}

void BaseView::refresh()
{
    m_previous->setEnabled(m_columns->nextDifference(m_strip->currentColumn(), true).has_value());
    m_next->setEnabled(m_columns->nextDifference(m_strip->currentColumn(), false).has_value());
}

} // namespace warpbench::ui
