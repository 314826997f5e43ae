#pragma once

#include "core/base/host_device.h"

namespace warpbench::genome {

/// A gap's first base adds `gapOpen`, and each further one `gapExtend`. None may pass 100 either way. The
/// defaults are nucmer's.
struct Scores {
    int32_t match = 3;
    int32_t mismatch = -7;
    int32_t gapOpen = -10;
    int32_t gapExtend = -7;
};

/// An insertion has bases only in the query, and a deletion only in the reference.
enum class EditKind : std::uint8_t { Match, Mismatch, Insertion, Deletion };

/// A run of columns of one kind in an alignment.
struct Edit {
    static constexpr uint32_t maxLength = (1U << 28) - 1; ///< The most that BAM can hold.

    uint32_t bits;

    WARPBENCH_HOST_DEVICE static Edit of(EditKind kind, uint32_t length)
    {
        return {length << 2 | static_cast<uint32_t>(kind)};
    }

    WARPBENCH_HOST_DEVICE EditKind kind() const { return static_cast<EditKind>(bits & 3); }
    WARPBENCH_HOST_DEVICE uint32_t length() const { return bits >> 2; }

    uint32_t referenceLength() const { return kind() == EditKind::Insertion ? 0 : length(); }
    uint32_t queryLength() const { return kind() == EditKind::Deletion ? 0 : length(); }
    char cigarLetter() const { return "=XID"[bits & 3]; }

    std::int64_t score(const Scores& scores) const
    {
        if (kind() == EditKind::Match || kind() == EditKind::Mismatch)
            return std::int64_t{length()} * (kind() == EditKind::Match ? scores.match : scores.mismatch);
        return scores.gapOpen + (std::int64_t{length()} - 1) * scores.gapExtend;
    }

    bool operator==(const Edit&) const = default;
};

} // namespace warpbench::genome
