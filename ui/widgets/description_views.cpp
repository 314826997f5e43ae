#include "ui/widgets/description_views.h"

#include "ui/widgets/card.h"
#include "ui/widgets/label.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QScrollArea>

namespace warpbench::ui {

QWidget* makeFigureRow(const QList<Figure>& figures)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(spacing::normal);
    for (const Figure& figure : figures) {
        auto* value = new Label(figure.value, Label::Style::Figure);
        value->setObjectName(figure.label);
        auto* card = new Card;
        card->content()->setSpacing(1);
        card->content()->addWidget(new Label(figure.label, Label::Style::Muted));
        card->content()->addWidget(value);
        card->content()->addWidget(new Label(figure.detail, Label::Style::Muted));
        layout->addWidget(card, 1);
    }
    return row;
}

QWidget* makeSectionList(const QList<Section>& sections)
{
    auto* list = new QWidget;
    auto* form = new QFormLayout(list);
    form->setContentsMargins(spacing::wide, spacing::tight, spacing::wide, spacing::wide);
    form->setHorizontalSpacing(2 * spacing::wide);
    for (const Section& section : sections) {
        auto* heading = new Label(section.title, Label::Style::Heading);
        heading->setContentsMargins(0, spacing::normal, 0, 0);
        form->addRow(heading);
        for (const Fact& fact : section.facts)
            form->addRow(new Label(fact.label, Label::Style::Muted), makeParagraph(fact.value));
    }
    list->setBackgroundRole(QPalette::Base);

    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(list);
    return area;
}

} // namespace warpbench::ui
