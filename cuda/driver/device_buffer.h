#pragma once

#include "cuda/driver/copier.h"
#include "cuda/driver/gpu.h"

#include <memory>

namespace warpbench::gpu {

template <typename T>
CUdeviceptr addressOf(const T* devicePointer)
{
    return reinterpret_cast<CUdeviceptr>(devicePointer);
}

/// Waits for earlier launches, then reads one value.
template <typename T>
T download(const T* devicePointer)
{
    T value{};
    driver().cuMemcpyDtoH(&value, addressOf(devicePointer), sizeof(T));
    return value;
}

template <typename T>
void download(const T* devicePointer, std::span<T> values)
{
    if (!values.empty())
        driver().cuMemcpyDtoH(values.data(), addressOf(devicePointer), values.size_bytes());
}

/// The same, and faster if they are many.
template <typename T>
void download(const Gpu& gpu, const T* devicePointer, std::span<T> values)
{
    if (values.size_bytes() < Copier::largeBytes) {
        download(devicePointer, values);
        return;
    }
    driver().cuStreamSynchronize(nullptr);
    gpu.copier().download(addressOf(devicePointer), std::as_writable_bytes(values));
}

/// Waits for earlier launches too.
template <typename T>
void upload(const Gpu& gpu, T* devicePointer, std::span<const T> values)
{
    if (values.size_bytes() >= Copier::largeBytes) {
        driver().cuStreamSynchronize(nullptr);
        gpu.copier().upload(addressOf(devicePointer), std::as_bytes(values));
    } else if (!values.empty()) {
        driver().cuMemcpyHtoD(addressOf(devicePointer), values.data(), values.size_bytes());
    }
}

template <typename T>
void clear(T* devicePointer, std::size_t count)
{
    driver().cuMemsetD8(addressOf(devicePointer), 0, count * sizeof(T));
}

/// Owns an array in GPU memory. Its pointer is for kernels, and means nothing on the host.
template <typename T>
class DeviceBuffer {
public:
    explicit DeviceBuffer(Gpu& gpu, std::size_t size = 0) : m_data(nullptr, Free{&gpu, 0}) { reserve(size); }

    T* data() const { return m_data.get(); }
    std::size_t size() const { return m_data.get_deleter().size; }
    std::size_t sizeBytes() const { return size() * sizeof(T); }

    /// Makes room for at least `count` elements. Growing loses the contents.
    void reserve(std::size_t count)
    {
        if (count <= size())
            return;
        release();
        Free& free = m_data.get_deleter();
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it.
        m_data.reset(reinterpret_cast<T*>(free.gpu->allocate(count * sizeof(T))));
        free.size = count;
    }

    void release()
    {
        m_data.reset();
        m_data.get_deleter().size = 0;
    }

    void upload(std::span<const T> values)
    {
        reserve(values.size());
        gpu::upload(*m_data.get_deleter().gpu, data(), values);
    }

    /// Waits for earlier launches, then fills `values` from the front of the array.
    void download(std::span<T> values) const { gpu::download(*m_data.get_deleter().gpu, data(), values); }

private:
    struct Free {
        Gpu* gpu;
        std::size_t size;
        void operator()(T* data) const { gpu->free(addressOf(data), size * sizeof(T)); }
    };

    std::unique_ptr<T, Free> m_data;
};

} // namespace warpbench::gpu
