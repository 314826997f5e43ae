#include "core/genome/sequence/parser.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>

namespace warpbench::genome {
namespace {

using namespace std::string_view_literals;

struct OtherFormat {
    std::string_view signature;
    const char* name;
    const char* advice;
};

constexpr const char* unpack = "Extract it first, or pipe its contents in.";
constexpr const char* convertGraph = "Convert it with 'gfatools gfa2fa'.";
constexpr const char* convertReads = "Convert it with 'samtools fasta'.";

/// What people mistake for a sequence file.
constexpr std::array otherFormats{
    OtherFormat{"PK\x03\x04"sv, "a zip archive or an office document", unpack},
    OtherFormat{"\x1f\x8b"sv, "a file that was compressed twice", unpack},
    OtherFormat{"CRAM"sv, "a CRAM file", convertReads},
    OtherFormat{"@HD\t"sv, "a SAM file", convertReads},
    OtherFormat{"@SQ\t"sv, "a SAM file", convertReads},
    OtherFormat{"H\tVN:Z:"sv, "an assembly graph (GFA)", convertGraph},
    OtherFormat{"S\t"sv, "an assembly graph (GFA)", convertGraph},
    OtherFormat{"MMI\2"sv, "an index of minimap2's", "Give the FASTA file that it was made from."},
    OtherFormat{R"({\rtf)"sv, "a rich-text document", "Save it as plain text."},
    OtherFormat{"<"sv, "a web page", "The download may have failed. Fetch the file again."},
};

} // namespace

std::unique_ptr<Parser> parserFor(std::string_view text, const QString& fileName)
{
    const auto refuse = [&](const QString& cause, const QString& advice) {
        return Error(ErrorCode::BadInput, QString("%1 is not a sequence file: %2.").arg(fileName, cause),
                     advice);
    };
    for (const OtherFormat& format : otherFormats) {
        if (text.starts_with(format.signature))
            throw refuse(QString("it looks like ") + format.name, format.advice);
    }
    constexpr std::size_t tarMarkOffset = 257;
    if (text.size() > tarMarkOffset && text.substr(tarMarkOffset).starts_with("ustar"))
        throw refuse("it looks like a tar archive", unpack);
    if (text.starts_with('>'))
        return makeFastaParser();
    if (text.starts_with('@'))
        return makeFastqParser();
    constexpr std::size_t longestBanner = 2000; // NCBI's release files begin with one.
    if (text.starts_with("LOCUS ") || text.starts_with("ID   ") ||
        text.substr(0, longestBanner).find("\nLOCUS  ") != std::string_view::npos)
        return makeFlatFileParser();
    if (text.starts_with("##gff") || text.find("\n##FASTA") != std::string_view::npos ||
        std::ranges::count(text.substr(0, text.find('\n')), '\t') == 8)
        return makeGffParser();
    throw refuse("its first line does not begin with '>' or '@'",
                 "FASTA starts with a header line, such as >chr1. FASTQ, GenBank, EMBL, GFF3, 2bit and BAM "
                 "are read too.");
}

} // namespace warpbench::genome
