#include "core/align/settings.h"
#include "core/base/output_file.h"
#include "core/genome/sequence/genome_maker.h"

#include <QDir>
#include <QStandardPaths>

#include <algorithm>
#include <numeric>

namespace warpbench::align {

using namespace genome;

namespace {

constexpr std::size_t kb = 1000;

std::string inverted(std::string dna)
{
    std::ranges::reverse(dna);
    std::ranges::transform(dna, dna.begin(), complement);
    return dna;
}

void writeFasta(const QString& path, const std::vector<std::pair<std::string, std::string>>& records)
{
    constexpr std::size_t lineLength = 80;
    QByteArray text;
    for (const auto& [name, dna] : records) {
        text += '>' + QByteArray::fromStdString(name) + '\n';
        for (std::size_t begin = 0; begin < dna.size(); begin += lineLength)
            text += QByteArray::fromStdString(dna.substr(begin, lineLength)).toUpper() + '\n';
    }
    writeFile(path, text);
}

} // namespace

Settings writeExample()
{
    GenomeMaker maker;
    const std::string element = maker.randomDna(1500);
    const std::string first = maker.chromosome(1200 * kb, element);
    const std::string second = maker.chromosome(800 * kb, element);
    const auto part = [&](const std::string& dna, std::size_t beginKb, std::size_t endKb) {
        return maker.mutated(dna.substr(beginKb * kb, (endKb - beginKb) * kb), 150);
    };
    const auto join = [](std::initializer_list<std::string> parts) {
        return std::accumulate(parts.begin(), parts.end(), std::string());
    };

    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                      "/warpbench/example");
    folder.mkpath(".");
    Settings settings;
    settings.referencePath = folder.filePath("example-reference.fa");
    settings.queryPaths = {folder.filePath("example-assembly.fa")};
    settings.match.strands = Strands::Both;
    writeFasta(settings.referencePath, {{"chr1", first}, {"chr2", second}});
    writeFasta(settings.queryPaths.front(),
               {{"contig1", join({part(first, 0, 220), inverted(part(first, 220, 480)), part(first, 480, 640),
                                  part(second, 560, 680), part(first, 640, 760)})},
                {"contig2", join({part(first, 900, 1200), part(first, 760, 900)})},
                {"contig3",
                 join({part(second, 0, 180), maker.randomDna(60 * kb), part(second, 180, 340),
                       inverted(part(second, 340, 470)), part(second, 470, 560), part(second, 680, 800)})}});
    return settings;
}

} // namespace warpbench::align
