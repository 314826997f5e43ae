#pragma once

#include <QByteArrayList>

#include <cstdint>
#include <memory>
#include <vector>

namespace warpbench::genome {

/// Bases of a record, counted from 0.
struct Span {
    std::uint32_t begin;
    std::uint32_t end;

    std::uint32_t length() const { return end - begin; }
};

/// As a file of annotation has it.
struct Transcript {
    QByteArrayList recordNames; ///< Any of them may be the reference's.
    QByteArray id;              ///< Of its gene, such as a locus tag.
    QByteArray name;
    QByteArray product;
    bool isReverse = false;
    std::vector<Span> exons = {}; ///< These two are in the order in which they are read.
    std::vector<Span> coding = {};
    std::uint32_t phase = 0;   ///< The coding bases before the first whole codon.
    int table = 0;             ///< If the file says.
    bool isPseudogene = false; ///< It then has no coding bases.
};

/// Takes a file line by line. It throws an Error without the file's name.
class TranscriptReader {
public:
    TranscriptReader() = default;
    virtual ~TranscriptReader() = default;
    Q_DISABLE_COPY_MOVE(TranscriptReader)

    virtual void take(const QByteArray& line) = 0;
    virtual std::vector<Transcript> finish() = 0;
};

std::unique_ptr<TranscriptReader> makeFeatureTableReader(); ///< For GenBank and EMBL.
std::unique_ptr<TranscriptReader> makeGffReader();          ///< For GFF3 and GTF.

} // namespace warpbench::genome
