// Writes a seeded, repeat-rich reference, a diverged assembly of it, and short reads.
// The published checksums depend on the order of the random draws, and on libstdc++'s distributions.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace {

class Simulator {
public:
    explicit Simulator(std::uint64_t seed) : m_engine(seed) {}

    std::size_t below(std::size_t limit) { return m_engine() % limit; }

    /// One edit every `spacing` bases on average. One edit in ten is an indel.
    std::string mutated(std::string_view dna, std::size_t spacing)
    {
        std::geometric_distribution<std::size_t> gap(1.0 / static_cast<double>(spacing));
        std::string out;
        for (std::size_t position = 0; position < dna.size();) {
            const std::size_t run = std::min(gap(m_engine), dna.size() - position);
            out += dna.substr(position, run);
            position += run;
            if (position < dna.size())
                position += edit(dna[position], out);
        }
        return out;
    }

    /// Random DNA with short and long interspersed repeats, satellites, segmental duplications and gaps.
    std::string reference(std::size_t size)
    {
        const std::string shortRepeat = randomDna(300);
        const std::string longRepeat = randomDna(6000);
        const std::string satellite = randomDna(171);
        std::string dna;
        while (dna.size() < size) {
            const std::size_t kind = below(100'000);
            if (kind < 30'000) {
                dna += mutated(shortRepeat, 8 + below(8));
            } else if (kind < 40'000) {
                const std::size_t spacing = 6 + below(25);
                dna += mutated(longRepeat.substr(below(5000)), spacing);
            } else if (kind < 40'015) {
                for (int copy = 0; copy < 1000; ++copy)
                    dna += mutated(satellite, 50);
            } else if (kind < 40'060 && dna.size() > 1'000'000) {
                dna += mutated(dna.substr(below(dna.size() - 50'000), 50'000), 200);
            } else if (kind < 40'065) {
                dna += std::string(50'000, 'N');
            } else {
                dna += randomDna(1 + below(1800));
            }
        }
        dna.resize(size);
        return dna;
    }

private:
    char base() { return "ACGT"[m_engine() & 3]; }

    std::string randomDna(std::size_t size)
    {
        std::string dna(size, 'A');
        std::ranges::generate(dna, [this] { return base(); });
        return dna;
    }

    /// Returns how many of the original's bases the edit uses up.
    std::size_t edit(char original, std::string& out)
    {
        const std::size_t kind = below(20);
        if (original == 'N') {
            out += original;
            return 1;
        }
        if (kind == 0)
            return 1 + below(3);
        if (kind == 1) {
            out += randomDna(1 + below(3));
            return 0;
        }
        char changed = base();
        while (changed == original)
            changed = base();
        out += changed;
        return 1;
    }

    std::mt19937_64 m_engine;
};

std::string reverseComplement(std::string dna)
{
    std::ranges::reverse(dna);
    for (char& base : dna)
        base = "TGCAN"[std::string_view("ACGTN").find(base)];
    return dna;
}

void writeRecord(std::ostream& out, const std::string& name, std::string_view dna, std::size_t width)
{
    out << '>' << name << '\n';
    for (std::size_t begin = 0; begin < dna.size(); begin += width)
        out << dna.substr(begin, width) << '\n';
}

void simulate(const std::string& folder, std::size_t bases, std::size_t readCount, std::uint64_t seed)
{
    constexpr std::size_t contigCount = 64;
    constexpr std::size_t readLength = 150;
    const auto create = [&](const char* name) {
        std::ofstream file(folder + name, std::ios::binary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        return file;
    };
    Simulator simulator(seed);
    const std::string reference = simulator.reference(bases);
    std::ofstream file = create("/reference.fa");
    writeRecord(file, "chr", reference, 80);

    file = create("/assembly.fa");
    for (std::size_t contig = 0, size = bases / contigCount; contig < contigCount; ++contig) {
        const std::string dna = simulator.mutated(reference.substr(contig * size, size), 100);
        writeRecord(file, "contig" + std::to_string(contig), contig % 4 == 0 ? reverseComplement(dna) : dna,
                    80);
    }

    file = create("/reads.fa");
    for (std::size_t read = 0; read < readCount; ++read) {
        const std::string dna =
            simulator.mutated(reference.substr(simulator.below(bases - readLength), readLength), 100);
        writeRecord(file, 'r' + std::to_string(read), read % 2 == 0 ? reverseComplement(dna) : dna, 1000);
    }
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        simulate(words.at(0), std::stoull(words.at(1)), std::stoull(words.at(2)),
                 words.size() > 3 ? std::stoull(words[3]) : 1);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\nUsage: simulate FOLDER REFERENCE_BASES READS [SEED]\n";
        return 2;
    }
}
