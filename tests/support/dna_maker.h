#pragma once

#include <QByteArray>
#include <QList>

#include <algorithm>
#include <random>

namespace warpbench::test {

inline QByteArray reverseComplementOf(QByteArray bases)
{
    std::ranges::reverse(bases);
    for (char& base : bases)
        base = "TGCAN"[std::min<std::size_t>(std::string_view("ACGT").find(base), 4)];
    return bases;
}

/// Seeded genomes and their relatives, in upper case.
class DnaMaker {
public:
    explicit DnaMaker(unsigned seed) : m_engine(seed) {}

    qsizetype below(qsizetype limit)
    {
        return static_cast<qsizetype>(m_engine() % static_cast<std::size_t>(limit));
    }

    QByteArray bases(qsizetype length, QByteArrayView letters = "ACGT")
    {
        QByteArray dna(length, 'A');
        std::ranges::generate(dna, [&] { return letters[below(letters.size())]; });
        return dna;
    }

    /// Both rates are per thousand bases.
    QByteArray changed(const QByteArray& dna, int substitutions, int indels)
    {
        QByteArray out;
        for (qsizetype position = 0; position < dna.size(); ++position) {
            const qsizetype draw = below(1000);
            char base = dna[position];
            while (draw < substitutions && base == dna[position])
                base = "ACGT"[below(4)];
            out += base;
            if (draw >= 1000 - indels && below(2) == 0)
                out += bases(1 + below(3));
            else if (draw >= 1000 - indels)
                position += 1 + below(3);
        }
        return out;
    }

    /// With all that is hard in a real one: scattered and tandem repeats, microsatellites, runs and gaps.
    QByteArray genome(qsizetype length)
    {
        const QByteArray element = bases(700);
        QByteArray dna;
        while (dna.size() < length) {
            dna += bases(below(4000));
            const qsizetype sort = below(8);
            if (sort < 3)
                dna += changed(sort == 0 ? reverseComplementOf(element) : element,
                               static_cast<int>(below(60)), 2);
            else if (sort < 5)
                dna += changed(bases(1 + below(200)).repeated(2 + below(20)), static_cast<int>(below(20)), 0);
            else
                dna += sort < 7 ? bases(1 + below(4)).repeated(below(40)) : QByteArray(below(300), 'N');
        }
        return dna;
    }

    /// Stretches of it are lost, doubled, turned round or replaced.
    QByteArray rearranged(QByteArray dna, int count)
    {
        for (; count > 0; --count) {
            const qsizetype at = below(dna.size());
            const QByteArray part = dna.mid(at, 1 + below(qsizetype{16} << below(9)));
            const QList<QByteArray> others{
                {}, part + part, reverseComplementOf(part), bases(below(500)), bases(below(3000)) + part};
            dna.replace(at, part.size(), others[below(others.size())]);
        }
        return dna;
    }

private:
    std::mt19937 m_engine;
};

} // namespace warpbench::test
