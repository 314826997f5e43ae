// Writes a relative of a real genome, cut into contigs of which every other is reverse-complemented.
// One small change in ten is an indel of up to 30 bases. About every 200 kb there is also an insertion, a
// deletion or an inversion of 50 to 20,000 bases.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <string>

namespace {

std::string reverseComplement(std::string bases)
{
    std::ranges::reverse(bases);
    for (char& base : bases)
        base = "TGCAN"[std::min<std::size_t>(std::string_view("ACGT").find(base), 4)];
    return bases;
}

class Mutator {
public:
    Mutator(double divergence, std::uint64_t seed) : m_rate(divergence + largeRate), m_engine(seed) {}

    /// `truth` gets a row of VCF for each change.
    std::string mutated(const std::string& name, const std::string& bases, std::ostream& truth)
    {
        std::string out;
        std::size_t done = 0;
        for (std::size_t at = gap(); at < bases.size(); at += gap()) {
            const auto [kind, length] = nextChange();
            const std::string before = bases.substr(at, kind >= Deletion ? 1 + length : 1);
            if (at + before.size() < bases.size() && before.find_first_not_of("ACGT") == std::string::npos) {
                const std::string after = changed(before, kind, length);
                truth << name << '\t' << at + 1 << "\t.\t";
                if (kind == Inversion)
                    truth << before[0] << "\t<INV>\t.\t.\tEND=" << at + 1 + length << '\n';
                else
                    truth << before << '\t' << after << "\t.\t.\t.\n";
                out.append(bases, done, at - done).append(after);
                done = at + before.size();
            }
            at += before.size();
        }
        return out.append(bases, done);
    }

private:
    enum Kind : std::uint8_t { Substitution, Insertion, Deletion, Inversion };

    static constexpr double largeRate = 1 / 200'000.0;

    double uniform() { return static_cast<double>(m_engine() >> 11) * 0x1p-53; }
    std::size_t gap() { return static_cast<std::size_t>(-std::log(1 - uniform()) / m_rate); }
    std::size_t logUniform(double low, double high)
    {
        return static_cast<std::size_t>(low * std::pow(high / low, uniform()));
    }

    std::pair<Kind, std::size_t> nextChange()
    {
        if (uniform() < largeRate / m_rate)
            return {static_cast<Kind>(1 + m_engine() % 3), logUniform(50, 20'000)};
        return {m_engine() % 10 != 0 ? Substitution : static_cast<Kind>(1 + m_engine() % 2),
                m_engine() % 4 != 0 ? 1 + m_engine() % 3 : logUniform(1, 31)};
    }

    std::string changed(const std::string& before, Kind kind, std::size_t length)
    {
        std::string after = before.substr(0, 1);
        while (kind == Substitution && after == before)
            after = "ACGT"[m_engine() & 3];
        while (kind == Insertion && after.size() <= length)
            after += "ACGT"[m_engine() & 3];
        return kind == Inversion ? after + reverseComplement(before.substr(1)) : after;
    }

    double m_rate;
    std::mt19937_64 m_engine;
};

} // namespace

int main(int argc, char** argv)
try {
    if (argc != 4 && argc != 5) {
        std::cerr << "Usage: mutate DIVERGENCE SEED CONTIG_BASES [TRUTH.vcf] < GENOME.fa > RELATIVE.fa\n";
        return 2;
    }
    std::ios::sync_with_stdio(false);
    Mutator mutator(std::stod(argv[1]), std::stoull(argv[2]));
    const std::size_t step = std::stoull(argv[3]);
    std::size_t contigs = 0;
    std::ostringstream changes;
    std::ofstream truth(argc == 5 ? argv[4] : "");
    truth << "##fileformat=VCFv4.2\n##INFO=<ID=END,Number=1,Type=Integer,Description=\"Last base\">\n";
    for (std::string record; std::getline(std::cin, record, '>');) {
        const std::string name = record.substr(0, record.find_first_of(" \t\n"));
        record.erase(0, record.find('\n'));
        std::erase(record, '\n');
        std::ranges::transform(record, record.begin(),
                               [](char base) { return static_cast<char>(std::toupper(base)); });
        const std::string bases = mutator.mutated(name, record, changes);
        truth << (name.empty() ? "" : "##contig=<ID=" + name + ">\n");
        for (std::size_t begin = 0; begin < bases.size(); begin += step, ++contigs) {
            const std::string contig =
                contigs % 2 == 0 ? bases.substr(begin, step) : reverseComplement(bases.substr(begin, step));
            std::cout << ">seed" << argv[2] << "_contig" << contigs << '\n';
            for (std::size_t line = 0; line < contig.size(); line += 80)
                std::cout << std::string_view(contig).substr(line, 80) << '\n';
        }
    }
    truth << "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n" << changes.view();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
