#pragma once

#include <QRegularExpression>

namespace warpbench::genome {

/// Such as .fasta.gz at the end of a name. Readers go by content, but a file with such a name is meant as a
/// genome.
inline const QRegularExpression& sequenceSuffix()
{
    static const QRegularExpression pattern(
        R"(\.(fa|fasta|fna|fas|fsa|mfa|seq|fq|fastq|gb|gbk|gbff|genbank|embl|gff|gff3|gfa|2bit)(\.(gz|bgz|bz2|xz|zst))?\z)",
        QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

} // namespace warpbench::genome
