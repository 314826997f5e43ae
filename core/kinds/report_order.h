#pragma once

#include "core/output/destination.h"
#include "core/report/anonymiser.h"
#include "core/report/document.h"

namespace warpbench {

/// Some runs of one project.
struct Selection {
    QString projectPath;
    QList<qint64> ids;

    /// With their secrets masked, and anonymous if there is an anonymiser.
    QList<DigestedRun> load(Anonymiser* anonymiser = nullptr) const;

    static void fields(auto& self, auto&& field)
    {
        field("project", self.projectPath);
        field("runs", self.ids);
    }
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
    bool isForced = false;
    QStringList otherInputs = {}; ///< Files that its runs were made from just now.

    /// By a file's extension, or by that word alone. Throws if it is none of them.
    static Format formatNamed(const QString& name);

    /// Whether it has plots, which only warpbench-gui can draw.
    bool isDrawn() const { return format == Format::Html || format == Format::Pdf; }

    /// Throws now what would go wrong with the output later.
    void requirePossible() const;

    Comparison comparison() const;

    /// `anonymiser` is used only if the report is anonymous. Its plots then need it too.
    Document document(Anonymiser& anonymiser) const;

    /// The content of one that is not drawn.
    QByteArray text() const;

    void save(const QByteArray& bytes) const { destination().write(content(), bytes); }

    QString toJson() const;
    static ReportOrder fromJson(const QString& text);

private:
    Comparison comparison(Anonymiser& anonymiser) const;
    Destination destination() const;
    Content content() const { return format == Format::Pdf ? Content::Picture : Content::Report; }
};

} // namespace warpbench
