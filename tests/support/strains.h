#pragma once

#include <QByteArrayList>
#include <QRandomGenerator>

namespace warpbench::test {

inline QByteArray randomBases(QRandomGenerator& random, qsizetype count)
{
    QByteArray bases(count, 0);
    std::ranges::generate(bases, [&] { return "ACGT"[random.bounded(4)]; });
    return bases;
}

/// A copy with planted differences, and what is true of it.
struct Strain {
    QByteArray bases;
    int snps = 0;
    int gapBases = 0;
    double identity = 100;

    /// One difference in ten is a gap's base, if it has gaps.
    Strain(QRandomGenerator& random, const QByteArray& parent, double divergence, bool hasGaps = true)
    {
        int matches = 0;
        for (const char base : parent) {
            const int kind = random.generateDouble() < divergence ? random.bounded(hasGaps ? 20 : 18) : -1;
            if (kind >= 0 && kind < 18)
                bases += "ACGT"[(QByteArray("ACGT").indexOf(base) + 1 + kind % 3) % 4];
            else if (kind != 18)
                bases += (kind == 19 ? randomBases(random, 1) : "") + base;
            matches += kind < 0 || kind == 19 ? 1 : 0;
            gapBases += kind >= 18 ? 1 : 0;
            snps += kind >= 0 && kind < 18 ? 1 : 0;
        }
        identity = 100.0 * matches / (matches + snps + gapBases);
    }
};

inline QByteArray asFasta(const QByteArrayList& records)
{
    QByteArray text;
    for (const QByteArray& bases : records)
        text += ">c" + QByteArray::number(text.size()) + '\n' + bases + '\n';
    return text;
}

} // namespace warpbench::test
