#pragma once

#include "core/genome/sequence/sequence_set.h"
#include "core/job/job.h"

#include <unordered_map>

namespace warpbench::genome {

/// Warns, once each, of missing and repeated record names: the output cannot tell those apart.
class NameChecker {
public:
    NameChecker(QString fileName, const JobContext& context)
        : m_fileName(std::move(fileName)), m_context(context)
    {
    }

    /// The names seen so far must not come again in this file either.
    void goOnTo(const QString& fileName);

    void check(const NameList& names);

private:
    void warnOfRepeat(const QString& name, const QString& firstFile);

    QString m_fileName;
    const JobContext& m_context;
    std::unordered_map<std::string, QString> m_seen; ///< With the file of each.
    std::size_t m_checked = 0;
    bool m_foundMissing = false;
    bool m_foundRepeat = false;
};

} // namespace warpbench::genome
