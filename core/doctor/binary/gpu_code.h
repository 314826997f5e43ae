#pragma once

#include <QList>
#include <QString>
#include <QVersionNumber>

#include <cstdint>

namespace warpbench::doctor {

/// One kind of entry in a program's fatbins.
struct GpuCode {
    bool isPtx = false;
    int architecture = 0; ///< 86 for 8.6.
    QString suffix;       ///< "a" for that very GPU, or "f" for its family.
    QString ptxVersion;

    QString name() const { return (isPtx ? "compute_" : "sm_") + QString::number(architecture) + suffix; }
    bool operator==(const GpuCode&) const = default;

    static void fields(auto& self, auto&& field)
    {
        field("ptx", self.isPtx);
        field("architecture", self.architecture);
        field("suffix", self.suffix);
        field("ptx_version", self.ptxVersion);
    }
};

enum class CodeSupport : std::uint8_t {
    Native,
    Jit,
    PtxTooNew, ///< It would run by JIT on a newer driver.
    GpuTooNew,
    GpuTooOld,
};

/// The best that any of the code can do on a GPU. `driverPtx` is null if the driver's limit is not known.
CodeSupport fitOf(const QList<GpuCode>& code, int capability, const QVersionNumber& driverPtx);

QString namesOf(const QList<GpuCode>& code);

} // namespace warpbench::doctor
