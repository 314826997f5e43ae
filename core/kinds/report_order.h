#pragma once

#include "core/report/document.h"

namespace warpbench {

/// Some runs of one project.
struct Selection {
    QString projectPath;
    QList<qint64> ids;

    QList<DigestedRun> load(bool isAnonymous = false) const;
};

/// A report to write. The window and the command line both hand it to a child process as JSON.
struct ReportOrder {
    enum class Format : std::uint8_t { Html, Pdf, Markdown, Csv, Json };

    /// Each takes a few pages, with plots.
    static constexpr qsizetype maxDrawnRuns = 200;

    Selection runs;
    Selection earlier; ///< If it has any runs, the report compares `runs` with them.
    QString outputPath;
    Format format = Format::Html;
    bool isAnonymous = false;

    /// By a file's extension, or by that word alone. Throws if it is none of them.
    static Format formatNamed(const QString& name);

    /// Whether it has plots, which only warpbench-gui can draw.
    bool isDrawn() const { return format == Format::Html || format == Format::Pdf; }

    /// Throws now what would go wrong with the output later.
    void requirePossible() const;

    Comparison comparison() const { return {earlier.load(isAnonymous), runs.load(isAnonymous)}; }
    Document document() const;

    /// The content of one that is not drawn.
    QByteArray text() const;

    void save(const QByteArray& content) const;

    QString toJson() const;
    static ReportOrder fromJson(const QString& text);
};

} // namespace warpbench
