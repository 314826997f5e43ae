#pragma once

#include "core/genome/sequence/sequence_set.h"

#include <memory>
#include <optional>
#include <span>

namespace warpbench::genome {

/// Inputs are read and parsed in blocks of this size, which is also the longest header line.
constexpr unsigned blockBytes = 1U << 19;

/// A block of an input. Parsing rewrites it in place, and leaves only letters and record separators.
struct Fragment {
    struct Problem {
        std::size_t line = 0; ///< Counted from 0, within the fragment.
        QString cause;
        std::size_t linesBack = 0; ///< From there to its cause, which may be in an earlier fragment.
    };

    BulkVector<char> text;
    bool readsUAsT = false;
    bool skipsDashes = false;

    // The rest is what parsing finds.
    bool hasDashes = false;
    NameList names = {};                    ///< Of the records that begin here.
    std::vector<std::uint32_t> starts = {}; ///< Where in `text` their letters begin.
    std::size_t lineCount = 0;
    std::optional<Problem> problem = {};
};

/// Turns the blocks of one file into records.
class Parser {
public:
    Parser() = default;
    virtual ~Parser() = default;
    Q_DISABLE_COPY_MOVE(Parser)

    /// Parses the file's next blocks. Each ends at a line end, or inside a line of letters or qualities.
    virtual void parse(std::span<Fragment> fragments) = 0;

    /// How much of `text`, which has no line end, may be parsed without the rest of the line. It is
    /// called while earlier blocks are being parsed.
    virtual std::size_t parsablePart(std::string_view text) const = 0;

    /// What is missing if the file ends here. Empty if nothing is.
    virtual QString missingAtEnd() const = 0;

    /// Where to append the qualities of all records. Returns whether the format has any. Null drops them.
    virtual bool sendQualitiesTo(BulkVector<char>* /*qualities*/) { return false; }

    virtual bool mayHaveGenes() const { return false; }
};

std::unique_ptr<Parser> makeFastaParser();
std::unique_ptr<Parser> makeFastqParser();
std::unique_ptr<Parser> makeFlatFileParser();
std::unique_ptr<Parser> makeGffParser();

/// The parser for a file that begins with `text`, which is not blank. Throws if it is no sequence file.
std::unique_ptr<Parser> parserFor(std::string_view text, const QString& fileName);

} // namespace warpbench::genome
