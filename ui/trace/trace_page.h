#pragma once

#include "ui/widgets/page.h"

namespace warpbench::ui {

class RecordForm;

class TracePage : public Page {
    Q_OBJECT

public:
    explicit TracePage(QWidget* parent = nullptr);

    QString title() const override { return "Trace"; }
    QString jobKind() const override;
    void showRun(const QString& projectPath, const Run& run) override;
    void setJobHost(const JobHost& jobHost) override;
    void showUpdate(const QJsonObject& content) override;

    /// Adds another tool's trace to the project.
    void importFile(const QString& path);

    /// Fills in the form, and starts nothing.
    void offerProgram(const QString& path);

signals:
    /// Warpbench's own traces are projects, which only the window can open.
    void projectChosen(const QString& path);

private:
    RecordForm* m_form;
};

} // namespace warpbench::ui
