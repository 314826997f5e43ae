#include "core/report/digest.h"

#include "core/base/units.h"

namespace warpbench {

QString Measure::textOf(double amount) const
{
    return unit == seconds ? formatNanoseconds(amount * 1e9) : formatNumber(amount, unit);
}

QList<Trait> machineTraits(const Run& run)
{
    QList<Trait> traits;
    for (const auto& [label, key] : {std::pair{"GPU", "gpu"},
                                     {"Compute capability", "compute_capability"},
                                     {"Driver", "driver"},
                                     {"Driver's CUDA version", "driver_cuda"},
                                     {"Kernels built with CUDA", "kernels_cuda"},
                                     {"CPU", "cpu"},
                                     {"System", "system"},
                                     {"Kernel", "kernel"},
                                     {"Host", "host"},
                                     {"Target", "target"},
                                     {"Warpbench", "warpbench"}}) {
        if (const QString text = run.environment[key].toString(); !text.isEmpty())
            traits << Trait{Trait::machine, label, text};
    }
    return traits;
}

/// The last label also serves all further inputs, with their numbers.
QList<Trait> inputTraits(const Run& run, const QStringList& labels)
{
    QList<Trait> traits;
    for (qsizetype index = 0; index < run.inputs.size(); ++index) {
        const InputFile& input = run.inputs[index];
        traits << Trait{
            Trait::inputs,
            labels.value(index, QString("%1 %2").arg(labels.back()).arg(index - labels.size() + 2)),
            joinedParts({input.path == "-" ? "Standard input" : input.path.section('/', -1),
                         formatBytes(static_cast<std::uint64_t>(input.sizeBytes)), input.checksum},
                        ", "),
            static_cast<double>(input.sizeBytes), input.checksum};
    }
    return traits;
}

} // namespace warpbench
