#include "ui/doctor/findings_view.h"

#include "core/doctor/describe.h"
#include "ui/widgets/card.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/two_line_delegate.h"

#include <QFontDatabase>
#include <QLineEdit>
#include <QListWidget>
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
    auto* copy = new QPushButton("Copy");
    QObject::connect(copy, &QPushButton::clicked, copy, [command] { copyToClipboard(command); });
    auto* row = new QHBoxLayout;
    row->addWidget(new Label(label, Label::Style::Muted));
    row->addWidget(text, 1);
    row->addWidget(copy);
    return row;
}

void addList(QBoxLayout& layout, const QString& heading, const QStringList& items)
{
    if (items.isEmpty())
        return;
    auto* list = new QVBoxLayout;
    list->setSpacing(spacing::tight);
    list->addWidget(new Label(heading, Label::Style::Muted));
    for (const QString& item : items)
        list->addWidget(makeParagraph(item));
    layout.addLayout(list);
}

} // namespace

FindingsView::FindingsView(const QList<doctor::Finding>& findings, bool isOfThisMachine, QWidget* parent)
    : QWidget(parent), m_isOfThisMachine(isOfThisMachine)
{
    auto* list = new QListWidget;
    list->setAccessibleName("Findings");
    list->setFrameShape(QFrame::NoFrame);
    list->setItemDelegate(new TwoLineDelegate(list));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setFixedWidth(fontMetrics().horizontalAdvance(QString(40, '0')));
    auto* details = new QStackedWidget;
    for (const doctor::Finding& finding : findings) {
        auto* item = new QListWidgetItem(finding.title, list);
        item->setData(TwoLineDelegate::detailRole, doctor::rankOf(finding));
        details->addWidget(makeScrolling(finding.title, buildDetail(finding)));
    }
    list->setCurrentRow(0);
    connect(list, &QListWidget::currentRowChanged, details, &QStackedWidget::setCurrentIndex);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(findings.size() > 1 ? spacing::normal : 0, spacing::tight, 0, 0);
    row->setSpacing(0);
    row->addWidget(list);
    row->addWidget(details, 1);
    if (findings.size() < 2)
        list->hide();
}

QWidget* FindingsView::buildDetail(const doctor::Finding& finding)
{
    auto* detail = new QWidget;
    QVBoxLayout* layout = makeColumn(detail, spacing::insideTab);
    auto* title = new Label(finding.title, Label::Style::Heading);
    title->setObjectName("finding");
    layout->addWidget(title);
    layout->addWidget(makeParagraph(finding.summary));
    addList(*layout, "Evidence", finding.evidence);
    addList(*layout, "As a result", finding.consequences);
    if (!finding.check.isEmpty()) {
        addList(*layout, "To be sure",
                {"The evidence fits several causes. Run the command, and give the doctor its output "
                 "with the log."});
        layout->addLayout(commandRow(finding.check, "Run"));
    }
    for (qsizetype index = 0; index < finding.fixes.size(); ++index)
        layout->addWidget(buildFix(finding, index));
    layout->addStretch();
    return detail;
}

QWidget* FindingsView::buildFix(const doctor::Finding& finding, qsizetype index)
{
    const doctor::Fix fix = finding.fixes[index];
    auto* card = new Card;
    auto* heading = new QHBoxLayout;
    heading->addWidget(
        new Label(QString("Fix %1 · %2 risk").arg(index + 1).arg(fix.risk), Label::Style::Heading), 1);
    card->content()->addLayout(heading);
    card->content()->addWidget(makeParagraph(fix.text));
    for (qsizetype step = 0; step < fix.commands.size(); ++step)
        card->content()->addLayout(commandRow(
            fix.commands[step], fix.action.kind.isEmpty() ? QString("Step %1").arg(step + 1) : "By hand"));
    if (!m_isOfThisMachine)
        return card;

    auto* check = new QPushButton("Done: check again");
    connect(check, &QPushButton::clicked, this, [this, finding] { emit checkRequested(finding); });
    heading->addWidget(check);
    if (!fix.action.kind.isEmpty()) {
        auto* apply = new QPushButton(QString("Apply fix %1…").arg(index + 1));
        connect(apply, &QPushButton::clicked, this,
                [this, finding, fix] { emit applyRequested(finding, fix.action); });
        heading->addWidget(apply);
    }
    return card;
}

} // namespace warpbench::ui
