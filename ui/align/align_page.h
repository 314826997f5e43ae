#pragma once

#include "ui/widgets/page.h"

class QStackedLayout;

namespace warpbench::ui {

class AlignForm;
class ResultView;

class AlignPage : public Page {
    Q_OBJECT

public:
    explicit AlignPage(QWidget* parent = nullptr);

    QString title() const override { return "Align"; }
    QString jobKind() const override;
    void showStart() override;
    void showRun(const QString& projectPath, const Run& run) override;
    void setBusy(bool isBusy) override;

    void addFiles(const QStringList& paths);
    void runExample();

private:
    void replaceResult(ResultView* result);

    QStackedLayout* m_stack;
    AlignForm* m_form;
    ResultView* m_result = nullptr;
    bool m_isBusy = false;
};

} // namespace warpbench::ui
