#include "core/genome/sequence/fragment_writer.h"

#include <QByteArray>
#include <QList>

namespace warpbench::genome {
namespace {

/// For files in which a line's meaning depends on those before it.
class LineParser : public Parser {
public:
    void parse(std::span<Fragment> fragments) override
    {
        for (Fragment& fragment : fragments) {
            FragmentWriter writer(fragment);
            writer.forEachLine([&](std::string_view line, bool isWhole) {
                if (m_isInSequence)
                    takeSequence(line, isWhole, writer);
                else if (m_atLineStart)
                    takeAnnotation(line, isWhole, writer);
                m_atLineStart = isWhole;
            });
        }
    }

    std::size_t parsablePart(std::string_view text) const override { return text.size(); }
    bool mayHaveGenes() const override { return true; }

protected:
    virtual void takeAnnotation(std::string_view line, bool isWhole, FragmentWriter& writer) = 0;
    virtual void takeSequence(std::string_view line, bool isWhole, FragmentWriter& writer) = 0;

    void setInSequence(bool isInSequence) { m_isInSequence = isInSequence; }

private:
    bool m_isInSequence = false;
    bool m_atLineStart = true;
};

/// GenBank and EMBL. A record is named as their databases name its FASTA form: by accession and version.
class FlatFileParser : public LineParser {
public:
    QString missingAtEnd() const override
    {
        return m_isInRecord ? "the file ends in the middle of a record, before its //" : QString();
    }

private:
    void takeAnnotation(std::string_view line, bool /*isWhole*/, FragmentWriter& writer) override
    {
        const auto word = [line](qsizetype index) {
            return QByteArrayView(line).toByteArray().replace(';', ' ').simplified().split(' ').value(index);
        };
        if (line.starts_with("LOCUS ") || line.starts_with("ID   ")) {
            if (std::exchange(m_isInRecord, true))
                writer.refuse("the record before this line has no sequence");
            m_name = word(1) + (word(2) == "SV" && word(3).toInt() > 0 ? '.' + word(3) : QByteArray());
        } else if (line.starts_with("VERSION ") && word(1).indexOf('.') > 0) {
            m_name = word(1);
        } else if (line.starts_with("ORIGIN") || line.starts_with("SQ  ")) {
            writer.beginRecord({m_name.constData(), static_cast<std::size_t>(m_name.size())}, true);
            setInSequence(true);
        } else if (line.starts_with("//") && m_isInRecord) {
            writer.refuse("the record that ends here has no sequence. Download it with its bases");
        } else if (line.starts_with('>')) {
            writer.refuse("a FASTA record is not allowed in a GenBank or EMBL file");
        }
    }

    void takeSequence(std::string_view line, bool /*isWhole*/, FragmentWriter& writer) override
    {
        if (line.starts_with("//")) {
            m_isInRecord = false;
            setInSequence(false);
        } else if (line.find("LOCUS ") != std::string_view::npos ||
                   line.find("ID   ") != std::string_view::npos ||
                   !writer.appendLetters(FragmentWriter::withoutPosition(line)).empty()) {
            writer.refuse("the record before this line does not end with //");
        }
    }

    QByteArray m_name;
    bool m_isInRecord = false;
};

/// Its sequences are FASTA, after all its features.
class GffParser : public LineParser {
public:
    QString missingAtEnd() const override
    {
        return m_hasSequence ? QString() : "this GFF file has no sequence, which would follow a line ##FASTA";
    }

private:
    void takeAnnotation(std::string_view line, bool isWhole, FragmentWriter& writer) override
    {
        if (line.starts_with('>')) {
            m_hasSequence = true;
            setInSequence(true);
            takeSequence(line, isWhole, writer);
        }
    }

    /// Such files are also joined.
    void takeSequence(std::string_view line, bool isWhole, FragmentWriter& writer) override
    {
        if (line.starts_with('#'))
            setInSequence(!line.starts_with("##gff"));
        else
            writer.takeFastaLine(line, isWhole);
    }

    bool m_hasSequence = false;
};

} // namespace

std::unique_ptr<Parser> makeFlatFileParser()
{
    return std::make_unique<FlatFileParser>();
}

std::unique_ptr<Parser> makeGffParser()
{
    return std::make_unique<GffParser>();
}

} // namespace warpbench::genome
