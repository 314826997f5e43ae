#include "ui/map/question_row.h"

#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QPainter>
#include <QRadioButton>

namespace warpbench::ui {
namespace {

class QuestionCard : public QRadioButton {
public:
    QuestionCard(const QString& question, const QString& answer) : QRadioButton(question)
    {
        setAccessibleDescription(answer);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override
    {
        return {QFontMetrics(boldFont()).horizontalAdvance(text()) + 2 * padding,
                3 * fontMetrics().lineSpacing() + 2 * padding};
    }

    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool hitButton(const QPoint& point) const override { return rect().contains(point); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours colours(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(isChecked() ? QPen(colours.primary, hasFocus() ? 2.5 : 1.5)
                                   : QPen(underMouse() ? colours.mutedText : colours.border));
        painter.setBrush(isChecked() ? blend(colours.surface, colours.primary, 0.08) : colours.surface);
        painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6);

        const QRect inside = rect().adjusted(padding, padding - 2, -padding, 0);
        painter.setPen(colours.mutedText);
        painter.drawText(inside.adjusted(0, fontMetrics().lineSpacing() + 2, 0, 0), Qt::TextWordWrap,
                         accessibleDescription());
        painter.setPen(colours.text);
        painter.setFont(boldFont());
        painter.drawText(inside, Qt::TextSingleLine, text());
    }

private:
    static constexpr int padding = 12;

    QFont boldFont() const
    {
        QFont bold = font();
        bold.setBold(true);
        return bold;
    }
};

} // namespace

QuestionRow::QuestionRow() : m_buttons(new QButtonGroup(this))
{
    QBoxLayout* row = makeRow({}, spacing::normal);
    setLayout(row);
    for (const auto& [question, answer] :
         {std::pair{"Where do these go?", "Place contigs or long reads on the reference"},
          {"What differs?", "List the variants, and the genes that they change"},
          {"How alike are they?", "Align all that is shared, with its identity"},
          {"What matches exactly?", "Find identical stretches, as MUMmer does"}}) {
        auto* card = new QuestionCard(question, answer);
        m_buttons->addButton(card, row->count());
        row->addWidget(card, 1);
    }
    choose(Where);
    connect(m_buttons, &QButtonGroup::idToggled, this, [this](int /*id*/, bool isChosen) {
        if (isChosen)
            emit changed();
    });
}

QuestionRow::Question QuestionRow::current() const
{
    return static_cast<Question>(m_buttons->checkedId());
}

void QuestionRow::choose(Question question)
{
    m_buttons->button(question)->setChecked(true);
}

} // namespace warpbench::ui
