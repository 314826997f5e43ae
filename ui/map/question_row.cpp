#include "ui/map/question_row.h"

#include "ui/widgets/card_button.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QRadioButton>

namespace warpbench::ui {

QuestionRow::QuestionRow() : m_buttons(new QButtonGroup(this))
{
    QBoxLayout* row = makeRow({}, spacing::normal);
    setLayout(row);
    for (const auto& [question, answer] :
         {std::pair{"Where do these go?", "Place contigs or long reads on the reference"},
          {"What differs?", "List the variants, and the genes that they change"},
          {"How alike are they?", "Align all that is shared, with its identity"},
          {"What matches exactly?", "Find identical stretches, as MUMmer does"}}) {
        auto* card = new CardButton<QRadioButton>(question, answer);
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
