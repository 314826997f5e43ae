#include "core/bench/server/server.h"
#include "core/device/reading.h"
#include "core/device/survey.h"
#include "core/health/describe.h"
#include "core/health/findings.h"
#include "core/health/settings.h"
#include "registry.h"
#include "ui/device/gpu_job_form.h"
#include "ui/plots/chart_grid.h"
#include "ui/report/run_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/settings_form.h"

#include <QElapsedTimer>
#include <QPushButton>

namespace warpbench::ui {
namespace {

constexpr int redrawMs = 200;

class HealthPage : public Page {
public:
    explicit HealthPage(GpuWatcher* watcher)
        : Page("Health", health::jobKind),
          m_options(new SettingsForm(health::settingTable(), {[this] { return m_form->choice(); }})),
          m_form(new GpuJobForm(
              watcher,
              makeHeader("Health test",
                         "Fill the memory with patterns, run the GPU at full load, and check every result."),
              buildOptions(), "Start the test"))
    {
        setStartView(m_form);
        connect(m_form, &GpuJobForm::doctorRequested, this, &Page::doctorRequested);
        connect(m_form, &GpuJobForm::submitted, this, [this] { requestJob(*m_options); });
        connect(this, &Page::jobRequested, this, [this](const Request& request) {
            m_durationSeconds = health::Settings::fromJson(request.settings).durationSeconds;
        });
        connect(this, &Page::busyChanged, m_form, &GpuJobForm::setBusy);
        connect(this, &Page::busyChanged, this, [this] {
            delete std::exchange(m_live, nullptr);
            m_readings.clear();
        });
    }

    void showRun(const QString& /*projectPath*/, const Run& run) override
    {
        QWidget* again = makeChangeOptions([this, saved = run.request.settings] {
            const auto settings = health::Settings::fromJson(saved);
            m_form->choose(settings.gpuIndex, settings.gpus);
            m_options->setSettings(saved);
        });
        const health::Findings findings = health::Findings::fromJson(run.result);
        const QString errors = bench::Server::isIn(run) ? bench::Server::of(run).errors()
                                                        : findings.gpuFault + findings.obstacle;
        setResultView(makeRunView(health::Registration::kind().describe(run), withDoctor(errors, {again})));
    }

    void showUpdate(const QJsonObject& content) override
    {
        const QList<device::Reading> fresh = device::Survey::fromJson(content).readings;
        m_readings << fresh;
        // Many GPUs send readings faster than they are worth drawing.
        if (fresh.isEmpty() || (m_live && !m_sinceDrawn.hasExpired(redrawMs)))
            return;
        m_sinceDrawn.start();
        QList<Chart> charts = health::sensorCharts(m_readings);
        for (Chart& chart : charts)
            chart.x.atLeast = m_durationSeconds;
        if (m_live) {
            m_charts->setCharts(charts);
            return;
        }
        auto* card = new Card;
        m_charts = new ChartGrid(charts);
        card->content()->addWidget(m_charts);
        m_live = card;
        m_form->addBelow(card);
    }

private:
    QWidget* buildOptions()
    {
        return new Card(
            "Options",
            {makeParagraph(
                 "The test takes nearly all free GPU memory and draws full power, so other programs on "
                 "the GPU will be slow or short of memory. It changes no setting."),
             m_options});
    }

    SettingsForm* m_options;
    double m_durationSeconds = 0; ///< Of the test that was last asked for.
    GpuJobForm* m_form;
    QWidget* m_live = nullptr; ///< The plots of the test that is running.
    ChartGrid* m_charts = nullptr;
    QElapsedTimer m_sinceDrawn;
    QList<device::Reading> m_readings;
};

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::health::Registration::page()
{
    return {[](ui::GpuWatcher* watcher) -> ui::Page* { return new ui::HealthPage(watcher); }, nullptr,
            "Test a card or accept a server",
            "A stress test and a memory test that check every result, with a report to send"};
}
