#include "core/bench/catalogue.h"
#include "core/bench/describe.h"
#include "core/bench/server/server.h"
#include "core/bench/settings.h"
#include "registry.h"
#include "ui/device/gpu_job_form.h"
#include "ui/report/run_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/settings_form.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QMap>
#include <QPushButton>

namespace warpbench::ui {
namespace {

class BenchPage : public Page {
public:
    explicit BenchPage(GpuWatcher* watcher)
        : Page("Benchmarks", bench::jobKind),
          m_options(new SettingsForm(bench::settingTable(), {[this] {
                                         QJsonObject values = m_form->choice();
                                         values["benchmarks"] = encode(chosenNames());
                                         return values;
                                     }})),
          m_form(new GpuJobForm(watcher,
                                makeHeader("Benchmarks", "Measure a GPU against its theoretical peak and a "
                                                         "reference. All of them take about half a minute."),
                                buildList(), "Run"))
    {
        setStartView(m_form);
        connect(m_form, &GpuJobForm::doctorRequested, this, &Page::doctorRequested);
        connect(m_form, &GpuJobForm::submitted, this, [this] { requestJob(*m_options); });
        connect(this, &Page::busyChanged, m_form, &GpuJobForm::setBusy);
        connect(this, &Page::busyChanged, this, [this] {
            for (const Row& row : m_rows)
                row.gist->clear();
        });
    }

    void showRun(const QString& /*projectPath*/, const Run& run) override
    {
        QWidget* again = makeChangeOptions([this, saved = run.request.settings] {
            const auto settings = bench::Settings::fromJson(saved);
            for (const auto& [name, row] : m_rows.asKeyValueRange())
                row.isChosen->setChecked(settings.benchmarks.isEmpty() || settings.benchmarks.contains(name));
            m_form->choose(settings.device.gpuIndex, settings.gpus);
            m_options->setSettings(saved);
        });
        const QString errors = bench::Server::isIn(run) ? bench::Server::of(run).errors()
                                                        : bench::Results::fromJson(run.bulk).errors();
        setResultView(makeRunView(bench::Registration::kind().describe(run), withDoctor(errors, {again})));
    }

    void showUpdate(const QJsonObject& content) override
    {
        if (Label* gist = m_rows.value(content["benchmark"].toString()).gist)
            gist->setText(content["gist"].toString());
    }

private:
    struct Row {
        QCheckBox* isChosen = nullptr;
        Label* gist = nullptr;
    };

    QWidget* buildList()
    {
        auto* card = new Card("What to measure", {});
        for (const bench::Benchmark& benchmark : bench::benchmarks()) {
            const Row row{new QCheckBox(benchmark.title), new Label};
            row.isChosen->setChecked(true);
            connect(row.isChosen, &QCheckBox::toggled, this, [this] {
                m_form->setObstacle(chosenNames().isEmpty() ? "Choose at least one benchmark." : "");
            });
            card->content()->addLayout(fill(explained(row.isChosen, benchmark.summary), {row.gist}));
            m_rows[benchmark.name] = row;
        }
        card->content()->addSpacing(spacing::normal);
        card->content()->addWidget(m_options);
        return card;
    }

    QStringList chosenNames() const
    {
        QStringList names;
        for (const bench::Benchmark& benchmark : bench::benchmarks()) {
            if (m_rows[benchmark.name].isChosen->isChecked())
                names << benchmark.name;
        }
        return names;
    }

    QMap<QString, Row> m_rows; ///< By benchmark.
    SettingsForm* m_options;
    GpuJobForm* m_form;
};

} // namespace
} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::bench::Registration::page()
{
    return {[](ui::GpuWatcher* watcher) -> ui::Page* { return new ui::BenchPage(watcher); }, nullptr,
            "Measure how fast a GPU is", "Memory bandwidth, arithmetic and latency, beside the card's peaks"};
}
