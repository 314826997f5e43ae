#include "ui/device/survey_view.h"

#include "core/device/describe.h"
#include "core/device/properties.h"
#include "core/report/description.h"
#include "core/report/plain_text.h"
#include "ui/device/monitor_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace warpbench::ui {
namespace {

/// A GPU's properties by group, to search and copy.
class PropertyBrowser : public QWidget {
public:
    explicit PropertyBrowser(QList<Section> sections)
        : m_sections(std::move(sections)),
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
        layOut(this, {makeRow({{m_search, 1}, {m_count, 1}, copy}), {m_table, 1}}, spacing::insideTab);

        connect(m_search, &QLineEdit::textChanged, this, &PropertyBrowser::refresh);
        addAction("Search", QKeySequence::Find, m_search, qOverload<>(&QWidget::setFocus));
        connect(copy, &QPushButton::clicked, this,
                [this] { copyToClipboard(toPlainText(matching(m_sections, m_search->text()))); });
        refresh();
    }

private:
    void refresh()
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

    QList<Section> m_sections;
    QLineEdit* m_search;
    Label* m_count;
    TableView* m_table;
};

} // namespace

SurveyView::SurveyView(device::Survey survey, QString recorded, const QList<QWidget*>& controls)
    : m_survey(std::move(survey)),
      m_recorded(std::move(recorded)),
      m_controls(new QWidget),
      m_chooser(new QComboBox)
{
    m_controls->setLayout(makeRow(LayoutItems{m_chooser} + LayoutItems(controls.begin(), controls.end())));
    m_chooser->setAccessibleName("GPU");
    for (const device::Device& device : m_survey.devices)
        m_chooser->addItem(device.label());
    m_chooser->setVisible(m_survey.devices.size() > 1);
    connect(m_chooser, &QComboBox::currentIndexChanged, this, &SurveyView::showChosenDevice);
    layOut(this, {});
    showChosenDevice();
}

void SurveyView::setReadings(const QList<device::Reading>& readings)
{
    m_survey.readings = readings;
    m_monitor->setReadings(m_survey.readingsOf(m_survey.devices[m_chooser->currentIndex()].index()));
}

void SurveyView::showChosenDevice()
{
    const device::Device& device = m_survey.devices[m_chooser->currentIndex()];
    QList<Notice> notices = m_survey.notices;
    if (!device.problem().isEmpty())
        notices.prepend({false, "Jobs cannot run on this GPU. " + device.problem()});
    const int tab = m_tabs ? m_tabs->currentIndex() : 0;
    const bool hadFocus = m_chooser->hasFocus();
    m_monitor = new MonitorView(m_recorded.isEmpty());
    m_tabs = new TabCard;
    m_tabs->addTab("Monitor", makeScrolling("Monitor", m_monitor));
    m_tabs->addTab("Properties", new PropertyBrowser(device::propertySections(device)));
    m_tabs->setCurrentIndex(tab);
    setReadings(m_survey.readings);

    QWidget* body =
        holding(makeColumn({makeHeader(device.name(), m_recorded + device::subtitleOf(device), {m_controls}),
                            makeNoticeList(notices),
                            makeFigureRow(device::headlineFigures(device)),
                            {m_tabs, 1}}));
    delete std::exchange(m_body, body);
    layout()->addWidget(body);
    if (hadFocus)
        m_chooser->setFocus();
}

} // namespace warpbench::ui
