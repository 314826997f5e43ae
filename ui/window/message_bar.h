#pragma once

#include <QWidget>

#include <functional>

namespace warpbench::ui {

/// Says what has just happened, and offers what might come next. It holds one message, and hides with none.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    struct Offer {
        QString text;
        std::function<void()> take;
    };

    explicit MessageBar(QWidget* parent = nullptr);

    void post(const QString& heading, const QString& text, const QList<Offer>& offers = {});

    /// The same, for what is not worth its room once the user has gone on to a run.
    void postInPassing(const QString& heading, const QString& text, const QList<Offer>& offers = {});
    void dropIfPassing();

private:
    QWidget* m_banner;
    bool m_isPassing = false;
};

} // namespace warpbench::ui
