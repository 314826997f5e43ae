#pragma once

#include <QWidget>

class QVBoxLayout;

namespace warpbench::ui {

/// A rounded surface that groups what it holds.
class Card : public QWidget {
    Q_OBJECT

public:
    explicit Card(QWidget* parent = nullptr);

    QVBoxLayout* content() const { return m_content; }

protected:
    void paintEvent(QPaintEvent* event) override;

    /// The colour that marks the card out, or an invalid one for none.
    virtual QColor accent() const { return {}; }

private:
    QVBoxLayout* m_content;
};

} // namespace warpbench::ui
