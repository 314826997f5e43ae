#include "core/base/error.h"
#include "core/genome/sequence/transcript.h"

#include <algorithm>
#include <map>

namespace warpbench::genome {
namespace {

/// GFF3 has key=value, and GTF key "value".
class Attributes {
public:
    explicit Attributes(const QByteArray& column)
    {
        bool isQuoted = false;
        const qsizetype firstBreak = column.indexOf(' ');
        const bool isGtf = firstBreak > 0 && !column.first(firstBreak).contains('=');
        for (qsizetype begin = 0, end = 0; end <= column.size(); ++end) {
            isQuoted = isQuoted != (isGtf && end < column.size() && column[end] == '"');
            if (end < column.size() && (isQuoted || column[end] != ';'))
                continue;
            const QByteArray pair = column.sliced(begin, end - begin).trimmed();
            begin = end + 1;
            if (const qsizetype split = pair.indexOf(isGtf ? ' ' : '='); split > 0)
                m_pairs.emplace_back(pair.first(split), isGtf ? pair.sliced(split).replace('"', "").trimmed()
                                                              : pair.sliced(split + 1));
        }
    }

    /// That of the first key that it has.
    QByteArray firstOf(std::initializer_list<const char*> keys) const
    {
        for (const char* key : keys) {
            for (const auto& [own, value] : m_pairs) {
                if (own == key && !value.isEmpty())
                    return value;
            }
        }
        return {};
    }

private:
    std::vector<std::pair<QByteArray, QByteArray>> m_pairs;
};

void fillIn(QByteArray& text, const QByteArray& other)
{
    if (text.isEmpty())
        text = QByteArray::fromPercentEncoding(other);
}

/// Parts that touch are one, as a GTF file's last CDS and its stop codon are. Those that overlap by a few
/// bases are a ribosome's slip.
void putInOrder(std::vector<Span>& spans, bool isReverse)
{
    std::ranges::sort(spans, {}, [](Span span) { return std::pair(span.begin, ~span.end); });
    std::vector<Span> joined;
    for (const Span span : spans) {
        if (!joined.empty() && joined.back().end == span.begin)
            joined.back().end = span.end;
        else if (joined.empty() || span.end > joined.back().end)
            joined.push_back(span);
    }
    if (isReverse)
        std::ranges::reverse(joined);
    spans = std::move(joined);
}

class GffReader : public TranscriptReader {
public:
    void take(const QByteArray& line) override
    {
        m_isInFasta = line.startsWith('>') || (m_isInFasta && !line.startsWith("##gff"));
        if (m_isInFasta || line.startsWith('#') || line.startsWith("track ") || line.trimmed().isEmpty())
            return;
        const QByteArrayList columns = line.split('\t');
        const std::uint32_t first = columns.value(3).toUInt();
        const std::uint32_t last = columns.value(4).toUInt();
        if (columns.size() < 8 || first == 0 || last < first)
            throw InputError(
                "a GFF or GTF row has 9 columns with tabs between them, and its start and end in "
                "the fourth and fifth");
        const QByteArray& type = columns[2];
        if (type == "CDS" || type == "stop_codon" || type == "exon")
            takePart(columns, {first - 1, last});
        else if (type.endsWith("gene") || type.endsWith("RNA") || type.endsWith("transcript") ||
                 type.endsWith("_segment"))
            takeWhole(columns, {first - 1, last});
    }

    std::vector<Transcript> finish() override
    {
        std::vector<Transcript> transcripts;
        for (auto& [key, node] : m_nodes) {
            Transcript one = std::move(node.transcript);
            constexpr int deepest = 4;
            const Node* step = &node;
            for (int depth = 0; step && depth < deepest; ++depth) {
                // The gene's own names count most, and the protein's own product.
                one.id = step->id.isEmpty() ? one.id : step->id;
                one.name = step->name.isEmpty() ? one.name : step->name;
                one.product = one.product.isEmpty() ? step->product : one.product;
                one.isPseudogene = one.isPseudogene || step->isPseudo;
                const auto parent = m_nodes.find({key.first, step->parent});
                step = parent == m_nodes.end() || &parent->second == step ? nullptr : &parent->second;
            }
            if (one.exons.empty())
                one.exons = one.coding.empty() ? std::vector{node.span} : one.coding;
            if (one.isPseudogene)
                one.coding.clear();
            putInOrder(one.exons, one.isReverse);
            putInOrder(one.coding, one.isReverse);
            one.recordNames = {key.first, QByteArray::fromPercentEncoding(key.first)};
            transcripts.push_back(std::move(one));
        }
        return transcripts;
    }

private:
    /// A gene or a transcript.
    struct Node {
        Transcript transcript;
        QByteArray parent;
        QByteArray id;
        QByteArray name;
        QByteArray product;
        Span span{};
        bool isGene = false;
        bool isPseudo = false;
        std::uint32_t codingStart = 0;
    };

    Node& nodeOf(const QByteArrayList& columns, const QByteArray& key, const Attributes& attributes)
    {
        Node& node = m_nodes[{columns[0], key.isEmpty() ? columns[3] + '-' + columns[4] : key}];
        node.transcript.isReverse = columns[6] == "-";
        fillIn(node.id, attributes.firstOf({"locus_tag", "gene_id"}));
        fillIn(node.name, attributes.firstOf({"gene", "gene_name"}));
        fillIn(node.product, attributes.firstOf({"product", "description"}));
        node.isPseudo =
            node.isPseudo || columns[2] == "pseudogene" || attributes.firstOf({"pseudo"}) == "true";
        return node;
    }

    void takeWhole(const QByteArrayList& columns, Span span)
    {
        const Attributes attributes(columns.value(8));
        const QByteArray key = attributes.firstOf({"ID", "transcript_id", "gene_id"});
        Node& node = nodeOf(columns, key, attributes);
        node.span = span;
        node.isGene = columns[2].endsWith("gene");
        node.parent = attributes.firstOf({"Parent", "gene_id"});
        if (attributes.firstOf({"Parent"}).isEmpty()) {
            fillIn(node.id, key);
            fillIn(node.name, attributes.firstOf({"Name"}));
        }
    }

    void takePart(const QByteArrayList& columns, Span span)
    {
        const Attributes attributes(columns.value(8));
        const QByteArray own = attributes.firstOf({"ID"});
        for (const QByteArray& parent :
             attributes.firstOf({"Parent", "transcript_id", "gene_id", "name"}).split(',')) {
            // A gene without transcripts may have several proteins, each under its own ID.
            const auto found = m_nodes.find({columns[0], parent});
            const bool isOwn =
                parent.isEmpty() || (found != m_nodes.end() && found->second.isGene && columns[2] == "CDS" &&
                                     !attributes.firstOf({"protein_id"}).isEmpty());
            Node& node = nodeOf(columns, isOwn ? own : parent, attributes);
            node.parent = isOwn ? parent : node.parent;
            fillIn(node.transcript.id, isOwn ? own : parent);
            if (parent.isEmpty())
                fillIn(node.name, attributes.firstOf({"Name"}));
            addPart(node, columns, span);
            node.transcript.table =
                std::max(node.transcript.table, attributes.firstOf({"transl_table"}).toInt());
        }
    }

    static void addPart(Node& node, const QByteArrayList& columns, Span span)
    {
        Transcript& transcript = node.transcript;
        (columns[2] == "exon" ? transcript.exons : transcript.coding).push_back(span);
        if (const std::uint32_t start = transcript.isReverse ? span.end : ~span.begin;
            columns[2] == "CDS" && start > node.codingStart) {
            node.codingStart = start;
            transcript.phase = columns[7].toUInt() % 3;
        }
    }

    std::map<std::pair<QByteArray, QByteArray>, Node> m_nodes; ///< By record and ID.
    bool m_isInFasta = false;
};

} // namespace

std::unique_ptr<TranscriptReader> makeGffReader()
{
    return std::make_unique<GffReader>();
}

} // namespace warpbench::genome
