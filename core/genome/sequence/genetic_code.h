#pragma once

#include <string>

namespace warpbench::genome {

/// One of NCBI's translation tables.
class GeneticCode {
public:
    static constexpr int standard = 1;
    static constexpr int bacterial = 11;

    /// Throws for one that is not known.
    explicit GeneticCode(int table);

    /// An amino acid for each whole codon, with * for a stop and X for a codon that has an N.
    std::string translate(std::string_view bases) const;
    bool isStart(std::string_view codon) const;

private:
    std::string m_aminoAcids;
    std::string_view m_starts;
};

} // namespace warpbench::genome
