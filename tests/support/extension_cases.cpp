#include "tests/support/extension_cases.h"

#include <QTest>

namespace warpbench::test {
namespace {

std::vector<uint64_t> packed(const std::string& letters)
{
    std::vector<uint64_t> words(letters.size() / 16 + 1);
    for (std::size_t index = 0; index < letters.size(); ++index)
        words[index / 16] |= uint64_t{std::string_view("ACGT").find(letters[index])}
                             << (60 - 4 * (index % 16));
    return words;
}

/// Returns the origin.
std::size_t append(std::string& text, const std::string& outwards, bool isBackward)
{
    text += isBackward ? std::string(outwards.rbegin(), outwards.rend()) : outwards;
    return text.size() - (isBackward ? 0 : outwards.size());
}

} // namespace

ExtensionCases::ExtensionCases(unsigned seed, std::size_t count, std::size_t maxLength)
{
    CaseMaker maker(seed);
    std::string reference;
    std::string query;
    while (m_pairs.size() < count) {
        const std::string alphabet = maker.below(4) == 0 ? "AC" : "ACGT";
        const std::string letters =
            maker.randomLetters(m_pairs.empty() ? maxLength : maker.below(maxLength + 1), alphabet);
        const std::size_t related = maker.below(3) == 0 ? maker.below(letters.size() + 1) : letters.size();
        const std::string other = maker.edited(letters.substr(0, related), 2 + maker.below(40)) +
                                  maker.randomLetters(maker.below(letters.size() - related + 2), alphabet);
        const Pair& pair = m_pairs.emplace_back(Pair{letters, other.substr(0, maxLength)});
        const bool isBackward = maker.below(2) == 0;
        m_extensions.push_back({append(reference, pair.reference, isBackward),
                                static_cast<uint32_t>(append(query, pair.query, isBackward)),
                                static_cast<std::uint16_t>(pair.reference.size()),
                                static_cast<std::uint16_t>(pair.query.size()), isBackward,
                                maker.below(2) == 0});
    }
    m_reference = packed(reference);
    m_query = packed(query);
}

genome::ExtensionJob ExtensionCases::job(uint32_t breakLength) const
{
    return {{m_reference.data(), m_reference.size(), 0},
            {m_query.data(), m_query.size(), 0},
            m_extensions,
            breakLength};
}

void checkAgainstCpu(const ExtenderUnderTest& extend, std::size_t count, std::size_t maxLength)
{
    for (const uint32_t breakLength : {1U, 30U, 200U, 100'000U}) {
        const ExtensionCases cases(breakLength, count, maxLength);
        genome::ExtensionJob job = cases.job(breakLength);
        job.scores =
            breakLength == 200 || breakLength == 1 ? genome::Scores() : genome::Scores{5, -4, -8, -2};
        const genome::ExtensionResults expected = genome::extendOnCpu(job, {});
        const genome::ExtensionResults actual = extend(job);
        QCOMPARE(actual.answers.size(), count);
        for (std::size_t index = 0; index < count; ++index) {
            QCOMPARE(actual.answers[index].reachedTarget, expected.answers[index].reachedTarget);
            QVERIFY2(
                std::ranges::equal(actual.editsOf(actual.answers[index]),
                                   expected.editsOf(expected.answers[index])),
                qPrintable(QString("Extension %1, with a break length of %2").arg(index).arg(breakLength)));
        }
    }
}

} // namespace warpbench::test
