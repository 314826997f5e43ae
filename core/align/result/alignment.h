#pragma once

#include "core/align/input/sequence_set.h"

#include <QString>

namespace warpbench::align {

/// A match as people read it: by record, from 0, with the query's range on the strand that was typed.
struct Match {
    std::uint32_t referenceRecord;
    std::uint32_t referenceStart;
    std::uint32_t queryRecord;
    std::uint32_t queryStart;
    std::uint32_t length : 31; ///< A query record is shorter than 2^31.
    std::uint32_t isReverse : 1;

    bool operator==(const Match&) const = default;
};

struct RecordList {
    NameList names;
    std::vector<std::uint32_t> lengths;

    std::uint32_t count() const { return static_cast<std::uint32_t>(lengths.size()); }

    QString displayName(std::uint32_t record) const
    {
        const std::string_view name = names[record];
        return name.empty() ? QString("record %1").arg(record + 1) : QString::fromUtf8(QByteArrayView(name));
    }
};

/// The bulk results of a run, in memory, for viewing.
struct Alignment {
    RecordList reference;
    RecordList query;
    BulkVector<Match> matches;
};

} // namespace warpbench::align
