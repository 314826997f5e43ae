#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace warpbench::genome {

/// A range of each packed text.
struct Box {
    uint64_t reference = 0;
    uint64_t referenceEnd = 0;
    uint32_t query = 0;
    uint32_t queryEnd = 0;

    bool contains(const Box& other) const
    {
        return reference <= other.reference && other.referenceEnd <= referenceEnd && query <= other.query &&
               other.queryEnd <= queryEnd;
    }
};

/// Finds boxes that lie inside an earlier one. Those are the copies of a repeat that lie off the diagonal of
/// the alignment around them. Boxes must come by query position.
class ContainmentFilter {
public:
    bool hides(const Box& box) const
    {
        return std::ranges::any_of(m_boxes, [&](const Box& earlier) { return earlier.contains(box); });
    }

    /// Only those that reach furthest are remembered, which bounds the work in a repeat of many copies.
    void add(const Box& box)
    {
        constexpr std::size_t maxBoxes = 64;
        std::erase_if(m_boxes, [&](const Box& earlier) { return earlier.queryEnd <= box.query; });
        m_boxes.push_back(box);
        if (m_boxes.size() > maxBoxes)
            m_boxes.erase(std::ranges::min_element(m_boxes, {}, &Box::queryEnd));
    }

private:
    std::vector<Box> m_boxes;
};

} // namespace warpbench::genome
