#include "core/genome/sequence/genetic_code.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>

namespace warpbench::genome {
namespace {

struct Table {
    int number;
    std::string_view changes; ///< From the standard code: a codon, its amino acid and a blank for each.
    std::string_view starts;
};

// The standard code's rare starts are left out, since a change to one of them ruins a gene.
constexpr std::array tables{
    Table{1, "", "ATG"},
    Table{2, "AGA* AGG* ATAM TGAW", "ATT ATC ATA ATG GTG"},
    Table{3, "ATAM CTTT CTCT CTAT CTGT TGAW", "ATA ATG GTG"},
    Table{4, "TGAW", "TTA TTG CTG ATT ATC ATA ATG GTG"},
    Table{5, "AGAS AGGS ATAM TGAW", "TTG ATT ATC ATA ATG GTG"},
    Table{6, "TAAQ TAGQ", "ATG"},
    Table{9, "AAAN AGAS AGGS TGAW", "ATG GTG"},
    Table{10, "TGAC", "ATG"},
    Table{11, "", "TTG CTG ATT ATC ATA ATG GTG"},
    Table{12, "CTGS", "CTG ATG"},
    Table{13, "AGAG AGGG ATAM TGAW", "TTG ATA ATG GTG"},
    Table{14, "AAAN AGAS AGGS TAAY TGAW", "ATG"},
    Table{15, "TAGQ", "ATG"},
    Table{16, "TAGL", "ATG"},
    Table{21, "TGAW ATAM AGAS AGGS AAAN", "ATG GTG"},
    Table{22, "TCA* TAGL", "ATG"},
    Table{23, "TTA*", "ATT ATG GTG"},
    Table{24, "AGAS AGGK TGAW", "TTG CTG ATG GTG"},
    Table{25, "TGAG", "TTG ATG GTG"},
    Table{26, "CTGA", "CTG ATG"},
    Table{29, "TAAY TAGY", "ATG"},
    Table{30, "TAAE TAGE", "ATG"},
    Table{33, "TAAY TGAW AGAS AGGK", "TTG CTG ATG GTG"},
};

constexpr std::size_t codonCount = 64;

std::size_t indexOf(std::string_view codon)
{
    std::size_t index = 0;
    for (const char base : codon.substr(0, 3)) {
        const std::size_t digit = std::string_view("TCAG").find(base);
        if (digit == std::string_view::npos)
            return codonCount;
        index = 4 * index + digit;
    }
    return index;
}

} // namespace

GeneticCode::GeneticCode(int table)
    : m_aminoAcids("FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGGX")
{
    const auto known = std::ranges::find(tables, table, &Table::number);
    if (known == tables.end())
        throw InputError(QString("Warpbench does not know the translation table %1.").arg(table));
    for (std::size_t at = 0; at < known->changes.size(); at += 5)
        m_aminoAcids[indexOf(known->changes.substr(at))] = known->changes[at + 3];
    m_starts = known->starts;
}

std::string GeneticCode::translate(std::string_view bases) const
{
    std::string protein;
    for (; bases.size() >= 3; bases.remove_prefix(3))
        protein += m_aminoAcids[indexOf(bases)];
    return protein;
}

bool GeneticCode::isStart(std::string_view codon) const
{
    return codon.size() >= 3 && m_starts.find(codon.substr(0, 3)) != std::string_view::npos;
}

} // namespace warpbench::genome
