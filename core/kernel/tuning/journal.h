#pragma once

#include "core/device/device.h"
#include "core/kernel/settings.h"
#include "core/kernel/tuning/tuning.h"

namespace warpbench::kernel {

/// The trials of a search that has not ended, in a file of the user's data folder. The same search on the
/// same GPU finds them again, however it was interrupted.
class Journal {
public:
    Journal(Settings settings, const device::Device& device);

    QList<Trial> read() const;
    void add(const Trial& trial) const;
    void remove() const;

private:
    QString m_path;
};

} // namespace warpbench::kernel
