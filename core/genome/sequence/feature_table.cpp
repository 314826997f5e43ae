#include "core/base/error.h"
#include "core/genome/sequence/transcript.h"

#include <QMap>
#include <QRegularExpression>

namespace warpbench::genome {
namespace {

/// Nothing for a place that a gene's effects cannot follow: in another record, or on both strands.
std::vector<Span> spansOf(const QByteArray& location, bool& isReverse)
{
    static const QRegularExpression part(R"((complement\()?<?(\d+)(?:\.\.>?(\d+))?)");
    const bool isWholeReverse =
        location.startsWith("complement(") && location.count("complement") == 1 && location.endsWith(')');
    std::vector<Span> spans;
    for (const QRegularExpressionMatch& match : part.globalMatch(QString::fromLatin1(location))) {
        const std::uint32_t first = match.captured(2).toUInt();
        const std::uint32_t last = match.hasCaptured(3) ? match.captured(3).toUInt() : first;
        const bool isOwnReverse = isWholeReverse || match.hasCaptured(1);
        if (first == 0 || last < first || location.contains(':') ||
            (!spans.empty() && isOwnReverse != isReverse))
            return {};
        isReverse = isOwnReverse;
        spans.push_back({first - 1, last});
    }
    if (isWholeReverse)
        std::ranges::reverse(spans);
    return spans;
}

class FeatureTableReader : public TranscriptReader {
public:
    void take(const QByteArray& line) override
    {
        if (line.startsWith("FT   ") || (m_isInTable && line.startsWith("     "))) {
            m_isClosed = false;
            takeFeatureLine(line);
            return;
        }
        if (line.trimmed().isEmpty() || line.front() == ' ')
            return;
        endFeature();
        m_isInTable = line.startsWith("FEATURES");
        m_isClosed =
            line.startsWith("//") || (m_isClosed && !line.startsWith("LOCUS ") && !line.startsWith("ID "));
        const QByteArrayList words = QByteArray(line).replace(';', ' ').simplified().split(' ');
        if (words.value(0) == "LOCUS" || words.value(0) == "ID")
            m_names = {words.value(1)};
        if (words.value(0) == "ID" && words.value(2) == "SV")
            m_names.prepend(words[1] + '.' + words.value(3));
        else if (words.value(0) == "VERSION" && words.size() > 1)
            m_names.prepend(words[1]);
    }

    std::vector<Transcript> finish() override
    {
        if (!m_isClosed)
            throw InputError("the file ends in the middle of a record, before its //");
        return std::move(m_transcripts);
    }

private:
    void takeFeatureLine(const QByteArray& line)
    {
        const QByteArray text = line.sliced(5).trimmed();
        if (line.size() > 5 && line[5] != ' ') {
            endFeature();
            m_type = text.split(' ').front();
            m_values[m_key = "location"] = text.sliced(m_type.size()).trimmed();
        } else if (text.startsWith('/') && m_values.value(m_key).count('"') % 2 == 0) {
            m_key = text.split('=').front();
            m_values[m_key] = text.mid(m_key.size() + 1);
        } else if (m_key != "/translation" || text.endsWith('"')) {
            m_values[m_key] += (m_key == "location" || m_values[m_key].endsWith('-') ? "" : " ") + text;
        }
    }

    QByteArray valueOf(const char* key) const
    {
        QByteArray value = m_values.value(key);
        return value.startsWith('"') ? value.mid(1, value.size() - 2).replace("\"\"", "\"") : value;
    }

    void endFeature()
    {
        if (m_type == "CDS" || m_type == "gene" || (m_type.endsWith("RNA") && m_type != "mRNA")) {
            Transcript one{m_names, valueOf("/locus_tag"), valueOf("/gene"), valueOf("/product")};
            one.exons = spansOf(m_values["location"], one.isReverse);
            one.isPseudogene = m_values.contains("/pseudo") || m_values.contains("/pseudogene");
            if (m_type == "CDS" && !one.isPseudogene)
                one.coding = one.exons;
            for (const char* key : {"/gene", "/protein_id"})
                one.id = one.id.isEmpty() ? valueOf(key) : one.id;
            one.phase = std::clamp(valueOf("/codon_start").toUInt(), 1U, 3U) - 1;
            one.table = valueOf("/transl_table").toInt();
            if (!one.exons.empty())
                m_transcripts.push_back(std::move(one));
        }
        m_type.clear();
        m_values.clear();
    }

    std::vector<Transcript> m_transcripts;
    QByteArrayList m_names;
    bool m_isInTable = false;
    bool m_isClosed = false;
    QByteArray m_type;
    QByteArray m_key; ///< Of the value that the next line may go on with.
    QMap<QByteArray, QByteArray> m_values;
};

} // namespace

std::unique_ptr<TranscriptReader> makeFeatureTableReader()
{
    return std::make_unique<FeatureTableReader>();
}

} // namespace warpbench::genome
