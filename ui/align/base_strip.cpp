#include "ui/align/base_strip.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/theme.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace warpbench::ui {
namespace {

using genome::EditKind;

enum Line : std::uint8_t { ReferenceRuler, ReferenceLetters, QueryLetters, QueryRuler, LineCount };

int asInt(std::uint32_t column)
{
    return static_cast<int>(std::min<std::uint32_t>(column, std::numeric_limits<int>::max()));
}

} // namespace

BaseStrip::BaseStrip()
    : m_letterFont(QFontDatabase::systemFont(QFontDatabase::FixedFont)),
      m_margin(fontMetrics().horizontalAdvance("Reference") + 2 * spacing::normal)
{
    m_letterFont.setPointSizeF(QFontInfo(font()).pointSizeF());
    m_cell = {QFontMetrics(m_letterFont).horizontalAdvance('G') + spacing::tight, fontMetrics().height() + 2};
    setAccessibleName("Bases");
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QSize BaseStrip::sizeHint() const
{
    return {m_margin + 20 * m_cell.width(),
            m_top + LineCount * m_cell.height() + horizontalScrollBar()->sizeHint().height()};
}

void BaseStrip::showColumns(align::AlignedColumns* columns)
{
    m_columns = columns;
    fitScrollBar();
}

void BaseStrip::showGenes(QList<GeneMark> genes)
{
    m_genes = std::move(genes);
    m_top = m_genes.isEmpty() ? 0 : m_cell.height() + 2 * spacing::tight;
    updateGeometry();
}

void BaseStrip::goTo(std::uint32_t column)
{
    m_current = std::min(column, m_columns->size() - 1);
    horizontalScrollBar()->setValue(asInt(m_current) - columnsInView() / 2);
    readVisible();
    emit currentChanged();
}

QString BaseStrip::visibleText() const
{
    QString reference;
    QString query;
    for (const align::AlignedColumns::Column& column : m_visible) {
        reference += QLatin1Char(column.reference);
        query += QLatin1Char(column.query);
    }
    return reference + '\n' + query;
}

int BaseStrip::columnsInView() const
{
    return std::max(1, (viewport()->width() - m_margin - spacing::normal) / m_cell.width());
}

QRect BaseStrip::cellAt(int place, int line) const
{
    return {QPoint(m_margin + place * m_cell.width(), m_top + line * m_cell.height()), m_cell};
}

void BaseStrip::fitScrollBar()
{
    horizontalScrollBar()->setPageStep(columnsInView());
    horizontalScrollBar()->setRange(0,
                                    m_columns ? std::max(0, asInt(m_columns->size()) - columnsInView()) : 0);
}

void BaseStrip::readVisible()
{
    m_visible.clear();
    m_failure.clear();
    try {
        if (m_columns)
            m_visible = m_columns->read(static_cast<std::uint32_t>(horizontalScrollBar()->value()),
                                        static_cast<std::uint32_t>(columnsInView()));
    } catch (const Error& error) {
        m_failure = error.messageAndAdvice();
    }
    viewport()->update();
}

void BaseStrip::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(viewport());
    painter.setPen(colours.mutedText);
    if (!m_failure.isEmpty()) {
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_failure);
        return;
    }
    for (const auto& [line, name] : {std::pair{ReferenceLetters, "Reference"}, {QueryLetters, "Query"}})
        painter.drawText(QRect(spacing::normal, m_top + line * m_cell.height(), m_margin, m_cell.height()),
                         Qt::AlignVCenter, name);
    for (int place = 0; place < std::ssize(m_visible); ++place)
        paintRulers(painter, place);
    for (int place = 0; place < std::ssize(m_visible); ++place)
        paintColumn(painter, place);
    paintGenes(painter);

    if (const int place = asInt(m_current) - horizontalScrollBar()->value();
        place >= 0 && place < std::ssize(m_visible)) {
        painter.setPen(colours.text);
        painter.drawRect(cellAt(place, ReferenceLetters).adjusted(0, 0, -1, m_cell.height() - 1));
    }
}

/// A difference stands out by weight as well as by colour.
void BaseStrip::paintColumn(QPainter& painter, int place) const
{
    const Colours colours(palette());
    const align::AlignedColumns::Column& column = m_visible[static_cast<std::size_t>(place)];
    const bool differs = column.kind != EditKind::Match;
    QFont font = m_letterFont;
    font.setBold(differs);
    painter.setFont(font);
    painter.setPen(differs ? colours.text : colours.mutedText);
    for (const auto& [line, letter] :
         {std::pair{ReferenceLetters, column.reference}, {QueryLetters, column.query}}) {
        if (differs)
            painter.fillRect(cellAt(place, line),
                             blend(colours.surface,
                                   column.kind == EditKind::Mismatch ? colours.secondary : colours.primary,
                                   0.38));
        painter.drawText(cellAt(place, line), Qt::AlignCenter, QString(QLatin1Char(letter)));
    }
}

void BaseStrip::paintRulers(QPainter& painter, int place) const
{
    constexpr std::uint32_t every = 20;
    const align::AlignedColumns::Column& column = m_visible[static_cast<std::size_t>(place)];
    for (const auto& [line, position] :
         {std::pair{ReferenceRuler, column.referencePosition}, {QueryRuler, column.queryPosition}}) {
        if (position == 0 || position % every != 0)
            continue;
        const QRect cell = cellAt(place, line);
        const int x = cell.center().x();
        painter.drawLine(x, cell.top() + spacing::tight, x, cell.bottom() - spacing::tight + 1);
        const QString text = formatCount(position);
        if (const QRect room(x + spacing::tight, cell.top(), fontMetrics().horizontalAdvance(text) + 1,
                             cell.height());
            room.right() < viewport()->width())
            painter.drawText(room, Qt::AlignVCenter, text);
    }
}

/// An arrow beside a gene's name shows which way it is read.
void BaseStrip::paintGenes(QPainter& painter) const
{
    const Colours colours(palette());
    painter.setFont(font());
    painter.setPen(colours.mutedText);
    const QRect line(spacing::normal, spacing::tight, m_margin, m_cell.height());
    if (m_top > 0)
        painter.drawText(line, Qt::AlignVCenter, "Genes");
    for (const GeneMark& gene : m_genes) {
        QRect bar;
        for (int place = 0; place < std::ssize(m_visible); ++place) {
            if (const std::uint32_t position = m_visible[static_cast<std::size_t>(place)].referencePosition;
                gene.holds(position))
                bar |= cellAt(place, 0);
        }
        if (bar.isEmpty())
            continue;
        bar.moveTop(line.top());
        painter.setPen(colours.success);
        painter.setBrush(blend(colours.surface, colours.success, 0.16));
        painter.drawRect(bar.adjusted(0, 0, -1, -1));
        painter.setPen(colours.text);
        const QString label =
            fontMetrics().elidedText(gene.label, Qt::ElideRight, bar.width() - 2 * spacing::wide);
        painter.drawText(bar, Qt::AlignCenter, gene.isReverse ? "← " + label : label + " →");
    }
    painter.setBrush(Qt::NoBrush);
}

void BaseStrip::resizeEvent(QResizeEvent* /*event*/)
{
    fitScrollBar();
    if (m_columns)
        goTo(m_current);
}

void BaseStrip::wheelEvent(QWheelEvent* event)
{
    QCoreApplication::sendEvent(horizontalScrollBar(), event);
}

void BaseStrip::mousePressEvent(QMouseEvent* event)
{
    const int place = (event->pos().x() - m_margin) / m_cell.width();
    if (event->pos().x() < m_margin || place >= std::ssize(m_visible))
        return;
    m_current = static_cast<std::uint32_t>(horizontalScrollBar()->value() + place);
    viewport()->update();
    emit currentChanged();
}

void BaseStrip::keyPressEvent(QKeyEvent* event)
{
    const qint64 page = columnsInView();
    const qint64 whole = m_columns->size();
    const QMap<int, qint64> moves{{Qt::Key_Left, -1},       {Qt::Key_Right, 1},     {Qt::Key_PageUp, -page},
                                  {Qt::Key_PageDown, page}, {Qt::Key_Home, -whole}, {Qt::Key_End, whole}};
    if (event->matches(QKeySequence::Copy))
        copyToClipboard(visibleText());
    else if (moves.contains(event->key()))
        goTo(static_cast<std::uint32_t>(std::clamp<qint64>(m_current + moves[event->key()], 0, whole - 1)));
    else
        event->ignore();
}

} // namespace warpbench::ui
