#pragma once

// A report as a row of blocks, which each format only has to set. All its text is plain, never markup.

#include "core/report/comparison.h"

#include <functional>
#include <variant>

namespace warpbench {

struct Document {
    struct Heading {
        int level = 1; ///< 1 begins the report or a run's part of it.
        QString text;
        QString detail = {};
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

    using Plot = std::variant<Chart, Histogram, QList<Timeline>, Diagram, RunPlot>;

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

/// In the dialect of GitHub and GitLab. It is for pasting, so it has no plots, and long lists are folded.
QString toMarkdown(const Document& document);

/// A plot as it was drawn. Without bytes, there was nothing to draw.
struct PlotImage {
    QByteArray png;
    QString description; ///< For those who cannot see it.
};

/// One file that needs nothing else and runs nothing. `draw` is told how many plots share the row.
QString toHtml(const Document& document,
               const std::function<PlotImage(const Document::Plot&, int inRow)>& draw);

} // namespace warpbench
