#pragma once

#include "core/base/host_device.h"
#include "cuda/driver/driver.h"

#include <QByteArray>

#include <mutex>
#include <unordered_map>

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
    void launch(uint64_t itemCount, Arguments arguments, CUstream stream = nullptr) const
    {
        launch(Arguments::kernel, divideRoundingUp(itemCount, Arguments::blockItems), Arguments::blockThreads,
               &arguments, stream);
    }

private:
    void launch(const char* kernel, uint64_t blocks, unsigned threads, void* arguments,
                CUstream stream) const;
    CUfunction functionNamed(const char* kernel) const;

    QByteArray m_image; ///< The driver may load kernels from it lazily.
    CUmodule m_module = nullptr;
    mutable std::mutex m_mutex;
    mutable std::unordered_map<const char*, CUfunction>
        m_functions; ///< Looking one up would slow each launch.
};

} // namespace warpbench::gpu
