#include "core/genome/sequence/annotation_parser.h"

#include "core/base/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace warpbench::genome {
namespace {

/// Only a line of bases is longer, and its start is enough to skip it.
constexpr qsizetype longestLine = 1 << 20;

bool isFlatFile(std::string_view text)
{
    static const QRegularExpression first(R"(^(LOCUS |ID   ))", QRegularExpression::MultilineOption);
    return QString::fromUtf8(QByteArrayView(text.substr(0, 4096))).contains(first);
}

} // namespace

void AnnotationParser::parse(std::string_view text, const QString& fileName)
try {
    if (!m_reader) {
        m_fileName = fileName;
        m_reader = isFlatFile(text) ? makeFeatureTableReader() : makeGffReader();
    }
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const bool endsLine = end < text.size();
        if (!m_isSkipping) {
            m_line.append(QByteArrayView(text.substr(0, end)));
            if (endsLine || m_line.size() > longestLine) {
                ++m_lineNumber;
                m_reader->take(std::exchange(m_line, {}));
                m_isSkipping = true;
            }
        }
        m_isSkipping = m_isSkipping && !endsLine;
        text.remove_prefix(end + (endsLine ? 1 : 0));
    }
} catch (const Error& error) {
    refuse(error.message());
}

std::vector<Transcript> AnnotationParser::finish()
{
    if (!m_reader)
        return {};
    parse("\n", m_fileName);
    try {
        return m_reader->finish();
    } catch (const Error& error) {
        refuse(error.message());
    }
}

void AnnotationParser::refuse(const QString& cause) const
{
    throw InputError(QString("%1, line %2: %3.").arg(m_fileName, QString::number(m_lineNumber), cause));
}

} // namespace warpbench::genome
