#pragma once

#include "core/genome/sequence/parser.h"

#include <limits>

namespace warpbench::genome {

/// What sequences cost in memory, so that a flood of empty records counts too.
inline std::uint64_t weightBytes(const NameList& names, std::uint64_t letterCount)
{
    constexpr std::uint64_t bytesPerRecord = 12;
    return letterCount + names.sizeBytes() + names.size() * bytesPerRecord;
}

/// Refuses a file as soon as it, or one of its records, is too large.
class SizeChecker {
public:
    struct Limits {
        std::uint64_t fileBases = std::numeric_limits<std::uint64_t>::max(); ///< By weightBytes().
        std::uint64_t recordBases = std::numeric_limits<std::uint64_t>::max();
    };

    SizeChecker(QString fileName, Limits limits) : m_fileName(std::move(fileName)), m_limits(limits) {}

    /// Takes each of the file's fragments in turn, once it is parsed.
    void check(const Fragment& fragment);

    /// Whether a file that goes on as it began could pass a limit.
    bool isAtRisk(double shareRead) const;

private:
    void lengthenRecord(std::uint64_t bases);
    [[noreturn]] void refuse(std::uint64_t limit, const QString& place) const;

    QString m_fileName;
    Limits m_limits;
    std::uint64_t m_fileBases = 0;
    std::uint64_t m_recordBases = 0;
};

} // namespace warpbench::genome
