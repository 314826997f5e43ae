#pragma once

#include "core/genome/sequence/sequence_set.h"

namespace warpbench::align {

struct Interval {
    double begin = 0;
    double end = 0;

    double size() const { return end - begin; }
    bool operator==(const Interval&) const = default;
};

/// Lays records end to end along one axis of a dot plot.
class GenomeAxis {
public:
    struct Slot {
        std::uint32_t record;
        bool isFlipped;
    };

    /// A record that is not in `order` is hidden, and has no position.
    GenomeAxis(const genome::RecordTable& records, std::vector<Slot> order);

    double length() const { return m_starts.back(); }

    double position(std::uint32_t record, double offset) const
    {
        const double origin = m_origins[record];
        return origin < 0 ? -origin - offset : origin + offset;
    }

    /// The inverse of position().
    double offset(std::uint32_t record, double position) const;

    // These take a slot's number along the axis.
    const Slot& slot(std::size_t index) const { return m_order[index]; }
    Interval extent(std::size_t index) const { return {m_starts[index], m_starts[index + 1]}; }

    /// The nearest slot to a position.
    std::size_t slotAt(double position) const;

    /// The slots in `view` that are at least `minLength` long. The cost follows their ratio, not the number
    /// of records.
    std::vector<std::size_t> slotsInView(Interval view, double minLength) const;

private:
    std::vector<Slot> m_order;
    std::vector<double> m_starts;
    std::vector<double> m_origins; ///< By record: where its first base is, negated if it runs backwards.
};

} // namespace warpbench::align
