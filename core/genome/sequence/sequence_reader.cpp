#include "core/genome/sequence/sequence_reader.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/genome/sequence/alphabet.h"
#include "core/genome/sequence/annotation_parser.h"
#include "core/genome/sequence/fragment_writer.h"

namespace warpbench::genome {
namespace {

constexpr std::size_t blocksAtOnce = 32;

/// By its first letters. These six are no code for a base, and make up over a third of a protein.
bool looksLikeProtein(std::span<const char> letters)
{
    letters = letters.first(std::min<std::size_t>(letters.size(), 10'000));
    const auto count = std::ranges::count_if(letters, [](char letter) {
        return std::string_view("efilpq").find(toLower(letter)) != std::string_view::npos;
    });
    return count > 10 + std::ssize(letters) / 5;
}

} // namespace

SequenceReader::SequenceReader(const QString& path, Options options)
    : m_path(path),
      m_options(std::move(options)),
      m_source(path, m_options.wantsChecksum, m_options.stop),
      m_sizeChecker(m_source.name(), m_options.limits),
      m_decoder(decoderFor(m_source, m_options.keepsTags ? &m_bam : nullptr))
{
}

std::optional<SequenceSet> SequenceReader::next()
{
    SequenceSet batch;
    const std::size_t likelyBytes =
        std::min({static_cast<std::uint64_t>(m_options.size.likelyBytes), std::uint64_t{m_options.batchBytes},
                  m_options.limits.fileBases});
    batch.letters.reserve(likelyBytes + likelyBytes / 2);
    for (bool isFull = false; !isFull && (!m_untaken.empty() || parseMore());) {
        isFull = takeFragments(batch);
        if (weightBytes(batch.records.names, batch.letters.size()) > m_options.uncheckedBytes)
            checkAhead();
    }
    if (batch.records.count() == 0)
        return std::nullopt;
    if (m_options.isOnlyDna && !std::exchange(m_hasCheckedLetters, true) && looksLikeProtein(batch.letters))
        throw InputError(QString("%1 looks like protein, and this job aligns only DNA.").arg(m_source.name()),
                         "'warpbench align' finds the exact matches between proteins.");
    batch.letters.push_back(recordSeparator);
    batch.records.starts.push_back(batch.letters.size());
    batch.hasQualities = m_hasQualities;
    if (!m_qualities.empty()) {
        const auto end = m_qualities.begin() + static_cast<std::ptrdiff_t>(batch.records.totalLength());
        batch.qualities = std::exchange(m_qualities, {end, m_qualities.end()});
        batch.qualities.resize(batch.records.totalLength());
    }
    return batch;
}

/// Moves parsed fragments into the batch, and says whether that has filled it.
bool SequenceReader::takeFragments(SequenceSet& batch)
{
    struct Copy {
        std::span<const char> letters;
        std::size_t destination;
    };
    std::vector<Copy> copies;
    std::size_t size = batch.letters.size();
    bool isFull = false;
    while (!isFull && !m_untaken.empty()) {
        const Fragment& fragment = m_untaken.front();
        isFull = !fragment.starts.empty() &&
                 weightBytes(batch.records.names, size) + m_batchTags.sizeBytes() >= m_options.batchBytes;
        const std::size_t end = isFull ? fragment.starts.front() - 1 : fragment.text.size();
        copies.push_back({std::span(fragment.text).first(end).subspan(m_takenOfFirst), size});
        if (!isFull) {
            batch.records.names.append(fragment.names);
            for (const std::uint32_t start : fragment.starts)
                batch.records.starts.push_back(size + start - m_takenOfFirst);
            for (; !m_tags.empty() && m_batchTags.size() < batch.records.count(); m_tags.pop_front())
                m_batchTags.append(m_tags.front());
            m_untaken = m_untaken.subspan(1);
        }
        size += end - m_takenOfFirst;
        m_takenOfFirst = isFull ? end : 0;
    }

    batch.letters.resize(size);
    parallelFor(copies.size(), [&](std::size_t index) {
        std::ranges::copy(copies[index].letters, batch.letters.data() + copies[index].destination);
    });
    return isFull;
}

/// Reads a file that may be too large once more, keeping nothing, so that refusing it takes little memory.
void SequenceReader::checkAhead()
{
    const auto storedBytes = static_cast<double>(m_options.size.storedBytes);
    if (m_hasCheckedAhead || storedBytes == 0 ||
        !m_sizeChecker.isAtRisk(static_cast<double>(m_storedBytesRead) / storedBytes))
        return;
    m_hasCheckedAhead = true;
    Options options = m_options;
    options.wantsChecksum = options.keepsQualities = options.keepsTags = false;
    options.genes = nullptr;
    for (SequenceReader scout(m_path, options); scout.parseMore();) {
    }
}

/// Reads and parses the next few blocks, and says whether there were any.
bool SequenceReader::parseMore()
{
    Blocks blocks = m_nextBlocks.valid() ? m_nextBlocks.get() : readBlocks({});
    const std::size_t count = blocks.size();
    for (std::string& tags : std::exchange(m_bam.tags, {})) // No thread is decoding now.
        m_tags.push_back(std::move(tags));
    m_storedBytesRead = m_source.storedBytesRead();
    m_fragments.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        Fragment& fragment = m_fragments[index];
        fragment = {std::exchange(blocks[index], std::move(fragment.text)), m_options.isOnlyDna,
                    m_options.isOnlyDna};
        if (m_options.genes != nullptr && m_parser->mayHaveGenes())
            m_options.genes->parse({fragment.text.data(), fragment.text.size()}, m_source.name());
    }
    // A pipe's are read only when they are asked for, or an error in these would have to wait for them.
    const bool readsAhead = m_hasMore && m_options.size.storedBytes > 0;
    m_nextBlocks = std::async(readsAhead ? std::launch::async | std::launch::deferred : std::launch::deferred,
                              &SequenceReader::readBlocks, this, std::move(blocks));
    if (count == 0) {
        requireComplete();
        return false;
    }

    m_untaken = m_fragments;
    m_parser->parse(m_untaken);
    for (const Fragment& fragment : m_untaken) {
        if (fragment.problem)
            refuseLine(m_linesParsed + fragment.problem->line + 1 - fragment.problem->linesBack,
                       fragment.problem->cause);
        m_sizeChecker.check(fragment);
        m_linesParsed += fragment.lineCount;
        m_hasSkippedDashes = m_hasSkippedDashes || fragment.hasDashes;
        m_hasLetters = m_hasLetters || fragment.text.size() > fragment.starts.size();
    }
    if (m_options.progress)
        m_options.progress(m_storedBytesRead);
    return true;
}

/// `texts` are only room for them. Once the parser is chosen, this may run while it parses earlier ones.
SequenceReader::Blocks SequenceReader::readBlocks(Blocks texts)
{
    const std::size_t wantedBytes = blocksAtOnce * blockBytes;
    while (m_hasMore && m_text.size() < wantedBytes) {
        throwIfStopped(m_options.stop);
        m_hasMore = m_decoder
                        ? m_decoder(m_text)
                        : m_source.read(m_text, m_parser ? static_cast<unsigned>(wantedBytes) : blockBytes);
        if (!m_parser)
            chooseParser(m_text);
        if (!m_hasMore && !m_text.empty() && m_text.back() != '\n')
            m_text.push_back('\n');
    }

    // Each ends where the parser can stop.
    std::vector<std::string_view> blocks;
    std::string_view rest(m_text.data(), m_text.size());
    while (rest.size() >= (m_hasMore ? blockBytes : 1)) {
        const std::string_view block = rest.substr(0, blockBytes);
        const std::size_t lastLineEnd = block.rfind('\n');
        blocks.push_back(block.substr(0, lastLineEnd == std::string_view::npos ? m_parser->parsablePart(block)
                                                                               : lastLineEnd + 1));
        rest.remove_prefix(blocks.back().size());
    }
    texts.resize(blocks.size());
    parallelFor(blocks.size(), [&](std::size_t index) {
        texts[index].resize(blocks[index].size());
        std::ranges::copy(blocks[index], texts[index].begin());
    });
    m_text.erase(m_text.begin(), m_text.end() - std::ssize(rest));
    return texts;
}

/// Drops leading blanks and comments, and chooses by what follows them, if anything does yet.
void SequenceReader::chooseParser(BulkVector<char>& text)
{
    std::string_view rest(text.data(), text.size());
    const auto commentSize = [&] {
        return rest.starts_with(';') ? std::min(rest.size(), rest.find('\n')) : 0;
    };
    while (const std::size_t size = FragmentWriter::blankSize(rest) + commentSize()) {
        m_linesParsed += rest.front() == '\n' ? 1 : 0;
        rest.remove_prefix(size);
    }
    if (!rest.empty()) {
        m_parser = parserFor(rest, m_source.name());
        m_hasQualities = m_parser->sendQualitiesTo(m_options.keepsQualities ? &m_qualities : nullptr);
    }
    text.erase(text.begin(), text.end() - std::ssize(rest));
}

void SequenceReader::requireComplete() const
{
    if (!m_parser)
        throw InputError(QString("%1 is empty.").arg(m_source.name()));
    if (const QString missing = m_parser->missingAtEnd(); !missing.isEmpty())
        refuseLine(m_linesParsed, missing);
    if (!m_hasLetters)
        throw InputError(QString("%1 has headers but no sequence.").arg(m_source.name()));
}

void SequenceReader::refuseLine(std::size_t line, const QString& cause) const
{
    throw InputError(QString("%1, line %2: %3.").arg(m_source.name(), QString::number(line), cause));
}

} // namespace warpbench::genome
