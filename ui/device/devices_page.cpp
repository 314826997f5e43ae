#include "ui/device/devices_page.h"

#include "core/base/units.h"
#include "registry.h"
#include "ui/device/gpu_watcher.h"
#include "ui/device/survey_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/question.h"
#include "ui/widgets/settings_form.h"

#include <QEvent>
#include <QPushButton>

namespace warpbench::ui {

DevicesPage::DevicesPage(GpuWatcher* watcher, QWidget* parent)
    : Page(parent), m_watcher(watcher), m_start(new QWidget)
{
    makeColumn(m_start);
    setStartView(m_start);
    m_start->installEventFilter(this);
    connect(watcher, &GpuWatcher::devicesChanged, this, &DevicesPage::refresh);
    refresh();
}

QString DevicesPage::jobKind() const
{
    return device::jobKind;
}

void DevicesPage::showRun(const QString& /*projectPath*/, const Run& run)
{
    setResultView(new SurveyView(device::Survey::of(run),
                                 QString("Recorded %1 · ").arg(formatMoment(run.started)), {}));
}

bool DevicesPage::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        m_watcher->setWatching(event->type() == QEvent::Show);
    return Page::eventFilter(watched, event);
}

void DevicesPage::refresh()
{
    if (m_content) {
        m_content->hide();
        m_content->deleteLater();
    }
    m_content = m_watcher->survey().devices.isEmpty() ? makeEmptyView() : makeLiveView();
    m_start->layout()->addWidget(m_content);
}

QWidget* DevicesPage::makeLiveView()
{
    const JobHost& jobHost = m_watcher->jobHost();
    auto* view =
        new SurveyView(m_watcher->survey(), jobHost.isRemote() ? QString("On %1 · ").arg(jobHost.name) : "",
                       makeSaveButtons());
    connect(m_watcher, &GpuWatcher::readingsAdded, view,
            [this, view] { view->setReadings(m_watcher->survey().readings); });
    return view;
}

QList<QWidget*> DevicesPage::makeSaveButtons()
{
    const auto make = [this](const QString& text, const QString& toolTip, double durationSeconds) {
        auto* button = new QPushButton(text);
        button->setToolTip(toolTip);
        const device::Settings settings{std::nullopt, durationSeconds > 0, 1, durationSeconds};
        connect(button, &QPushButton::clicked, this,
                [this, settings] { emit jobRequested({jobKind(), settings.toJson()}, false); });
        return button;
    };
    auto* other = new QPushButton("Record…");
    other->setToolTip("Choose the GPU, the interval and the duration");
    connect(other, &QPushButton::clicked, this, &DevicesPage::askWhatToRecord);
    return {make("Save a snapshot", "Add the properties and one reading to the project", 0),
            make("Record a minute", "Add the properties and a minute of readings to the project", 60), other};
}

void DevicesPage::askWhatToRecord()
{
    auto* dialog = new FormDialog(this, "Record readings", "Record");
    auto* form = new SettingsForm(device::settingTable(), {[] { return QJsonObject{{"watch", true}}; }});
    form->setTarget(m_watcher->jobHost().target);
    dialog->content()->addWidget(form);
    connect(form, &SettingsForm::failed, this, &Page::failed);
    connect(dialog, &QDialog::accepted, this, [this, form] { requestJob(*form); });
    dialog->open();
}

QWidget* DevicesPage::makeEmptyView()
{
    const std::optional<Error>& problem = m_watcher->problem();
    auto* card = new Card;
    const auto addCentred = [card](QLabel* label) {
        label->setAlignment(Qt::AlignCenter);
        card->content()->addWidget(label);
        return label;
    };
    card->content()->addStretch(2);
    const JobHost& jobHost = m_watcher->jobHost();
    if (jobHost.usesSlurm) {
        addCentred(new Label("A cluster's GPUs are seen by a job", Label::Style::Title));
        addCentred(makeParagraph("A snapshot or a recording waits in the queue like any other. With a list "
                                 "of nodes, it shows how they differ."));
        auto* buttons = new QHBoxLayout;
        buttons->addStretch();
        for (QWidget* button : makeSaveButtons())
            buttons->addWidget(button);
        buttons->addStretch();
        card->content()->addLayout(buttons);
    } else if (problem) {
        addCentred(new Label("No GPU to show", Label::Style::Title));
        addCentred(makeParagraph(problem->messageAndAdvice()))->setObjectName("why");
        auto* again = makeLargeButton("Look again");
        connect(again, &QPushButton::clicked, m_watcher, &GpuWatcher::look);
        auto* doctor = makeLargeButton("Ask the doctor");
        connect(doctor, &QPushButton::clicked, this,
                [this, error = *problem] { emit doctorRequested(error); });
        auto* buttons = new QHBoxLayout;
        buttons->addStretch();
        buttons->addWidget(doctor);
        buttons->addWidget(again);
        buttons->addStretch();
        card->content()->addLayout(buttons);
        doctor->setHidden(m_watcher->isUnreachable());
    } else {
        addCentred(new Label("Looking for GPUs…", Label::Style::Muted));
    }
    card->content()->addStretch(3);

    auto* view = new QWidget;
    QVBoxLayout* layout = makeColumn(view);
    layout->addWidget(
        makeHeader("Devices", QString("What %1 NVIDIA GPUs are, and what they are doing.")
                                  .arg(jobHost.isRemote() ? "the other machine's" : "this computer's")));
    layout->addWidget(card, 1);
    return view;
}

} // namespace warpbench::ui

warpbench::ui::Page* warpbench::device::Registration::makePage(ui::GpuWatcher* watcher)
{
    return new ui::DevicesPage(watcher);
}
