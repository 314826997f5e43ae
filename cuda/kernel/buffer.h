#pragma once

#include "core/kernel/experiment/arrays.h"
#include "core/kernel/source/signature.h"
#include "cuda/driver/device_buffer.h"
#include "cuda/driver/module.h"
#include "cuda/kernel/buffer_kernels.h"

namespace warpbench::gpu {

/// What buffers share.
struct Workshop {
    Gpu& gpu;
    QHash<QString, QString> arrayPaths; ///< By the name that load() has.
    std::stop_token stop;
    Module kernels{"buffer_kernels"};
    DeviceBuffer<Tally> tallies{gpu, 2};
};

/// How far results may be from the expected ones.
struct Tolerance {
    double absolute = 0;
    double relative = 0;
};

/// An array for a kernel, between two guard bands. It is filled afresh from its recipe, so no copy is kept
/// unless its data came from the host.
class Buffer {
public:
    /// Throws if the recipe does not suit the argument.
    Buffer(Workshop& workshop, const kernel::Argument& argument, const kernel::Value& recipe,
           const QString& name);

    std::uint8_t* data() const { return m_memory.data() + guardBytes; }
    uint64_t sizeBytes() const { return m_sizeBytes; }
    const QString& recipe() const { return m_recipe; }

    void restore() const;
    void copyFrom(const Buffer& other) const;
    kernel::NpyArray download() const;

    /// What was written beside it, in words. Empty if nothing. It mends the bands.
    QString overrun() const;

    struct Difference {
        QString text; ///< Empty if all is within the tolerance.
        double largestError = 0;
        double meanMagnitude = 0; ///< Of the expected elements.
    };

    /// Without a tolerance it takes its type's usual one, of each element or of their mean, whichever is
    /// larger.
    Difference differenceFrom(const Buffer& expected, std::optional<Tolerance> tolerance) const;

private:
    static constexpr uint64_t guardBytes = 1 << 16;

    void plan(const kernel::Argument& argument, kernel::Value recipe);
    void planFill(const QString& function, const QList<kernel::Value>& numbers);
    void fillBands() const;
    Elements elements() const;
    Tally compareWith(const Buffer& expected, Tolerance tolerance) const;
    QString elementText(uint64_t index) const;

    Workshop& m_workshop;
    QString m_name;
    QString m_recipe;
    kernel::ElementType m_type;
    uint64_t m_sizeBytes = 0;
    FillElementsArguments m_fill{};
    DeviceBuffer<char> m_original; ///< Of data that came from the host.
    DeviceBuffer<std::uint8_t> m_memory;
};

} // namespace warpbench::gpu
