#pragma once

#include <QStringList>

#include <cstdint>
#include <optional>

namespace warpbench {

/// What a run or a comparison comes to.
struct Verdict {
    enum class Tone : std::uint8_t { Good, Open, Bad, Neutral };

    Tone tone = Tone::Open;
    QString headline;
    QString reason;
};

struct Table {
    struct Column {
        QString title;
        bool isNumeric = false;
        bool showsShare = false; ///< The rows' shares are drawn in it as bars.
    };

    struct Row {
        QStringList cells;
        std::optional<double> share = std::nullopt;
        Verdict::Tone tone = Verdict::Tone::Neutral; ///< Of the last cell.
    };

    QString title;
    QList<Column> columns;
    QList<Row> rows = {};
};

} // namespace warpbench
