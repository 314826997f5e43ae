#include "ui/align/record_names.h"

#include "ui/widgets/theme.h"

#include <QTableView>

namespace warpbench::ui {

Qt::TextElideMode nameElision(const genome::RecordTable& records)
{
    constexpr std::size_t shownLetters = 12;
    const std::string_view first = records.names[0].substr(0, shownLetters);
    const bool beginAlike = records.count() > 1 && first.size() == shownLetters &&
                            records.names[records.count() - 1].starts_with(first);
    return beginAlike ? Qt::ElideLeft : Qt::ElideRight;
}

int nameWidth(const genome::RecordTable& records, const QFontMetrics& metrics, int maxLetters)
{
    constexpr std::uint32_t samples = 500;
    int width = 0;
    for (std::uint64_t fromEnd = 1; fromEnd <= records.count(); fromEnd += records.count() / samples + 1) {
        const QString name = records.displayName(static_cast<std::uint32_t>(records.count() - fromEnd));
        width = std::max(width, metrics.horizontalAdvance(name.left(2 * qsizetype{maxLetters})) + 1);
    }
    return std::min(width, metrics.horizontalAdvance(QString(maxLetters, '0')));
}

void widenForNames(QTableView& table, int column, const genome::RecordTable& records)
{
    constexpr int maxLetters = 26;
    table.setColumnWidth(column,
                         std::max(table.columnWidth(column),
                                  nameWidth(records, table.fontMetrics(), maxLetters) + spacing::wide));
}

} // namespace warpbench::ui
