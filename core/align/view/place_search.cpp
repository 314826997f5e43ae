#include "core/align/view/place_search.h"

#include "core/base/error.h"

#include <QRegularExpression>

namespace warpbench::align {

using namespace genome;

namespace {

struct NamedRecord {
    bool isQuery;
    std::uint32_t record;
};

/// A whole name beats a part of one.
std::optional<NamedRecord> recordNamed(const MatchSet& set, const QString& name, bool mayBePart)
{
    if (name.isEmpty())
        return set.reference.count() == 1 ? std::optional(NamedRecord{false, 0}) : std::nullopt;
    for (const bool isQuery : {false, true}) {
        const RecordTable& records = isQuery ? set.query : set.reference;
        for (std::uint32_t record = 0; record < records.count(); ++record) {
            const QString own = records.displayName(record);
            if (mayBePart ? own.contains(name, Qt::CaseInsensitive) : own == name)
                return NamedRecord{isQuery, record};
        }
    }
    return std::nullopt;
}

} // namespace

FoundPlace findPlace(const MatchSet& set, const QString& text)
{
    static const QRegularExpression place(
        R"(\A(?:(.*?)\s*[: ]\s*)??(\d[\d,]*)(?:\s*(?:-|\.\.)\s*(\d[\d,]*))?\z)");
    const QString typed = text.trimmed();
    std::optional<NamedRecord> found = recordNamed(set, typed, false);
    const QRegularExpressionMatch parts = found ? QRegularExpressionMatch() : place.match(typed);
    const QString name = parts.hasMatch() ? parts.captured(1) : typed;
    for (const bool mayBePart : {false, true})
        found = found ? found : recordNamed(set, name, mayBePart);
    if (!found)
        throw InputError(name.isEmpty() ? "Put a record's name before the position."
                                        : QString("No record is named %1.").arg(name));

    const auto numberIn = [&](int group) { return parts.captured(group).remove(',').toULongLong(); };
    const std::uint64_t first = parts.hasMatch() ? numberIn(2) : 1;
    const std::uint64_t last =
        parts.hasMatch() ? std::max<std::uint64_t>(first, numberIn(3)) : ~std::uint64_t{0};
    std::optional<FoundPlace> best;
    for (std::size_t index = 0; index < set.matches.size(); ++index) {
        const Match& match = set.matches[index];
        const std::uint64_t begin = found->isQuery ? match.queryStart : match.referenceStart;
        const std::uint64_t end = begin + (found->isQuery ? set.queryLength(index) : match.length);
        if ((found->isQuery ? match.queryRecord : match.referenceRecord) != found->record || begin >= last ||
            end < first || (best && set.matches[best->match].length >= match.length))
            continue;
        best = {index, std::nullopt};
        if (parts.hasMatch() && !found->isQuery)
            best->referenceOffset = static_cast<std::uint32_t>(std::max(first, begin + 1) - 1 - begin);
    }
    if (!best)
        throw InputError(QString("Nothing aligns to %1.").arg(typed));
    return *best;
}

} // namespace warpbench::align
