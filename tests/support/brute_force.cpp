#include "tests/support/match_case.h"

#include <algorithm>

namespace warpbench::test {
namespace {

using genome::MatchMode;

struct Found {
    std::size_t record;
    std::size_t referenceStart;
    std::size_t queryStart;
    std::string text;
};

std::string lowered(const std::string& letters)
{
    return QByteArray::fromStdString(letters).toLower().toStdString();
}

/// Overlapping copies count. Counting stops at two.
int occurrences(const std::string& text, const std::string& within)
{
    const std::size_t first = within.find(text);
    if (first == std::string::npos)
        return 0;
    return within.find(text, first + 1) == std::string::npos ? 1 : 2;
}

std::vector<Found> maximalMatches(const std::vector<Record>& reference, const std::string& query,
                                  const genome::MatchOptions& options)
{
    std::vector<Found> matches;
    for (std::size_t q = 0; q < query.size(); ++q) {
        for (std::size_t record = 0; record < reference.size(); ++record) {
            const std::string& letters = reference[record].letters;
            const auto equal = [&](std::size_t i, std::size_t j) {
                return i < letters.size() && j < query.size() && letters[i] == query[j] &&
                       (!options.onlyAcgt ||
                        std::string_view("acgt").find(query[j]) != std::string_view::npos);
            };
            for (std::size_t r = 0; r < letters.size(); ++r) {
                if (r > 0 && q > 0 && equal(r - 1, q - 1))
                    continue;
                std::size_t length = 0;
                while (equal(r + length, q + length))
                    ++length;
                if (length >= options.minLength)
                    matches.push_back({record, r, q, query.substr(q, length)});
            }
        }
    }
    return matches;
}

std::vector<Found> wantedMatches(const std::vector<Record>& reference, const std::string& query,
                                 const genome::MatchOptions& options)
{
    std::string wholeReference;
    for (const Record& record : reference)
        wholeReference += record.letters + '\n';
    std::vector<Found> matches = maximalMatches(reference, query, options);
    if (options.mode != MatchMode::All)
        std::erase_if(matches,
                      [&](const Found& match) { return occurrences(match.text, wholeReference) > 1; });
    if (options.mode == MatchMode::UniqueInBoth) {
        std::erase_if(matches, [&](const Found& match) { return occurrences(match.text, query) > 1; });
        std::ranges::sort(matches, {},
                          [](const Found& match) { return std::pair(match.record, match.referenceStart); });
    }
    return matches;
}

QString strandOutput(const MatchCase& matchCase, const std::vector<Record>& reference, const Record& query,
                     bool isReverse)
{
    const genome::FormatOptions& format = matchCase.settings.format;
    const std::size_t size = query.letters.size();
    QString out = QString("> %1%2%3\n")
                      .arg(query.name.c_str(), isReverse ? " Reverse" : "",
                           format.queryLengths ? QString("  Len = %1").arg(size) : "");
    const auto nameWidth =
        std::ranges::max(reference, {}, [](const Record& record) { return record.name.size(); }).name.size();
    const std::string strand = isReverse ? reverseComplement(query.letters) : lowered(query.letters);
    for (const Found& match : wantedMatches(reference, strand, matchCase.settings.match)) {
        if (format.alwaysNames || reference.size() > 1)
            out += QString::asprintf("  %-*s  ", static_cast<int>(nameWidth),
                                     reference[match.record].name.c_str());
        out += QString::asprintf("%8zu  %8zu  %8zu\n", match.referenceStart + 1,
                                 isReverse && format.forwardPositions ? size - match.queryStart
                                                                      : match.queryStart + 1,
                                 match.text.size());
        if (format.matchedText)
            out += QString::fromStdString(match.text) + '\n';
    }
    return out;
}

} // namespace

QByteArray bruteForceOutput(const MatchCase& matchCase)
{
    std::vector<Record> reference = matchCase.reference;
    for (Record& record : reference)
        record.letters = lowered(record.letters);
    QString out;
    for (const Record& query : matchCase.query) {
        if (matchCase.settings.match.strands != genome::Strands::Reverse)
            out += strandOutput(matchCase, reference, query, false);
        if (matchCase.settings.match.strands != genome::Strands::Forward)
            out += strandOutput(matchCase, reference, query, true);
    }
    return out.toUtf8();
}

} // namespace warpbench::test
