#include "ui/doctor/findings_view.h"

#include "ui/widgets/card.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/two_line_delegate.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace warpbench::ui {
namespace {

QLayout* commandRow(const QString& command, const QString& label)
{
    auto* text = new QLineEdit(command);
    text->setReadOnly(true);
    text->setCursorPosition(0);
    text->setAccessibleName(label);
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(text->fontInfo().pointSizeF());
    text->setFont(font);
    return makeRow({new Label(label, Label::Style::Muted),
                    {text, 1},
                    onClick(makeButton("Copy"), text, [command] { copyToClipboard(command); })});
}

void addList(QBoxLayout& layout, const QString& heading, const QStringList& items)
{
    if (items.isEmpty())
        return;
    QBoxLayout* list = makeColumn({new Label(heading, Label::Style::Muted)}, spacing::tight);
    for (const QString& item : items)
        list->addWidget(makeParagraph(item));
    layout.addLayout(list);
}

using State = doctor::StackLink::State;

class LinkCard : public Card {
public:
    explicit LinkCard(const doctor::StackLink& link) : m_state(link.state)
    {
        // In the order of State. The mark is in words too, for those who cannot see its colour.
        const QString mark = QStringList{"", "", " · suspect", " · broken"}.at(static_cast<int>(link.state));
        auto* title = new Label(link.title + mark, mark.isEmpty() ? Label::Style::Muted : Label::Style::Body);
        title->setObjectName(link.title);
        content()->setSpacing(2);
        content()->addWidget(title);
        content()->addWidget(new Label(link.value, link.state == State::Unknown ? Label::Style::Muted
                                                                                : Label::Style::Heading));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    QColor accent() const override
    {
        const Colours colours(palette());
        return QList{QColor(), QColor(), colours.warning, colours.error}.at(static_cast<int>(m_state));
    }

private:
    State m_state;
};

} // namespace

FindingsView::FindingsView(const QList<doctor::Finding>& findings, bool isOfThisMachine)
    : m_isOfThisMachine(isOfThisMachine)
{
    QListWidget* list = makeTwoLineList("Findings");
    list->setFixedWidth(fontMetrics().horizontalAdvance(QString(40, '0')));
    auto* details = new QStackedWidget;
    for (const doctor::Finding& finding : findings) {
        auto* item = new QListWidgetItem(finding.title, list);
        item->setData(TwoLineDelegate::detailRole, doctor::rankOf(finding));
        details->addWidget(makeScrolling(finding.title, buildDetail(finding)));
    }
    list->setCurrentRow(0);
    connect(list, &QListWidget::currentRowChanged, details, &QStackedWidget::setCurrentIndex);

    setLayout(
        makeRow({list, {details, 1}}, 0, {findings.size() > 1 ? spacing::normal : 0, spacing::tight, 0, 0}));
    if (findings.size() < 2)
        list->hide();
}

QWidget* FindingsView::buildDetail(const doctor::Finding& finding)
{
    auto* detail = new QWidget;
    auto* title =
        new Label(doctor::isGuess(finding) ? doctor::rankOf(finding) + ": " + finding.title : finding.title,
                  Label::Style::Heading);
    title->setObjectName("finding");
    QBoxLayout* layout = layOut(detail, {title, makeParagraph(finding.summary)}, spacing::insideTab);
    addList(*layout, "Evidence", finding.evidence);
    addList(*layout, "As a result", finding.consequences);
    if (!finding.check.isEmpty())
        layout->addWidget(buildQuestion(finding));
    for (qsizetype index = 0; index < finding.fixes.size(); ++index)
        layout->addWidget(buildFix(finding, index));
    if (!finding.verify.isEmpty() && !finding.fixes.isEmpty())
        layout->addLayout(commandRow(finding.verify, "Check afterwards"));
    layout->addStretch();
    return detail;
}

QWidget* FindingsView::buildQuestion(const doctor::Finding& finding)
{
    auto* answer = new QPlainTextEdit;
    answer->setAccessibleName("Answer");
    answer->setPlaceholderText("Paste its output here");
    answer->setTabChangesFocus(true);
    answer->setFixedHeight(4 * fontMetrics().lineSpacing());
    answer->viewport()->setBackgroundRole(QPalette::Window);
    QPushButton* goOn =
        onClick(makeButton("Go on"), this, [this, answer] { emit answered(answer->toPlainText()); });
    goOn->setEnabled(false);
    connect(answer, &QPlainTextEdit::textChanged, goOn,
            [answer, goOn] { goOn->setDisabled(answer->document()->isEmpty()); });
    return new Card("To be sure", {commandRow(finding.check, "Run"), makeRow({{answer, 1}, goOn})});
}

QWidget* FindingsView::buildFix(const doctor::Finding& finding, qsizetype index)
{
    const doctor::Fix fix = finding.fixes[index];
    auto* card = new Card;
    QBoxLayout* heading = makeRow(
        {{new Label(QString("Fix %1 · %2 risk").arg(index + 1).arg(fix.risk), Label::Style::Heading), 1}});
    fill(card->content(), {heading, makeParagraph(fix.text)});
    for (qsizetype step = 0; step < fix.commands.size(); ++step)
        card->content()->addLayout(commandRow(
            fix.commands[step], fix.action.kind.isEmpty() ? QString("Step %1").arg(step + 1) : "By hand"));
    if (!m_isOfThisMachine)
        return card;

    heading->addWidget(
        onClick(makeButton("Done: check again"), this, [this, finding] { emit checkRequested(finding); }));
    if (!fix.action.kind.isEmpty())
        heading->addWidget(onClick(makeButton(QString("Apply fix %1…").arg(index + 1)), this,
                                   [this, finding, fix] { emit applyRequested(finding, fix.action); }));
    return card;
}

QWidget* makeStackView(const QList<doctor::StackLink>& stack)
{
    QBoxLayout* row = makeRow({}, spacing::tight);
    for (const doctor::StackLink& link : stack) {
        if (row->count() > 0)
            row->addWidget(new QLabel("→"));
        row->addWidget(new LinkCard(link), 1);
    }
    return holding(row);
}

} // namespace warpbench::ui
