#pragma once

#include "core/genome/sequence/alphabet.h"

#include <algorithm>
#include <random>
#include <string>

namespace warpbench::genome {

/// Uses only the engine's raw output, which the standard fixes, so its genomes are the same everywhere.
class GenomeMaker {
public:
    std::string randomDna(std::size_t length)
    {
        std::string dna(length, 'a');
        std::ranges::generate(dna, [this] { return "acgt"[below(4)]; });
        return dna;
    }

    /// Random DNA with diverged copies of one mobile element.
    std::string chromosome(std::size_t length, const std::string& element)
    {
        std::string dna;
        while (dna.size() < length)
            dna += randomDna(50'000 + below(200'000)) + mutated(element, 40);
        return dna.substr(0, length);
    }

    /// Changes about one base in `spacing`.
    std::string mutated(std::string dna, std::size_t spacing)
    {
        for (char& base : dna) {
            if (below(spacing) == 0)
                base = complement(base);
        }
        return dna;
    }

private:
    std::size_t below(std::size_t limit) { return m_engine() % limit; }

    std::mt19937 m_engine{2007};
};

} // namespace warpbench::genome
