#include "ui/window/manual.h"

#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QPushButton>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

QT_REQUIRE_CONFIG(textmarkdownreader);

namespace warpbench::ui {
namespace {

constexpr int textWidth = 820;

void rule(QTextTable& table, const QColor& colour)
{
    QTextTableFormat format;
    format.setBorderCollapse(true);
    format.setBorder(0);
    format.setCellPadding(spacing::tight + 2);
    format.setBottomMargin(spacing::normal);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    QTextTableCellFormat line;
    line.setBottomBorder(1);
    line.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    line.setBottomBorderBrush(colour);
    for (int index = 0; index < table.rows() * table.columns(); ++index)
        table.cellAt(index / table.columns(), index % table.columns()).setFormat(line);
}

class Browser : public QTextBrowser {
public:
    Browser()
    {
        setAccessibleName("Manual");
        setFrameShape(QFrame::NoFrame);
        setOpenLinks(false);
        document()->setDocumentMargin(spacing::wide);
        connect(this, &QTextBrowser::anchorClicked, this, &Browser::follow);
        connect(this, &QTextBrowser::sourceChanged, this, &Browser::typeset);
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        const QImage whole(':' + source().resolved(name).path());
        QImage image = whole.scaledToWidth(std::min(whole.width(), qRound(textWidth * devicePixelRatioF())),
                                           Qt::SmoothTransformation);
        image.setDevicePixelRatio(std::max(1.0, image.width() / double{textWidth}));
        return image;
    }

private:
    void follow(const QUrl& link)
    {
        if (!link.isRelative())
            QDesktopServices::openUrl(link);
        else if (const QUrl page = source().resolved(link); QFile::exists(':' + page.path()))
            setSource(page);
    }

    /// Qt sets Markdown with no air, and with no anchors at its headings.
    void typeset(const QUrl& page)
    {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame))
                rule(*table, Colours(palette()).border);
        }
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() == 0)
                continue;
            QTextCursor cursor(block);
            QTextBlockFormat air;
            air.setTopMargin(spacing::wide);
            air.setBottomMargin(spacing::tight);
            cursor.mergeBlockFormat(air);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({block.text().toLower().remove(',').replace(' ', '-')});
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
        scrollToAnchor(page.fragment());
    }
};

QDialog* makeManual(QWidget* window)
{
    auto* browser = new Browser;
    auto* back = new QPushButton("Back");
    auto* contents = new QPushButton("Contents");
    back->setEnabled(false);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(back, &QPushButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, browser,
                     [browser] { browser->setSource(QUrl("qrc:/manual/README.md")); });
    for (QPushButton* button : {back, contents})
        button->setAutoDefault(false);

    auto* dialog = new QDialog(window);
    dialog->setObjectName("manual");
    dialog->setWindowTitle("Warpbench's manual");
    layOut(dialog, {makeToolRow({back, contents, LayoutItem::room()}), {browser, 1}}, {}, 0);
    dialog->resize(QSize(textWidth + 4 * spacing::wide, 700).boundedTo(window->screen()->availableSize()));
    browser->setFocus();
    return dialog;
}

} // namespace

void showManual(QWidget* window, const QString& page, const QString& heading)
{
    auto* dialog = window->findChild<QDialog*>("manual");
    if (!dialog)
        dialog = makeManual(window);
    dialog->show();
    dialog->raise();
    dialog->findChild<QTextBrowser*>()->setSource(
        QUrl(QString("qrc:/manual/docs/%1.md#%2").arg(page, heading)));
}

} // namespace warpbench::ui
