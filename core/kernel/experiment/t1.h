#pragma once

#include "core/kernel/experiment/experiment.h"

namespace warpbench::kernel {

/// A tuning problem in the T1 format of Kernel Tuner and KTT.
struct T1Problem {
    QString kernelFile; ///< From the folder of the T1 file.
    QList<LabLine> lines;

    /// Throws if it is not one, or asks for what the lab cannot do.
    static T1Problem read(const QString& json, const QString& fileName);
};

} // namespace warpbench::kernel
