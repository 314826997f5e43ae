#include "ui/kernel/code_views.h"

#include "ui/widgets/theme.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <Qsci/qscilexercpp.h>

namespace warpbench::ui {
namespace {

class CudaLexer : public QsciLexerCPP {
public:
    using QsciLexerCPP::QsciLexerCPP;

    const char* keywords(int set) const override
    {
        return set != 2 ? QsciLexerCPP::keywords(set)
                        : "__constant__ __device__ __forceinline__ __global__ __host__ __launch_bounds__ "
                          "__restrict__ "
                          "__shared__ __syncthreads __syncwarp blockDim blockIdx constexpr gridDim threadIdx "
                          "warpSize";
    }
};

} // namespace

CodeView::CodeView(const QString& name, bool isCuda)
{
    setObjectName(name);
    setAccessibleName(name);
    setUtf8(true);
    setFrameShape(NoFrame);
    setTabWidth(4);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setMarginLineNumbers(0, true);
    markerDefine(Circle, ErrorMarker);
    markerDefine(RightTriangle, WarningMarker);
    markerDefine(Background, LineMarker);
    if (isCuda) {
        setLexer(new CudaLexer(this));
        // The lab defines macros that the file does not, so no branch may be shown as unused.
        SendScintilla(SCI_SETPROPERTY, "lexer.cpp.track.preprocessor", "0");
    }
    takeColours();
}

void CodeView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        takeColours();
    QsciScintilla::changeEvent(event);
}

void CodeView::takeColours()
{
    using Lexer = QsciLexerCPP;
    const Colours colours(palette());
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    const auto paint = [this](unsigned long style, const QColor& text, const QColor& paper) {
        SendScintilla(SCI_STYLESETFORE, style, text);
        SendScintilla(SCI_STYLESETBACK, style, paper);
    };
    SendScintilla(SCI_STYLESETFONT, STYLE_DEFAULT, qPrintable(QFontInfo(fixed).family()));
    SendScintilla(SCI_STYLESETSIZE, STYLE_DEFAULT, static_cast<long>(fixed.pointSize()));
    paint(STYLE_DEFAULT, colours.text, colours.surface);
    SendScintilla(SCI_STYLECLEARALL);
    for (const auto& [style, colour] :
         std::initializer_list<std::pair<unsigned long, QColor>>{{Lexer::Comment, colours.mutedText},
                                                                 {Lexer::CommentLine, colours.mutedText},
                                                                 {Lexer::CommentDoc, colours.mutedText},
                                                                 {Lexer::CommentLineDoc, colours.mutedText},
                                                                 {Lexer::Keyword, colours.primary},
                                                                 {Lexer::KeywordSet2, colours.secondary},
                                                                 {Lexer::PreProcessor, colours.secondary},
                                                                 {Lexer::Number, colours.success},
                                                                 {Lexer::DoubleQuotedString, colours.success},
                                                                 {STYLE_LINENUMBER, colours.mutedText}})
        paint(style, colour, colours.surface);
    paint(ErrorStyle, colours.error, blend(colours.surface, colours.error, 0.1));
    paint(WarningStyle, colours.warning, blend(colours.surface, colours.warning, 0.1));
    for (const auto& [marker, colour] : {std::pair{ErrorMarker, colours.error},
                                         {WarningMarker, colours.warning},
                                         {LineMarker, blend(colours.surface, colours.primary, 0.18)}}) {
        setMarkerForegroundColor(colour, marker);
        setMarkerBackgroundColor(colour, marker);
    }
    setCaretForegroundColor(colours.text);
    setSelectionBackgroundColor(palette().color(QPalette::Highlight));
    setSelectionForegroundColor(palette().color(QPalette::HighlightedText));
    setMarginWidth(0, "00000");
}

SourceEditor::SourceEditor() : CodeView("Source")
{
    setEolMode(EolUnix);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setBackspaceUnindents(true);
    setAnnotationDisplay(AnnotationStandard);
    setWrapMode(WrapWord);
    setWrapIndentMode(WrapIndentIndented);
    viewport()->setAcceptDrops(false); // A dropped file is for the window.
    setAcceptDrops(false);
}

void SourceEditor::replaceText(const QString& fresh)
{
    const int top = firstVisibleLine();
    int line = 0;
    int column = 0;
    getCursorPosition(&line, &column);
    selectAll();
    replaceSelectedText(fresh);
    setCursorPosition(std::min(line, lines() - 1), 0);
    setFirstVisibleLine(top);
}

void SourceEditor::showDiagnostics(const QList<kernel::Diagnostic>& diagnostics, const QString& fileName)
{
    markerDeleteAll();
    clearAnnotations();
    for (const kernel::Diagnostic& one : diagnostics) {
        const int line = one.line - 1;
        if (one.file != fileName || line < 0 || line >= lines() ||
            (markersAtLine(line) & 1U << ErrorMarker) != 0)
            continue;
        markerAdd(line, one.isError() ? ErrorMarker : WarningMarker);
        annotate(line, ' ' + one.message, one.isError() ? ErrorStyle : WarningStyle);
    }
}

void SourceEditor::goTo(int line)
{
    setCursorPosition(line - 1, 0);
    setFocus();
}

/// Here Ctrl+S is for the source, and not for the project.
bool SourceEditor::event(QEvent* event)
{
    if (const auto* focus = dynamic_cast<QFocusEvent*>(event))
        m_passesTab = focus->reason() == Qt::TabFocusReason || focus->reason() == Qt::BacktabFocusReason;
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    const bool isPress = key != nullptr && event->type() == QEvent::KeyPress;
    if (isPress && !QList<int>{Qt::Key_Tab, Qt::Key_Backtab, Qt::Key_Shift}.contains(key->key()))
        m_passesTab = key->key() == Qt::Key_Escape;
    if (key == nullptr || !key->matches(QKeySequence::Save))
        return CodeView::event(event);
    if (isPress)
        emit saveRequested();
    event->accept();
    return true;
}

bool SourceEditor::focusNextPrevChild(bool isNext)
{
    return m_passesTab &&
           QWidget::focusNextPrevChild(isNext); // NOLINT(bugprone-parent-virtual-call): that never leaves.
}

ListingView::ListingView(const QString& name) : CodeView(name, false)
{
    setReadOnly(true);
    setMarginType(0, TextMarginRightJustified);
    setMarginMarkerMask(1, 0);
    connect(this, &QsciScintilla::cursorPositionChanged, this, [this](int line) {
        if (hasFocus() && m_sourceLines.value(line) > 0)
            emit sourceLineChosen(m_sourceLines[line]);
    });
}

void ListingView::setListing(const kernel::Listing& listing, const QString& note)
{
    const int top = firstVisibleLine();
    m_sourceLines = listing.sourceLines;
    clearMarginText();
    setWrapMode(listing.lines.isEmpty() ? WrapWord : WrapNone);
    setText(listing.lines.isEmpty() ? note : listing.lines.join('\n'));
    for (int line = 0; line < m_sourceLines.size(); ++line) {
        if (m_sourceLines[line] > 0 && m_sourceLines[line] != m_sourceLines.value(line - 1))
            setMarginText(line, QString::number(m_sourceLines[line]), STYLE_LINENUMBER);
    }
    setFirstVisibleLine(top);
}

void ListingView::follow(int sourceLine)
{
    markerDeleteAll();
    for (int line = 0; line < m_sourceLines.size(); ++line) {
        if (m_sourceLines[line] == sourceLine)
            markerAdd(line, LineMarker);
    }
    if (const auto first = static_cast<int>(m_sourceLines.indexOf(sourceLine)); first >= 0 && !hasFocus())
        setFirstVisibleLine(std::max(0, first - 3));
}

} // namespace warpbench::ui
