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

constexpr const char* unpack = "Unpack it first, or pipe it in. Only gzip is read directly.";
constexpr const char* convert = "Convert it to FASTA first.";
constexpr const char* convertReads = "Convert it with 'samtools fasta'.";

/// What people mistake for a sequence file.
constexpr std::array otherFormats{
    OtherFormat{"BZh"sv, "a bzip2 file", unpack},
    OtherFormat{"\xfd\x37zXZ"sv, "an xz file", unpack},
    OtherFormat{"\x28\xb5\x2f\xfd"sv, "a zstd file", unpack},
    OtherFormat{"PK\x03\x04"sv, "a zip archive or an office document", unpack},
    OtherFormat{"\x1f\x8b"sv, "a file that was gzipped twice", unpack},
    OtherFormat{"BAM\x01"sv, "a BAM file", convertReads},
    OtherFormat{"CRAM"sv, "a CRAM file", convertReads},
    OtherFormat{"@HD\t"sv, "a SAM file", convertReads},
    OtherFormat{"@SQ\t"sv, "a SAM file", convertReads},
    OtherFormat{"LOCUS "sv, "a GenBank file", convert},
    OtherFormat{"ID   "sv, "an EMBL file", convert},
    OtherFormat{R"({\rtf)"sv, "a rich-text document", "Save it as plain text."},
    OtherFormat{"<"sv, "a web page", "The download may have failed. Fetch the file again."},
};

} // namespace

std::unique_ptr<Parser> parserFor(std::string_view text, const QString& fileName)
{
    const auto refuse = [&](const QString& cause, const QString& advice) {
        return Error(ErrorCode::BadInput, QString("%1 is not FASTA or FASTQ: %2.").arg(fileName, cause),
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
    throw refuse("its first line does not begin with '>' or '@'",
                 "A sequence file starts with a header line, such as >chr1.");
}

} // namespace warpbench::genome
