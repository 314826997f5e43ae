#pragma once

#include "core/genome/sequence/packed_text.h"
#include "cuda/driver/device_buffer.h"

namespace warpbench::gpu {

/// A PackedText's copy in GPU memory.
class DeviceText {
public:
    explicit DeviceText(Gpu& gpu) : m_gpu(&gpu), m_words(gpu), m_repeats(gpu) {}

    static uint64_t bytesFor(const genome::PackedText& text)
    {
        return text.words().size_bytes() + text.repeats().size_bytes();
    }

    const genome::TextView& view() const { return m_view; }

    void release()
    {
        m_words.release();
        m_repeats.release();
    }

    /// This may wait for launches.
    void reserve(const genome::PackedText& text)
    {
        m_words.reserve(text.words().size());
        m_repeats.reserve(text.repeats().size());
    }

    /// If there is room, this runs alongside launches, which must not read the earlier text. The view is good
    /// until the next upload.
    genome::TextView upload(const genome::PackedText& text)
    {
        reserve(text);
        m_gpu->copier().upload(addressOf(m_words.data()), std::as_bytes(text.words()));
        m_gpu->copier().upload(addressOf(m_repeats.data()), std::as_bytes(text.repeats()));
        m_view = text.view();
        m_view.words = m_words.data();
        m_view.repeats = m_repeats.data();
        return m_view;
    }

private:
    Gpu* m_gpu;
    genome::TextView m_view{};
    DeviceBuffer<uint64_t> m_words;
    DeviceBuffer<genome::TandemRepeat> m_repeats;
};

} // namespace warpbench::gpu
