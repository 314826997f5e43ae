#pragma once

#include <QStringList>

#include <cstdint>

namespace warpbench {

/// Lines, or one bar for each category.
struct Chart {
    struct Axis {
        enum class Scale : std::uint8_t {
            Linear,      ///< From zero, if it is the vertical axis.
            Extent,      ///< Linear, and only as far as the data goes.
            Logarithmic, ///< Ticks at powers of ten.
            Doubling,    ///< Ticks at powers of two.
            Bytes,       ///< As Doubling, and labelled as sizes.
            Time,        ///< Seconds, labelled as a clock.
        };

        QString label;
        Scale scale = Scale::Linear;
        double atLeast = 0; ///< The axis reaches this value even if the data does not.
    };

    /// A `y` that is not a number breaks the line.
    struct Point {
        double x = 0;
        double y = 0;
        double spread = 0; ///< Drawn above and below `y`.
    };

    struct Series {
        enum class Style : std::uint8_t {
            Measured, ///< Marked points.
            Trace,    ///< A line through many readings.
            Dots,     ///< Many points, not joined.
            Steps,    ///< Filled, and each value holds until the next.
            Limit,    ///< Dashed: what the others could reach.
        };

        QString name;
        Style style = Style::Measured;
        QList<Point> points;
        bool isEarlier = false; ///< The series after it, as it was in another run.
    };

    QString title;
    QString caption; ///< Beside the title, or alone in a chart with no points.
    QString unit;    ///< Of the values.
    Axis x;
    Axis y;
    QStringList categories; ///< If there are any, each point's `x` is an index into them.
    QList<Series> series;
    bool isSideways = false; ///< Bars lie down, to leave room for long categories.
};

} // namespace warpbench
