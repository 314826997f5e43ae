#include "core/doctor/binary/gpu_code.h"

#include <QStringList>

namespace warpbench::doctor {
namespace {

bool suits(const GpuCode& code, int capability)
{
    if (code.suffix == "a")
        return capability == code.architecture;
    const bool crossesGenerations = code.isPtx && code.suffix.isEmpty();
    return capability >= code.architecture &&
           (crossesGenerations || capability / 10 == code.architecture / 10);
}

} // namespace

CodeSupport fitOf(const QList<GpuCode>& code, int capability, const QVersionNumber& driverPtx)
{
    CodeSupport best = CodeSupport::GpuTooOld;
    for (const GpuCode& entry : code) {
        CodeSupport fit = entry.architecture < capability ? CodeSupport::GpuTooNew : CodeSupport::GpuTooOld;
        const bool isTooNew = !driverPtx.isNull() && QVersionNumber::fromString(entry.ptxVersion) > driverPtx;
        if (suits(entry, capability) && entry.isPtx)
            fit = isTooNew ? CodeSupport::PtxTooNew : CodeSupport::Jit;
        else if (suits(entry, capability))
            fit = CodeSupport::Native;
        best = std::min(best, fit);
    }
    return best;
}

QString namesOf(const QList<GpuCode>& code)
{
    QStringList names;
    for (const GpuCode& entry : code)
        names << entry.name();
    names.removeDuplicates();
    return names.join(' ');
}

} // namespace warpbench::doctor
