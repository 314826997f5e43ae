#pragma once

#include <QLabel>

#include <cstdint>

namespace warpbench::ui {

/// One line of plain text, whatever it holds, which is shortened when it does not fit.
class Label : public QLabel {
    Q_OBJECT

public:
    enum class Style : std::uint8_t { Body, Muted, Heading, Title, Figure };

    explicit Label(const QString& text = {}, Style style = Style::Body, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Style m_style;
};

/// Plain text that wraps, and can be selected and copied.
QLabel* makeParagraph(const QString& text = {});

/// A tooltip that shows `text` as it is, never as markup.
QString plainToolTip(const QString& text);

} // namespace warpbench::ui
