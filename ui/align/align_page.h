#pragma once

#include "ui/widgets/page.h"

namespace warpbench::ui {

class AlignForm;

class AlignPage : public Page {
    Q_OBJECT

public:
    explicit AlignPage(QWidget* parent = nullptr);

    QString title() const override { return "Align"; }
    QString jobKind() const override;
    void showRun(const QString& projectPath, const Run& run) override;
    void setJobHost(const JobHost& jobHost) override;

    void addFiles(const QStringList& paths);
    void runExample();

private:
    AlignForm* m_form;
};

} // namespace warpbench::ui
