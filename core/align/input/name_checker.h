#pragma once

#include "core/align/input/sequence_set.h"
#include "core/job/job.h"

#include <unordered_set>

namespace warpbench::align {

/// Warns, once each for a file, of missing and repeated record names: the output cannot tell those apart.
class NameChecker {
public:
    NameChecker(QString fileName, const JobContext& context)
        : m_fileName(std::move(fileName)), m_context(context)
    {
    }

    void check(const NameList& names);

private:
    QString m_fileName;
    const JobContext& m_context;
    std::unordered_set<std::string> m_seen;
    std::size_t m_checked = 0;
    bool m_foundMissing = false;
    bool m_foundRepeat = false;
};

} // namespace warpbench::align
