#pragma once

#include "core/base/host_device.h"
#include "cuda/driver/driver.h"

#include <QByteArray>

namespace warpbench::gpu {

/// An embedded fatbin, loaded into the current context.
///
/// Each kernel takes one struct by value, declared in a header that the host shares. The struct also gives
/// the kernel's name, its block size, and how many items one block works on.
class Module {
public:
    /// `name` is that of the .cu file, without its extension.
    explicit Module(const QString& name);
    ~Module();
    Q_DISABLE_COPY_MOVE(Module)

    /// Queues enough blocks for `itemCount` items.
    template <typename Arguments>
    void launch(uint64_t itemCount, Arguments arguments) const
    {
        launch(Arguments::kernel, divideRoundingUp(itemCount, Arguments::blockItems), Arguments::blockThreads,
               &arguments);
    }

private:
    void launch(const char* kernel, uint64_t blocks, unsigned threads, void* arguments) const;

    QByteArray m_image; ///< The driver may load kernels from it lazily.
    CUmodule m_module = nullptr;
};

} // namespace warpbench::gpu
