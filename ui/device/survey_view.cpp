#include "ui/device/survey_view.h"

#include "core/device/describe.h"
#include "core/device/properties.h"
#include "ui/device/monitor_view.h"
#include "ui/device/property_browser.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/tab_card.h"

#include <QComboBox>

namespace warpbench::ui {

SurveyView::SurveyView(device::Survey survey, QString recorded, const QList<QWidget*>& controls,
                       QWidget* parent)
    : QWidget(parent),
      m_survey(std::move(survey)),
      m_recorded(std::move(recorded)),
      m_controls(new QWidget),
      m_chooser(new QComboBox)
{
    auto* row = new QHBoxLayout(m_controls);
    row->setContentsMargins({});
    row->addWidget(m_chooser);
    for (QWidget* control : controls)
        row->addWidget(control);
    m_chooser->setAccessibleName("GPU");
    for (const device::Device& device : m_survey.devices)
        m_chooser->addItem(device.label());
    m_chooser->setVisible(m_survey.devices.size() > 1);
    connect(m_chooser, &QComboBox::currentIndexChanged, this, &SurveyView::showChosenDevice);
    makeColumn(this);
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

    auto* body = new QWidget;
    QVBoxLayout* column = makeColumn(body);
    column->addWidget(makeHeader(device.name(), m_recorded + device::subtitleOf(device), {m_controls}));
    column->addWidget(makeNoticeList(notices));
    column->addWidget(makeFigureRow(device::headlineFigures(device)));
    column->addWidget(m_tabs, 1);
    delete std::exchange(m_body, body);
    layout()->addWidget(body);
    if (hadFocus)
        m_chooser->setFocus();
}

} // namespace warpbench::ui
