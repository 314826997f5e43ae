#pragma once

#include "ui/widgets/card.h"

#include <QWidget>

#include <cstdint>
#include <functional>

namespace warpbench {
class Error;
}

namespace warpbench::ui {

/// Shows a note or a problem in the page, where a dialog would interrupt. Hidden until it has one.
class Banner : public Card {
    Q_OBJECT

public:
    enum class Severity : std::uint8_t { Note, Warning, Error, Success };

    explicit Banner(QWidget* parent = nullptr);

    /// Without a heading, it is headed by its severity.
    void showMessage(Severity severity, const QString& text, const QString& heading = {});

    /// Errors can be dismissed.
    void showError(const Error& error);

    /// It stands after the text, and the banner owns it.
    QAbstractButton* addButton(const QString& text);

    QString text() const;

protected:
    QColor accent() const override;

private:
    Severity m_severity = Severity::Note;
    QLabel* m_kind;
    QLabel* m_text;
    QHBoxLayout* m_row;
    QAbstractButton* m_dismiss;
};

/// Says what has just happened, and offers what might come next. It holds one message, and hides with none.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    struct Offer {
        QString text;
        std::function<void()> take;
    };

    MessageBar();

    void post(const QString& heading, const QString& text, const QList<Offer>& offers = {});

    /// The same, for what is not worth its room once the user has gone on to a run.
    void postInPassing(const QString& heading, const QString& text, const QList<Offer>& offers = {});
    void dropIfPassing();

private:
    QWidget* m_banner;
    bool m_isPassing = false;
};

} // namespace warpbench::ui
