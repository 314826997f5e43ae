#include "core/align/view/genome_axis.h"

namespace warpbench::align {

GenomeAxis::GenomeAxis(const genome::RecordTable& records, std::vector<Slot> order)
    : m_order(std::move(order)), m_starts{0}, m_origins(records.count())
{
    m_starts.reserve(m_order.size() + 1);
    for (const Slot& slot : m_order) {
        const double begin = m_starts.back();
        m_starts.push_back(begin + records.length(slot.record));
        m_origins[slot.record] = slot.isFlipped ? -m_starts.back() : begin;
    }
}

double GenomeAxis::offset(std::uint32_t record, double position) const
{
    const double origin = m_origins[record];
    return origin < 0 ? -origin - position : position - origin;
}

std::size_t GenomeAxis::slotAt(double position) const
{
    return static_cast<std::size_t>(std::upper_bound(m_starts.begin() + 1, m_starts.end() - 1, position) -
                                    m_starts.begin() - 1);
}

std::vector<std::size_t> GenomeAxis::slotsInView(Interval view, double minLength) const
{
    std::vector<std::size_t> found;
    double position = std::max(0.0, view.begin);
    while (minLength > 0 && position < std::min(view.end, length())) {
        const std::size_t index = slotAt(position);
        if (extent(index).size() >= minLength)
            found.push_back(index);
        position = std::max(extent(index).end, position + minLength);
    }
    return found;
}

} // namespace warpbench::align
