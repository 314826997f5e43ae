#include "tests/support/match_case.h"

#include <algorithm>
#include <array>
#include <map>

namespace warpbench::test {

QByteArray toFasta(const std::vector<Record>& records)
{
    std::string text;
    for (const Record& record : records) {
        text += '>' + record.name + " a description\n";
        for (std::size_t begin = 0; begin < record.letters.size(); begin += 70)
            text += record.letters.substr(begin, 70) + '\n';
    }
    return QByteArray::fromStdString(text);
}

std::string reverseComplement(const std::string& letters)
{
    static const std::map<int, char> complements{{'a', 't'}, {'t', 'a'}, {'c', 'g'}, {'g', 'c'}, {'r', 'y'},
                                                 {'y', 'r'}, {'k', 'm'}, {'m', 'k'}, {'b', 'v'}, {'v', 'b'},
                                                 {'d', 'h'}, {'h', 'd'}, {'s', 's'}, {'w', 'w'}};
    std::string reversed(letters.rbegin(), letters.rend());
    for (char& letter : reversed) {
        const auto found = complements.find(std::tolower(letter));
        letter = found == complements.end() ? 'n' : found->second;
    }
    return reversed;
}

std::string CaseMaker::randomLetters(std::size_t length, const std::string& alphabet)
{
    std::string letters(length, ' ');
    std::ranges::generate(letters, [&] { return alphabet[below(alphabet.size())]; });
    return letters;
}

std::string CaseMaker::mutated(std::string letters, std::size_t spacing, const std::string& alphabet)
{
    for (std::size_t position = below(2 * spacing); position < letters.size();
         position += 1 + below(2 * spacing))
        letters[position] = alphabet[below(alphabet.size())];
    return letters;
}

std::string CaseMaker::edited(const std::string& letters, std::size_t spacing)
{
    std::string result;
    for (std::size_t position = 0; position < letters.size();) {
        const std::size_t kept = below(2 * spacing);
        const std::size_t length = 1 + below(below(10) == 0 ? 40 : 3);
        const std::size_t kind = below(4);
        result += letters.substr(position, kept) +
                  randomLetters(kind == 0 ? length : std::min<std::size_t>(kind - 1, 1));
        position += kept + (kind == 1 ? length : std::min<std::size_t>(kind, 1));
    }
    return result;
}

MatchCase CaseMaker::gappedCase(std::size_t scale)
{
    std::string genome = randomLetters(scale, "ACGTacgt");
    MatchCase result{records("r", scale, "ACGT", genome), std::vector<Record>(1 + below(4)), {}};
    result.reference.push_back({"core", genome.substr(0, scale)});
    for (std::size_t index = 0; Record & contig : result.query) {
        contig.name = "contig" + std::to_string(index++);
        for (std::size_t pieces = 1 + below(4); pieces > 0; --pieces) {
            const std::size_t from = below(below(2) == 0 ? scale : genome.size());
            const std::string part = edited(genome.substr(from, below(scale)), 8 + below(80));
            contig.letters +=
                (below(3) == 0 ? reverseComplement(part) : part) + randomLetters(below(4), "NR");
        }
    }
    result.query.front().letters += 'A';

    const auto number = [this](std::size_t least, std::size_t most) {
        return static_cast<std::uint32_t>(least + below(most - least));
    };
    result.settings.match = {static_cast<genome::MatchMode>(below(3)), number(10, 22), genome::Strands::Both,
                             true};
    result.settings.format.format = genome::OutputFormat::Paf;
    if (below(2) == 0)
        result.settings.gapped = {{{number(0, 90), number(0, 500), number(0, 40), 0.3},
                                   {},
                                   number(1, 600),
                                   number(0, 60),
                                   below(4) != 0,
                                   below(4) != 0},
                                  true,
                                  below(4) == 0};
    result.settings.gapped.isOn = true;
    return result;
}

std::string CaseMaker::piece(std::size_t scale, const std::string& alphabet, const std::string& earlier)
{
    const std::size_t length = 1 + below(scale);
    const std::size_t kind = earlier.empty() ? 0 : below(8);
    if (kind < 2)
        return randomLetters(length, alphabet);
    if (kind < 4) {
        const std::string unit = kind == 2 ? "N" : randomLetters(1 + below(7), alphabet);
        std::string tandem;
        while (tandem.size() < length)
            tandem += unit;
        return tandem;
    }
    const std::string copy = earlier.substr(below(earlier.size()), length);
    if (kind == 4)
        return reverseComplement(copy);
    return kind == 5 ? mutated(copy, 1 + below(scale), alphabet) : copy;
}

std::vector<Record> CaseMaker::records(const std::string& prefix, std::size_t scale,
                                       const std::string& alphabet, std::string& earlier)
{
    std::vector<Record> records(1 + below(4));
    for (std::size_t index = 0; index < records.size(); ++index) {
        records[index].name = prefix + std::string(below(4), '_') + std::to_string(index);
        for (std::size_t pieces = below(5) + (index == 0 ? 1 : 0); pieces > 0; --pieces) {
            const std::string next = piece(scale / 2 + 1, alphabet, earlier);
            records[index].letters += next;
            earlier += next;
        }
    }
    std::ranges::shuffle(records, m_engine);
    return records;
}

MatchCase CaseMaker::randomCase(std::size_t scale)
{
    static const std::array<std::string, 8> alphabets{"ACGT",
                                                      "ACGTacgt",
                                                      "AC",
                                                      "A",
                                                      "ACGTACGTACGTN",
                                                      "ACGTRYKMSWB",
                                                      "ACGTURYKMSWBDHVNX-*",
                                                      "ACDEFGHIKLMNPQRSTVWY"};
    const std::string& alphabet = alphabets[below(alphabets.size())];
    std::string earlier;
    MatchCase result;
    result.reference = records("r", scale, alphabet, earlier);
    result.query = records("q", scale, below(4) == 0 ? alphabet + "UXR7" : alphabet, earlier);

    const auto flip = [this] { return below(2) == 0; };
    genome::MatchOptions& match = result.settings.match;
    match.mode = static_cast<genome::MatchMode>(below(3));
    match.minLength = static_cast<std::uint32_t>(1 + scale / 100 + below(flip() ? 8 : scale / 4 + 1));
    match.strands = static_cast<genome::Strands>(below(3));
    match.onlyAcgt = below(3) == 0;
    result.settings.format = {genome::OutputFormat::Mummer,
                              flip() && match.strands != genome::Strands::Forward, flip(), flip(),
                              scale < 1000 && flip()};
    return result;
}

QByteArray withSortedRows(const QByteArray& output)
{
    QByteArrayList lines;
    for (const QByteArray& line : output.split('\n')) {
        const bool isMatchedText = !line.isEmpty() && !line.contains(' ');
        if (isMatchedText && !lines.isEmpty())
            lines.back() += '\n' + line;
        else
            lines << line;
    }
    const auto isRow = [](const QByteArray& line) { return !line.isEmpty() && !line.startsWith('>'); };
    for (auto end = lines.begin(); end != lines.end();) {
        const auto begin = std::find_if(end, lines.end(), isRow);
        end = std::find_if_not(begin, lines.end(), isRow);
        std::sort(begin, end);
    }
    return lines.join('\n');
}

} // namespace warpbench::test
