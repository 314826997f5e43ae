#include "ui/trace/output_view.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace warpbench::ui {

QPlainTextEdit* makeOutputView()
{
    auto* view = new QPlainTextEdit;
    view->setAccessibleName("The program's output");
    view->setReadOnly(true);
    view->setFrameShape(QFrame::NoFrame);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    return view;
}

QString asOnScreen(QString printed)
{
    static const QRegularExpression colourCode("\x1b\\[[0-9;?]*[A-Za-z]");
    QStringList lines = printed.remove(colourCode).split('\n');
    for (QString& line : lines)
        line = line.section('\r', -1, -1, QString::SectionSkipEmpty);
    return lines.join('\n');
}

} // namespace warpbench::ui
