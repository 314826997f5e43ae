#include "core/genome/sequence/binary_sequences.h"

#include "core/base/error.h"
#include "core/genome/sequence/alphabet.h"
#include "core/genome/sequence/read_tags.h"

#include <QtEndian>

#include <algorithm>

namespace warpbench::genome {
namespace {

constexpr std::size_t chunkBytes = 1 << 16;

void append(BulkVector<char>& text, std::string_view more)
{
    text.insert(text.end(), more.begin(), more.end());
}

/// Reads a binary file in order. Memory follows the bytes that are there, and not the sizes that they claim.
class FieldReader {
public:
    FieldReader(TextSource& source, bool isBigEndian) : m_source(&source), m_isBigEndian(isBigEndian) {}

    uint64_t position() const { return m_position; }

    bool isAtEnd() { return m_taken == m_bytes.size() && !m_source->readBytes(m_bytes, chunkBytes); }

    /// They are good until the next call.
    std::string_view take(std::size_t count)
    {
        if (m_taken >= chunkBytes)
            m_bytes.erase(m_bytes.begin(),
                          m_bytes.begin() + static_cast<std::ptrdiff_t>(std::exchange(m_taken, 0)));
        while (m_bytes.size() - m_taken < count)
            require(m_source->readBytes(m_bytes, chunkBytes));
        m_position += count;
        return {m_bytes.data() + std::exchange(m_taken, m_taken + count), count};
    }

    void skip(uint64_t count)
    {
        while (count > 0)
            count -= take(std::min<uint64_t>(count, chunkBytes)).size();
    }

    template <typename Number = uint32_t>
    Number number()
    {
        const char* bytes = take(sizeof(Number)).data();
        return m_isBigEndian ? qFromBigEndian<Number>(bytes) : qFromLittleEndian<Number>(bytes);
    }

    std::string name(std::size_t size)
    {
        const std::string_view text = take(size);
        require(text.find('\n') == std::string_view::npos);
        return std::string(text.substr(0, text.find('\0')));
    }

    void require(bool isIntact) const
    {
        if (!isIntact)
            throw InputError(QString("Cannot read %1: it is cut off or damaged.").arg(m_source->name()),
                             "Download or copy the file again.");
    }

private:
    TextSource* m_source;
    bool m_isBigEndian;
    BulkVector<char> m_bytes;
    std::size_t m_taken = 0;
    uint64_t m_position = 0;
};

/// UCSC's format. Its soft masking is dropped, since case never matters here.
class TwoBitDecoder {
public:
    TwoBitDecoder(TextSource& source, bool isBigEndian) : m_file(source, isBigEndian)
    {
        m_file.skip(4);
        const uint32_t version = m_file.number();
        const uint32_t count = m_file.number();
        m_file.require(version <= 1);
        m_file.skip(4);
        while (m_records.size() < count) {
            std::string name = m_file.name(m_file.number<std::uint8_t>());
            m_records.emplace_back(version == 1 ? m_file.number<quint64>() : m_file.number(),
                                   std::move(name));
        }
        std::ranges::sort(m_records, std::greater());
    }

    bool operator()(BulkVector<char>& text)
    {
        if (m_done < m_length) {
            appendBases(text);
            return true;
        }
        if (m_records.empty()) {
            m_file.require(m_file.isAtEnd());
            return false;
        }
        append(text, '>' + m_records.back().second + '\n');
        m_file.require(m_records.back().first >= m_file.position());
        m_file.skip(m_records.back().first - m_file.position());
        m_records.pop_back();
        m_length = m_file.number();
        m_done = 0;
        m_gaps.clear();
        for (const uint32_t count = m_file.number(); m_gaps.size() < count;)
            m_gaps.emplace_back(m_file.number(), 0);
        for (auto& [begin, end] : m_gaps)
            end = begin + m_file.number();
        std::ranges::sort(m_gaps, std::greater());
        m_file.skip(8 * uint64_t{m_file.number()} + 4);
        return true;
    }

private:
    void appendBases(BulkVector<char>& text)
    {
        const uint64_t count = std::min<uint64_t>(m_length - m_done, 4 * chunkBytes);
        const std::string_view packed = m_file.take((count + 3) / 4);
        text.resize(text.size() + count + 1);
        char* bases = &text.back() - count;
        for (uint64_t index = 0; index < count; ++index)
            bases[index] = "TCAG"[packed[index / 4] >> (6 - 2 * (index % 4)) & 3];
        text.back() = '\n';
        for (; !m_gaps.empty() && m_gaps.back().first < m_done + count; m_gaps.pop_back()) {
            const auto [begin, end] = m_gaps.back();
            const auto within = [&](uint64_t position) {
                return bases + (std::clamp(position, m_done, m_done + count) - m_done);
            };
            std::fill(within(begin), within(end), 'N');
            if (end > m_done + count)
                break;
        }
        m_done += count;
    }

    FieldReader m_file;
    std::vector<std::pair<uint64_t, std::string>> m_records; ///< Their offsets and names, the next last.
    std::vector<std::pair<uint64_t, uint64_t>> m_gaps;       ///< The runs of N, likewise.
    uint64_t m_length = 0;
    uint64_t m_done = 0;
};

/// They describe an earlier alignment. These are the standard's, minimap2's, pbmm2's, dorado's, BWA's and
/// Bowtie's.
constexpr std::string_view alignmentTags =
    "AMi ASi BQZ CCZ CGB CPi H0i H1i H2i HIi IHi MCZ MDZ MQi NHi NMi OAZ OCZ OPi PGZ PQi SAZ SMi TSA UQi "
    "cgZ cmi csZ def dsZ dvf msi nni rli s1i s2i tpA tsA zdi mcf mgf mif rmi bhi "
    "X0i X1i XAZ XGi XMi XNi XOi XSi XSA XTA YSi YTZ";

/// Whether a line of SAM could hold it.
bool isPrintable(std::string_view tag)
{
    const std::size_t end = std::string_view("AZH").find(tag[2]) == std::string_view::npos ? 2 : tag.size();
    const std::string_view text = tag.substr(0, tag[2] == 'Z' || tag[2] == 'H' ? end - 1 : end);
    return std::ranges::none_of(text, [](char byte) { return static_cast<std::uint8_t>(byte) < ' '; });
}

/// MN has the length of the sequence for which the modifications were called.
bool modificationsFit(std::string_view tags, std::size_t length, bool isHardClipped)
{
    for (std::string_view tag = takeTag(tags); !tag.empty(); tag = takeTag(tags)) {
        if (isTagAmong(tag, "MNi"))
            return qFromLittleEndian<quint32>((std::string(tag.substr(3)).append(3, '\0')).data()) == length;
    }
    return !isHardClipped;
}

/// Gives each read once and as it was sequenced, as `samtools fastq` does. htslib would have to open the file
/// itself, and so could not take a pipe of which the first bytes have been read.
class BamDecoder {
public:
    BamDecoder(TextSource& source, BamExtras* extras) : m_file(source, false), m_extras(extras)
    {
        m_file.skip(4);
        if (extras) {
            const std::string_view header = m_file.take(m_file.number());
            extras->header = header.substr(0, header.find('\0'));
        } else {
            m_file.skip(m_file.number());
        }
        for (uint32_t references = m_file.number(); references > 0; --references)
            m_file.skip(uint64_t{m_file.number()} + 4);
    }

    bool operator()(BulkVector<char>& text)
    {
        const std::size_t size = text.size();
        while (text.size() == size && !m_file.isAtEnd())
            appendRead(text);
        return text.size() > size;
    }

private:
    void appendRead(BulkVector<char>& text)
    {
        constexpr uint32_t reverse = 0x10;
        constexpr uint32_t secondaryOrSupplementary = 0x900;
        const uint32_t size = m_file.number();
        const uint64_t end = m_file.position() + size;
        m_file.skip(8);
        const auto nameSize = m_file.number<std::uint8_t>();
        m_file.skip(3);
        const auto operations = m_file.number<std::uint16_t>();
        const auto flags = m_file.number<std::uint16_t>();
        const std::size_t length = m_file.number();
        m_file.skip(12);
        const std::string name = m_file.name(nameSize);
        const std::string_view cigar = m_file.take(4 * std::size_t{operations});
        constexpr int hardClip = 5;
        const bool isHardClipped = !cigar.empty() && ((cigar.front() & 15) == hardClip ||
                                                      (cigar[cigar.size() - 4] & 15) == hardClip);
        m_file.require(m_file.position() + (length + 1) / 2 + length <= end);
        if ((flags & secondaryOrSupplementary) == 0 && length > 0) {
            const std::string_view packed = m_file.take((length + 1) / 2);
            std::string bases(length, 'N');
            for (std::size_t index = 0; index < length; ++index)
                bases[index] = "NACMGRSVTWYHKDBN"[packed[index / 2] >> (index % 2 == 0 ? 4 : 0) & 15];
            std::string qualities(m_file.take(length));
            m_hasQualities = m_hasQualities.value_or(qualities.front() != '\xff');
            for (char& quality : qualities)
                quality =
                    static_cast<char>('!' + std::clamp<int>(static_cast<signed char>(quality), 0, '~' - '!'));
            if ((flags & reverse) != 0) {
                std::ranges::reverse(bases);
                std::ranges::reverse(qualities);
                std::ranges::transform(bases, bases.begin(), complement);
            }
            append(text, *m_hasQualities ? '@' + name + '\n' + bases + "\n+\n" + qualities + '\n'
                                         : '>' + name + '\n' + bases + '\n');
            if (m_extras) {
                const std::string_view tags = m_file.take(end - m_file.position());
                m_extras->tags.push_back(
                    ownTags(tags, (flags & reverse) != 0, modificationsFit(tags, length, isHardClipped)));
            }
        }
        m_file.skip(end - m_file.position());
    }

    std::string ownTags(std::string_view tags, bool isReverse, bool keepsModifications) const
    {
        std::string own;
        while (!tags.empty()) {
            const std::string_view tag = takeTag(tags);
            m_file.require(!tag.empty());
            if (!isPrintable(tag) || isTagAmong(tag, alignmentTags) ||
                (!keepsModifications && isTagAmong(tag, modificationTags)))
                continue;
            if (!tag.starts_with("RGZ"))
                own += isReverse && isTagAmong(tag, strandTags) ? forOtherStrand(tag) : tag;
            else if (const std::string id = m_extras->groupOf(std::string(textOfTag(tag))); !id.empty())
                own += "RGZ" + id + '\0';
        }
        return own;
    }

    FieldReader m_file;
    BamExtras* m_extras;
    std::optional<bool> m_hasQualities; ///< As the first read.
};

} // namespace

SequenceDecoder decoderFor(TextSource& source, BamExtras* extras)
{
    const std::string_view start = source.bytes().peek(4);
    if (start == "BAM\1")
        return BamDecoder(source, extras);
    if (start == "\x1a\x41\x27\x43" || start == "\x43\x27\x41\x1a")
        return TwoBitDecoder(source, start.front() == '\x1a');
    return {};
}

} // namespace warpbench::genome
