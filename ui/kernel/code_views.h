#pragma once

#include "core/kernel/source/build.h"

#include <Qsci/qsciscintilla.h>

namespace warpbench::ui {

/// Code in the window's colours, with a margin for line numbers.
class CodeView : public QsciScintilla {
    Q_OBJECT

public:
    explicit CodeView(const QString& name, bool isCuda = true);

protected:
    enum Marker : std::uint8_t { ErrorMarker, WarningMarker, LineMarker };
    enum Style : std::uint8_t { ErrorStyle = 200, WarningStyle };

    void changeEvent(QEvent* event) override;

private:
    void takeColours();
};

class SourceEditor : public CodeView {
    Q_OBJECT

public:
    SourceEditor();

    /// Unlike setText(), it can be undone, and the cursor stays where it is.
    void replaceText(const QString& fresh);

    /// Marks those of that file in the margin, and writes them under their lines.
    void showDiagnostics(const QList<kernel::Diagnostic>& diagnostics, const QString& fileName);

    /// The first line is 1.
    void goTo(int line);

signals:
    void saveRequested();

protected:
    bool event(QEvent* event) override;
    bool focusNextPrevChild(bool isNext) override;

private:
    bool m_passesTab = false; ///< After Tab has led here, or after Escape. Otherwise Tab indents.
};

/// PTX or SASS. Its margin has each instruction's line in the source.
class ListingView : public CodeView {
    Q_OBJECT

public:
    explicit ListingView(const QString& name);

    /// `note` stands in for an empty one.
    void setListing(const kernel::Listing& listing, const QString& note);

    /// Highlights what that line became, and scrolls to it.
    void follow(int sourceLine);

signals:
    void sourceLineChosen(int sourceLine);

private:
    QList<int> m_sourceLines;
};

} // namespace warpbench::ui
