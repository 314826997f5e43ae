#include "ui/device/property_browser.h"

#include "core/base/units.h"
#include "core/report/plain_text.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>

namespace warpbench::ui {

PropertyBrowser::PropertyBrowser(QList<Section> sections, QWidget* parent)
    : QWidget(parent),
      m_sections(std::move(sections)),
      m_search(new QLineEdit),
      m_count(new Label({}, Label::Style::Muted)),
      m_table(new TableView("Properties", TableView::Form::Grouped))
{
    m_search->setObjectName("search");
    m_search->setAccessibleName("Search the properties");
    m_search->setPlaceholderText("Search, as for 'shared memory'");
    m_search->setClearButtonEnabled(true);
    m_table->setHeaderHidden(true);
    auto* copy = new QPushButton("Copy the list");
    auto* tools = new QHBoxLayout;
    tools->addWidget(m_search, 1);
    tools->addWidget(m_count, 1);
    tools->addWidget(copy);
    QVBoxLayout* layout = makeColumn(this, spacing::insideTab);
    layout->addLayout(tools);
    layout->addWidget(m_table, 1);

    connect(m_search, &QLineEdit::textChanged, this, &PropertyBrowser::refresh);
    addAction("Search", QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
    connect(copy, &QPushButton::clicked, this,
            [this] { copyToClipboard(toPlainText(matching(m_sections, m_search->text()))); });
    refresh();
}

void PropertyBrowser::refresh()
{
    QList<Table> tables;
    qsizetype count = 0;
    for (const Section& section : matching(m_sections, m_search->text())) {
        tables << toTable(section);
        count += section.facts.size();
    }
    m_table->clearSelection();
    m_table->setTables(tables);
    m_count->setText(count == 0 ? "No property matches" : formatCount(count, "property", "properties"));
}

} // namespace warpbench::ui
