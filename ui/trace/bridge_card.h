#pragma once

#include "core/trace/settings.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/card.h"

namespace warpbench::ui {

class Banner;

/// Appears for a Windows program on Linux: whether the Wine bridge can serve it, and the prefix to run it in.
class BridgeCard : public Card {
    Q_OBJECT

public:
    BridgeCard();

    /// It hides for any other kind of program.
    void setProgram(const QString& path);

    /// Empty unless the program is for Windows.
    QString prefixPath() const;
    void setPrefixPath(const QString& path);

    /// The program is on its own from then on, and outlives the window.
    void startUntraced(const std::function<trace::Settings()>& settings);

signals:
    void startRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void installOrRemove();
    void refresh();
    void showState();
    void showError(const Error& error);

    QString m_program;
    Banner* m_verdict;
    QLineEdit* m_prefix;
    QLabel* m_state;
    QPushButton* m_install;
    BackgroundTask m_test;
    BackgroundTask m_start;
};

} // namespace warpbench::ui
