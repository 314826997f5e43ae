#pragma once

#include "core/genome/sequence/packed_text.h"
#include "cuda/driver/device_buffer.h"

namespace warpbench::gpu {

/// A PackedText's copy in GPU memory.
class DeviceText {
public:
    explicit DeviceText(Gpu& gpu) : m_words(gpu), m_repeats(gpu) {}

    static uint64_t bytesFor(const genome::PackedText& text)
    {
        return text.words().size_bytes() + text.repeats().size_bytes();
    }

    const uint64_t* words() const { return m_words.data(); }

    bool hasRoomFor(const genome::PackedText& text) const
    {
        return m_words.size() >= text.words().size() && m_repeats.size() >= text.repeats().size();
    }

    void release()
    {
        m_words.release();
        m_repeats.release();
    }

    /// The view is good until the next upload.
    genome::TextView upload(const genome::PackedText& text)
    {
        m_words.upload(text.words());
        m_repeats.upload(text.repeats());
        genome::TextView view = text.view();
        view.words = m_words.data();
        view.repeats = m_repeats.data();
        return view;
    }

private:
    DeviceBuffer<uint64_t> m_words;
    DeviceBuffer<genome::TandemRepeat> m_repeats;
};

} // namespace warpbench::gpu
