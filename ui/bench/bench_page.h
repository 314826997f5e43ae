#pragma once

#include "ui/widgets/page.h"

#include <QMap>

class QCheckBox;

namespace warpbench::ui {

class GpuJobForm;
class GpuWatcher;
class Label;

class BenchPage : public Page {
    Q_OBJECT

public:
    explicit BenchPage(GpuWatcher* watcher, QWidget* parent = nullptr);

    QString title() const override { return "Benchmarks"; }
    QString jobKind() const override;
    void showRun(const QString& projectPath, const Run& run) override;
    void showUpdate(const QJsonObject& content) override;

private:
    struct Row {
        QCheckBox* isChosen = nullptr;
        Label* gist = nullptr;
    };

    QWidget* buildList();
    QStringList chosenNames() const;

    QMap<QString, Row> m_rows; ///< By benchmark.
    SettingsForm* m_options;
    GpuJobForm* m_form;
};

} // namespace warpbench::ui
