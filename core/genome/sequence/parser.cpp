#include "core/genome/sequence/parser.h"

#include "core/base/error.h"

#include <array>

namespace warpbench::genome {
namespace {

using namespace std::string_view_literals;

struct OtherFormat {
    std::string_view signature;
    const char* name;
    const char* advice;
};

constexpr const char* unpack = "Unpack it first, or pipe it in.";
constexpr const char* convertReads = "Convert it with 'samtools fasta'.";

/// What people mistake for a sequence file.
constexpr std::array otherFormats{
    OtherFormat{"PK\x03\x04"sv, "a zip archive or an office document", unpack},
    OtherFormat{"\x1f\x8b"sv, "a file that was packed twice", unpack},
    OtherFormat{"CRAM"sv, "a CRAM file", convertReads},
    OtherFormat{"@HD\t"sv, "a SAM file", convertReads},
    OtherFormat{"@SQ\t"sv, "a SAM file", convertReads},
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
    if (text.starts_with('>'))
        return makeFastaParser();
    if (text.starts_with('@'))
        return makeFastqParser();
    if (text.starts_with("LOCUS ") || text.starts_with("ID   "))
        return makeFlatFileParser();
    if (text.starts_with("##gff"))
        return makeGffParser();
    throw refuse("its first line does not begin with '>' or '@'",
                 "FASTA starts with a header line, such as >chr1. FASTQ, GenBank, EMBL, GFF3, 2bit and BAM "
                 "are read too.");
}

} // namespace warpbench::genome
