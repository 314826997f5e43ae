#include "ui/device/gpu_job_form.h"

#include "ui/device/gpu_watcher.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QPushButton>

namespace warpbench::ui {
namespace {

constexpr const char* allGpus = "all";

} // namespace

GpuJobForm::GpuJobForm(GpuWatcher* watcher, QWidget* header, QWidget* options, const QString& action)
    : m_watcher(watcher),
      m_layout(layOut(this, {})),
      m_problem(new Banner),
      m_askDoctor(m_problem->addButton("Ask the doctor")),
      m_chooser(new QComboBox),
      m_hint(new Label({}, Label::Style::Muted)),
      m_start(makeMainButton(action))
{
    m_problem->setObjectName("why");
    m_chooser->setAccessibleName("GPU");
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_chooser->setMinimumHeight(m_start->minimumHeight());
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    fill(m_layout,
         {header, m_problem, options, makeRow({m_chooser, {m_hint, 1}, m_start}), LayoutItem::room()});

    connect(m_askDoctor, &QAbstractButton::clicked, this,
            [this] { emit doctorRequested({ErrorCode::NoGpu, m_problem->text()}); });
    connect(m_start, &QPushButton::clicked, this, &GpuJobForm::submitted);
    connect(watcher, &GpuWatcher::devicesChanged, this, &GpuJobForm::listGpus);
    listGpus();
}

bool GpuJobForm::hasGpu() const
{
    return m_chooser->count() > 0 && !m_watcher->jobHost().usesSlurm;
}

QJsonObject GpuJobForm::choice() const
{
    const QString chosen = m_chooser->currentData().toString();
    return chosen == allGpus ? QJsonObject{{"device", "gpu"}, {"gpus", chosen}}
                             : QJsonObject{{"device", chosen.isEmpty() ? "gpu" : chosen}, {"gpus", ""}};
}

void GpuJobForm::choose(std::optional<int> gpuIndex, const QString& gpus)
{
    const QString value = gpus.isEmpty() ? QString::number(gpuIndex.value_or(0)) : allGpus;
    m_chooser->setCurrentIndex(std::max(0, m_chooser->findData(value)));
}

void GpuJobForm::addBelow(QWidget* widget)
{
    m_layout->insertWidget(m_layout->count() - 1, widget, 1);
}

void GpuJobForm::setBusy(bool isBusy)
{
    m_isBusy = isBusy;
    refresh();
}

void GpuJobForm::setObstacle(const QString& obstacle)
{
    m_obstacle = obstacle;
    refresh();
}

void GpuJobForm::showEvent(QShowEvent* /*event*/)
{
    if (!hasGpu())
        m_watcher->look();
}

void GpuJobForm::listGpus()
{
    if (std::exchange(m_listedTarget, m_watcher->jobHost().target) != m_watcher->jobHost().target &&
        isVisible())
        m_watcher->look();
    const QVariant chosen = m_chooser->currentData();
    m_chooser->clear();
    QStringList problems;
    if (const std::optional<Error>& problem = m_watcher->problem())
        problems << problem->messageAndAdvice();
    for (const device::Device& device : m_watcher->survey().devices) {
        if (device.problem().isEmpty())
            m_chooser->addItem(device.label(), QString::number(device.index()));
        else
            problems << QString("GPU %1: %2").arg(QString::number(device.index()), device.problem());
    }
    if (m_watcher->jobHost().usesSlurm) {
        m_chooser->addItem("One GPU", QString());
        m_chooser->addItem("All GPUs of the node", allGpus);
    } else if (m_chooser->count() > 1) {
        m_chooser->insertItem(
            0, QString("All %1 GPUs, and their links").arg(m_watcher->survey().devices.size()), allGpus);
    }
    m_chooser->setCurrentIndex(std::max(0, m_chooser->findData(chosen)));
    m_chooser->setVisible(m_chooser->count() > 0);
    m_askDoctor->setHidden(m_watcher->isUnreachable());
    if (problems.isEmpty())
        m_problem->hide();
    else
        m_problem->showMessage(Banner::Severity::Warning, problems.join('\n'),
                               hasGpu() ? "Left out" : "No GPU");
    refresh();
}

void GpuJobForm::refresh()
{
    QString obstacle = m_obstacle;
    const bool usesSlurm = m_watcher->jobHost().usesSlurm;
    if (!hasGpu() && !usesSlurm)
        obstacle = m_problem->isHidden() ? "Looking for GPUs…" : "This needs a GPU.";
    const char* remark = usesSlurm ? "Slurm chooses the GPU." : "";
    remark = m_isBusy ? queueHint : remark;
    m_hint->setText(obstacle.isEmpty() ? remark : obstacle);
    m_start->setEnabled(obstacle.isEmpty());
}

} // namespace warpbench::ui
