#pragma once

// The parts of the CUDA Toolkit that Warpbench may not ship.

#include "core/kernel/source/build.h"

namespace warpbench::kernel {

/// One of the CUDA Toolkit's programs. Empty if it is not installed.
QString toolkitProgram(const QString& name);

/// Where a toolkit, or a Python environment with NVIDIA's packages, may have CUPTI.
QStringList cuptiFolders();

/// With `symbolIndex`, only that kernel. Throws if nvdisasm is not installed.
Listing disassemble(const QByteArray& cubin, const QString& mainName, std::optional<int> symbolIndex,
                    const std::stop_token& stop);

} // namespace warpbench::kernel
