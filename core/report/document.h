#pragma once

// A report as a row of blocks, which each format only has to set. All its text is plain, never markup.

#include "core/report/comparison.h"

#include <variant>

namespace warpbench {

struct Document {
    struct Heading {
        int level = 1; ///< 1 begins the report or a run's part of it.
        QString text;
        QString detail = {}; // NOLINT(*-redundant-member-init): it may be left out.
    };

    struct Paragraph {
        QString text;
    };

    struct Command {
        QString text;
    };

    /// The plot that a run's page draws from its blocks, if its kind has one.
    struct RunPlot {
        QString projectPath;
        Run run;
    };

    using Plot = std::variant<Chart, Histogram, QList<Timeline>, RunPlot>;

    /// One across the page, or two side by side.
    using PlotRow = QList<Plot>;

    using Block =
        std::variant<Heading, Paragraph, Command, Verdict, QList<Figure>, QList<Fact>, Table, PlotRow>;

    /// Each leads with its verdict, and ends with its method, machine and command.
    static Document of(const QList<DigestedRun>& runs);
    static Document of(const Comparison& comparison);

    QString title;
    QString footer;
    QList<Block> blocks;
};

} // namespace warpbench
