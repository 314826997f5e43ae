#pragma once

#include "core/kernel/source/signature.h"
#include "cuda/kernel/workshop.h"

namespace warpbench::gpu {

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
    Elements elements() const;

    /// What was written beside it, in words. Empty if nothing. It mends the bands.
    QString overrun() const;

    /// Without a tolerance it takes its type's usual one.
    Finding differenceFrom(const Buffer& expected, std::optional<Tolerance> tolerance) const;

private:
    static constexpr uint64_t guardBytes = 1 << 16;

    void plan(const kernel::Argument& argument, kernel::Value recipe);
    void planFill(const QString& function, const QList<kernel::Value>& numbers);
    void fillBands() const;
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
