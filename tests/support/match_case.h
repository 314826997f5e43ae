#pragma once

#include "core/align/settings.h"

#include <random>
#include <string>
#include <vector>

namespace warpbench::test {

struct Record {
    std::string name;
    std::string letters;
};

/// The inputs and options of one alignment.
struct MatchCase {
    std::vector<Record> reference;
    std::vector<Record> query;
    align::Settings settings;
};

QByteArray toFasta(const std::vector<Record>& records);

std::string reverseComplement(const std::string& letters);

/// Seeded inputs that are rich in what makes matching hard.
class CaseMaker {
public:
    explicit CaseMaker(unsigned seed) : m_engine(seed) {}

    std::size_t below(std::size_t limit) { return m_engine() % limit; }
    std::string randomLetters(std::size_t length, const std::string& alphabet = "ACGT");
    std::string mutated(std::string letters, std::size_t spacing, const std::string& alphabet = "ACGT");

    /// With a substitution, an insertion or a deletion about every `spacing` letters.
    std::string edited(const std::string& letters, std::size_t spacing);

    /// A gapped job: contigs that are edited, turned and joined pieces of a genome with repeats and Ns.
    MatchCase gappedCase(std::size_t scale);

    /// Records of up to about `scale` letters, made of copies, tandem repeats and runs, with random options.
    MatchCase randomCase(std::size_t scale);

private:
    std::string piece(std::size_t scale, const std::string& alphabet, const std::string& earlier);
    std::vector<Record> records(const std::string& prefix, std::size_t scale, const std::string& alphabet,
                                std::string& earlier);

    std::mt19937 m_engine;
};

/// MUMmer 3's output, from the definition of a match and nothing else.
QByteArray bruteForceOutput(const MatchCase& matchCase);

/// Sorts the rows under each header, since -maxmatch leaves the order of ties open. Rows keep their text.
QByteArray withSortedRows(const QByteArray& output);

} // namespace warpbench::test
