#pragma once

#include "core/base/bulk_vector.h"

#include <QString>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace warpbench::genome {

/// Stands before and after every record, so that no match can run from one into the next.
constexpr char recordSeparator = '\n';

/// Many short strings in one allocation.
class NameList {
public:
    std::size_t size() const { return m_ends.size(); }
    std::size_t sizeBytes() const { return m_text.size(); }

    std::string_view operator[](std::size_t index) const
    {
        const std::size_t begin = index == 0 ? 0 : m_ends[index - 1];
        return std::string_view(m_text).substr(begin, m_ends[index] - begin);
    }

    void append(std::string_view name)
    {
        m_text += name;
        m_ends.push_back(m_text.size());
    }

    void append(const NameList& names)
    {
        for (const std::size_t end : names.m_ends)
            m_ends.push_back(m_text.size() + end);
        m_text += names.m_text;
    }

private:
    std::string m_text;
    std::vector<std::size_t> m_ends;
};

/// The names of records, and where each lies in a text of the form |record|record|.
struct RecordTable {
    NameList names;
    std::vector<std::uint64_t> starts; ///< One more than there are records: the last is the text's size.

    /// Each file of a job's queries is a genome. This has the number of records before each but the first, so
    /// a batch from the third has two zeros.
    std::vector<std::uint32_t> genomeStarts;

    void append(std::string_view name, std::uint32_t length)
    {
        names.append(name);
        starts.resize(count(), 1);
        starts.push_back(starts.back() + length + 1);
    }

    std::uint32_t genomeOf(std::uint32_t record) const
    {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(genomeStarts, record) -
                                          genomeStarts.begin());
    }

    QString displayName(std::uint32_t record) const
    {
        const std::string_view name = names[record];
        return name.empty() ? QString("record %1").arg(record + 1) : QString::fromUtf8(QByteArrayView(name));
    }

    std::uint32_t count() const { return static_cast<std::uint32_t>(names.size()); }
    std::uint64_t totalLength() const { return starts.back() - count() - 1; }

    /// Only the whole may be longer than 32 bits can count.
    std::uint32_t length(std::uint32_t record) const
    {
        return static_cast<std::uint32_t>(starts[record + 1] - starts[record] - 1);
    }

    std::uint32_t offsetIn(std::uint32_t record, std::uint64_t position) const
    {
        return static_cast<std::uint32_t>(position - starts[record]);
    }

    /// The record that holds a position of the text.
    std::uint32_t recordAt(std::uint64_t position) const
    {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(starts, position) - starts.begin() - 1);
    }
};

/// A file that has qualities, as FASTQ has, holds reads and not an assembly if it has this many records.
constexpr std::uint32_t fewestReads = 100;

/// Whole records in memory, with their letters as they were typed.
struct SequenceSet {
    RecordTable records;
    BulkVector<char> letters;
    bool hasQualities = false;       ///< Its file has.
    BulkVector<char> qualities = {}; ///< If they are kept. They have no separators.
};

} // namespace warpbench::genome
