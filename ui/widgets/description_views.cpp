#include "ui/widgets/description_views.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QScrollArea>

namespace warpbench::ui {

QColor colourOf(Verdict::Tone tone, const QPalette& palette)
{
    const Colours colours(palette);
    return QList{colours.success, colours.warning, colours.error, colours.primary}.at(static_cast<int>(tone));
}

QWidget* makeHeader(const QString& title, const QString& subtitle, const QList<QWidget*>& controls)
{
    QBoxLayout* titles =
        makeColumn({new Label(title, Label::Style::Title), new Label(subtitle, Label::Style::Muted)}, 2);
    return holding(
        makeRow(LayoutItems{{titles, 1}} + LayoutItems(controls.begin(), controls.end()), spacing::normal));
}

QWidget* makeNoticeList(const QList<Notice>& notices)
{
    constexpr qsizetype maxBanners = 3;
    auto* list = new QWidget;
    QBoxLayout* layout = layOut(list, {});
    for (const Notice& notice : notices.mid(0, maxBanners)) {
        auto* banner = new Banner(list);
        banner->showMessage(notice.isWarning ? Banner::Severity::Warning : Banner::Severity::Note,
                            notice.text);
        layout->addWidget(banner);
    }
    if (notices.isEmpty())
        list->hide();
    return list;
}

QWidget* makeFigureRow(const QList<Figure>& figures)
{
    QBoxLayout* cards = makeRow({}, spacing::normal);
    QWidget* row = holding(cards);
    if (figures.isEmpty())
        row->hide();
    for (const Figure& figure : figures) {
        auto* value = new Label(figure.value, Label::Style::Figure);
        value->setObjectName(figure.label);
        auto* card = new Card;
        card->content()->setSpacing(1);
        fill(card->content(), {new Label(figure.label, Label::Style::Muted), value,
                               new Label(figure.detail, Label::Style::Muted)});
        cards->addWidget(card, 1);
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
    return makeScrolling("Details", list);
}

QWidget* makeCentredNote(const QString& text)
{
    auto* note = new Label(text, Label::Style::Muted);
    note->setAlignment(Qt::AlignCenter);
    return note;
}

QWidget* makeScrolling(const QString& name, QWidget* content)
{
    content->setBackgroundRole(QPalette::Base);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setAccessibleName(name);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

} // namespace warpbench::ui
