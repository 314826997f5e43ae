#include "core/genome/sequence/fragment_writer.h"

namespace warpbench::genome {
namespace {

/// Qualities may begin with '@' and wrap over lines, so only counting them tells where a record ends.
class FastqParser : public Parser {
public:
    void parse(std::span<Fragment> fragments) override
    {
        for (Fragment& fragment : fragments) {
            fragment.skipsDashes = false; // Each has a quality.
            FragmentWriter writer(fragment);
            writer.forEachLine([&](std::string_view line, bool isWhole) {
                take(line, isWhole, writer);
                m_atLineStart = isWhole;
            });
        }
    }

    std::size_t parsablePart(std::string_view text) const override { return text.size(); }

    QString missingAtEnd() const override
    {
        return m_expected == Part::Header ? QString() : "the file ends in the middle of a FASTQ record";
    }

    bool sendQualitiesTo(BulkVector<char>* qualities) override
    {
        m_qualities = qualities;
        return true;
    }

private:
    enum class Part : std::uint8_t { Header, Letters, Qualities };

    void take(std::string_view line, bool isWhole, FragmentWriter& writer)
    {
        if (m_expected == Part::Header)
            takeHeader(line, isWhole, writer);
        else if (m_expected == Part::Qualities)
            takeQualities(line, writer);
        else if (m_atLineStart && line.starts_with('+'))
            m_expected = m_qualitiesDue > 0 ? Part::Qualities : Part::Header;
        else
            takeLetters(line, writer);
    }

    void takeHeader(std::string_view line, bool isWhole, FragmentWriter& writer)
    {
        while (const std::size_t size = FragmentWriter::blankSize(line))
            line.remove_prefix(size);
        if (line.starts_with('@')) {
            writer.beginRecord(line.substr(1), isWhole);
            m_expected = Part::Letters;
            m_letterLines = m_qualityLines = 0;
        } else if (!line.empty()) {
            writer.refuse("a FASTQ record must begin with '@'");
        }
    }

    void takeLetters(std::string_view line, FragmentWriter& writer)
    {
        m_letterLines += m_atLineStart ? 1 : 0;
        const std::size_t before = writer.written();
        if (line.starts_with('@') || !writer.appendLetters(line).empty())
            writer.refuse("the FASTQ record before this line has no '+' line");
        m_qualitiesDue += static_cast<std::int64_t>(writer.written() - before);
    }

    void takeQualities(std::string_view line, FragmentWriter& writer)
    {
        const auto blanks = std::ranges::count_if(line, FragmentWriter::isBlank);
        m_qualitiesDue -= std::ssize(line) - blanks;
        if (m_qualities && blanks == 0)
            m_qualities->insert(m_qualities->end(), line.begin(), line.end());
        else if (m_qualities)
            std::ranges::remove_copy_if(line, std::back_inserter(*m_qualities), FragmentWriter::isBlank);
        m_qualityLines += m_atLineStart ? 1 : 0;
        // Where the letters have one line, the qualities should too, and later lines were the next record's.
        if (m_qualitiesDue < 0)
            writer.refuse("a FASTQ record's sequence and quality string differ in length",
                          m_letterLines == 1 && m_qualityLines > 1 ? m_qualityLines - 1 : 0);
        if (m_qualitiesDue <= 0)
            m_expected = Part::Header;
    }

    BulkVector<char>* m_qualities = nullptr;
    Part m_expected = Part::Header;
    std::int64_t m_qualitiesDue = 0;
    std::size_t m_letterLines = 0; ///< Of this record, as is the next.
    std::size_t m_qualityLines = 0;
    bool m_atLineStart = true;
};

} // namespace

std::unique_ptr<Parser> makeFastqParser()
{
    return std::make_unique<FastqParser>();
}

} // namespace warpbench::genome
