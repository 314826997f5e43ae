#pragma once

#include "core/genome/sequence/sequence_set.h"
#include "core/output/destination.h"

#include <QFile>
#include <QTemporaryDir>

#include <stop_token>
#include <unordered_map>

namespace warpbench::genome {

/// Turns SAM into BAM that is sorted by position. The records wait in a file, and only their places in
/// memory.
class BamWriter {
public:
    /// The waiting records are kept in the folder of `path`, which has room if the result has.
    explicit BamWriter(const QString& path);

    /// Takes whole lines, the header's first.
    void add(std::string_view sam);

    void writeSorted(OutputFile& output, const std::stop_token& stop);

private:
    struct Place {
        uint32_t reference; ///< The highest for none.
        uint32_t position;
        qint64 offset;
        qint64 size;

        auto operator<=>(const Place&) const = default;
    };

    void compressInto(const QString& path, const std::stop_token& stop);

    QTemporaryDir m_folder;
    QFile m_records;
    std::string m_header;
    std::unordered_map<std::string, uint32_t> m_references;
    std::vector<Place> m_places;
};

/// Writes NAME.bai, or NAME.csi if a reference record is too long for that. An earlier index never outlives
/// it.
void writeBamIndex(const Destination& bam);

} // namespace warpbench::genome
