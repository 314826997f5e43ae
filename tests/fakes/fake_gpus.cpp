#include "tests/fakes/fake_gpus.h"

#include "tests/fakes/fake_settings.h"

#include <QFile>
#include <QJsonDocument>

namespace warpbench::fake {
namespace {

QJsonObject factsOf(const QString& model)
{
    static const QJsonObject profiles = [] {
        QFile file(WARPBENCH_GPU_PROFILES);
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                              : QJsonObject();
    }();
    return profiles[model].toObject({{"capability", model.toInt()}});
}

void applyChanges(FakeGpu& gpu)
{
    for (const QString& change : list("FAKE_GPU_CHANGES")) {
        const QString target = change.section('.', 0, 0);
        const QString value = change.section('=', 1);
        bool isNumber = false;
        const double amount = value.toDouble(&isNumber);
        if (target == "*" || target.toInt() == gpu.index)
            gpu.facts[change.section('=', 0, 0).section('.', 1)] = isNumber ? QJsonValue(amount) : value;
    }
}

} // namespace

/// A bridge joins only the GPUs of a pair.
int FakeGpu::nvLinksUp() const
{
    const bool hasPartner = flag("nvswitch") || (index ^ 1) < fakeGpus().size();
    return hasPartner ? facts["nvlink"][0].toInt() - whole("nvlinks_down") : 0;
}

QList<FakeGpu> fakeGpus(int extra)
{
    QStringList models;
    for (const QString& item : list("FAKE_CUDA_DEVICES", "90"))
        models << QStringList(std::max(1, item.section('*', 1).toInt()), item.section('*', 0, 0));
    QList<FakeGpu> gpus;
    for (const QString& model : models + QStringList(extra, "90"))
        applyChanges(gpus.emplaceBack(FakeGpu{static_cast<int>(gpus.size()), factsOf(model)}));
    return gpus;
}

} // namespace warpbench::fake
