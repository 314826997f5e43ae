#include "core/base/units.h"
#include "registry.h"
#include "ui/device/gpu_watcher.h"
#include "ui/device/survey_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/question.h"
#include "ui/widgets/settings_form.h"

#include <QEvent>
#include <QPushButton>

namespace warpbench::ui {
namespace {

class DevicesPage : public Page {
public:
    explicit DevicesPage(GpuWatcher* watcher)
        : Page("Devices", device::jobKind), m_watcher(watcher), m_start(new QWidget)
    {
        layOut(m_start, {m_content});
        setStartView(m_start);
        m_start->installEventFilter(this);
        connect(watcher, &GpuWatcher::devicesChanged, this, &DevicesPage::refresh);
        refresh();
    }

    void showRun(const QString& /*projectPath*/, const Run& run) override
    {
        setResultView(new SurveyView(device::Survey::of(run),
                                     QString("Recorded %1 · ").arg(formatMoment(run.started)), {}));
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
            m_watcher->setWatching(event->type() == QEvent::Show);
        return Page::eventFilter(watched, event);
    }

private:
    void refresh()
    {
        replaceWidget(m_content, m_watcher->survey().devices.isEmpty() ? makeEmptyView() : makeLiveView());
    }

    QWidget* makeLiveView()
    {
        const JobHost& jobHost = m_watcher->jobHost();
        auto* view = new SurveyView(m_watcher->survey(),
                                    jobHost.isRemote() ? QString("On %1 · ").arg(jobHost.name) : "",
                                    makeSaveButtons());
        connect(m_watcher, &GpuWatcher::readingsAdded, view,
                [this, view] { view->setReadings(m_watcher->survey().readings); });
        return view;
    }

    QWidget* makeEmptyView()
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
            addCentred(
                makeParagraph("A snapshot or a recording waits in the queue like any other. With a list "
                              "of nodes, it shows how they differ."));
            const QList<QWidget*> buttons = makeSaveButtons();
            card->content()->addLayout(makeRow(LayoutItems{LayoutItem::room()} +
                                               LayoutItems(buttons.begin(), buttons.end()) +
                                               LayoutItems{LayoutItem::room()}));
        } else if (problem) {
            addCentred(new Label("No GPU to show", Label::Style::Title));
            addCentred(makeParagraph(problem->messageAndAdvice()))->setObjectName("why");
            QPushButton* again = onClick(makeLargeButton("Look again"), m_watcher, &GpuWatcher::look);
            QPushButton* doctor = onClick(makeLargeButton("Ask the doctor"), this,
                                          [this, error = *problem] { emit doctorRequested(error); });
            card->content()->addLayout(makeRow({LayoutItem::room(), doctor, again, LayoutItem::room()}));
            doctor->setHidden(m_watcher->isUnreachable());
        } else {
            addCentred(new Label("Looking for GPUs…", Label::Style::Muted));
        }
        card->content()->addStretch(3);

        const QString subtitle = QString("What %1 NVIDIA GPUs are, and what they are doing.")
                                     .arg(jobHost.isRemote() ? "the other machine's" : "this computer's");
        return holding(makeColumn({makeHeader("Devices", subtitle), {card, 1}}));
    }

    QList<QWidget*> makeSaveButtons()
    {
        const auto make = [this](const QString& text, const QString& toolTip, double durationSeconds) {
            const device::Settings settings{std::nullopt, durationSeconds > 0, 1, durationSeconds};
            return onClick(makeButton(text, toolTip), this,
                           [this, settings] { emit jobRequested({jobKind(), settings.toJson()}, false); });
        };
        QPushButton* other = onClick(makeButton("Record…", "Choose the GPU, the interval and the duration"),
                                     this, &DevicesPage::askWhatToRecord);
        return {make("Save a snapshot", "Add the properties and one reading to the project", 0),
                make("Record a minute", "Add the properties and a minute of readings to the project", 60),
                other};
    }

    void askWhatToRecord()
    {
        auto* dialog = new FormDialog(this, "Record readings", "Record");
        auto* form = new SettingsForm(device::settingTable(), {[] { return QJsonObject{{"watch", true}}; }});
        form->setTarget(m_watcher->jobHost().target);
        dialog->content()->addWidget(form);
        connect(form, &SettingsForm::failed, this, &Page::failed);
        connect(dialog, &QDialog::accepted, this, [this, form] { requestJob(*form); });
        dialog->open();
    }

    GpuWatcher* m_watcher;
    QWidget* m_start;
    QWidget* m_content = new QWidget;
};

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::device::Registration::page()
{
    return {[](ui::GpuWatcher* watcher) -> ui::Page* { return new ui::DevicesPage(watcher); }, nullptr,
            "See what your GPUs are doing",
            "Each card's properties, and its load, clocks and temperature over time"};
}
