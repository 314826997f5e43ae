#include "ui/bench/bench_page.h"

#include "core/bench/catalogue.h"
#include "core/bench/describe.h"
#include "core/bench/digest.h"
#include "core/bench/settings.h"
#include "registry.h"
#include "ui/device/gpu_job_form.h"
#include "ui/report/run_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/settings_form.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QPushButton>

namespace warpbench::ui {

BenchPage::BenchPage(GpuWatcher* watcher, QWidget* parent)
    : Page(parent),
      m_options(new SettingsForm(bench::settingTable(), {[this] {
                                     return QJsonObject{{"device", m_form->deviceValue()},
                                                        {"benchmarks", encode(chosenNames())}};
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

QString BenchPage::jobKind() const
{
    return bench::jobKind;
}

QWidget* BenchPage::buildList()
{
    auto* card = new Card;
    card->content()->addWidget(new Label("What to measure", Label::Style::Heading));
    for (const bench::Benchmark& benchmark : bench::benchmarks()) {
        const Row row{new QCheckBox(benchmark.title), new Label};
        row.isChosen->setChecked(true);
        connect(row.isChosen, &QCheckBox::toggled, this, [this] {
            m_form->setObstacle(chosenNames().isEmpty() ? "Choose at least one benchmark." : "");
        });
        QBoxLayout* line = explained(row.isChosen, benchmark.summary);
        line->addWidget(row.gist);
        card->content()->addLayout(line);
        m_rows[benchmark.name] = row;
    }
    card->content()->addSpacing(spacing::normal);
    card->content()->addWidget(m_options);
    return card;
}

QStringList BenchPage::chosenNames() const
{
    QStringList names;
    for (const bench::Benchmark& benchmark : bench::benchmarks()) {
        if (m_rows[benchmark.name].isChosen->isChecked())
            names << benchmark.name;
    }
    return names;
}

void BenchPage::showUpdate(const QJsonObject& content)
{
    if (Label* gist = m_rows.value(content["benchmark"].toString()).gist)
        gist->setText(content["gist"].toString());
}

void BenchPage::showRun(const QString& /*projectPath*/, const Run& run)
{
    Description description = bench::describe(run);
    description.verdict = bench::digest(run).description.verdict;
    auto* again = new QPushButton("New benchmark");
    connect(again, &QPushButton::clicked, this, &Page::startRequested);
    setResultView(makeRunView(description, withDoctor(bench::Results::fromJson(run.bulk).errors(), {again})));
}

} // namespace warpbench::ui

warpbench::ui::Page* warpbench::bench::Registration::makePage(ui::GpuWatcher* watcher)
{
    return new ui::BenchPage(watcher);
}
