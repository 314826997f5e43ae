#pragma once

#include "core/identity/result.h"

#include <QFile>

#include <mutex>

namespace warpbench::identity {

/// Keeps each pair as it is done, in the user's data folder, so that an interrupted job can go on. Pairs go
/// by their genomes' content. If it cannot write, only that is lost.
class Journal {
public:
    /// Reads what interrupted jobs have left of these genomes into `known`.
    Journal(const QSet<quint64>& hashes, KnownPairs& known);

    /// Any thread may call it.
    void add(quint64 query, quint64 reference, const Tally& tally);

    /// Once the job is done.
    void remove();

private:
    std::mutex m_mutex;
    QFile m_file;
    QStringList m_absorbed; ///< Earlier ones that hold nothing but pairs of these genomes.
};

} // namespace warpbench::identity
