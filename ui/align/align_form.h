#pragma once

#include "core/align/settings.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class FileBox;
class SettingsForm;
struct JobHost;

/// The files and options of a new alignment.
class AlignForm : public QWidget {
    Q_OBJECT

public:
    AlignForm();

    const SettingsForm& options() const { return *m_options; }

    void setSettings(const align::Settings& settings);

    /// The first becomes the reference if there is none yet, and the others queries.
    void addFiles(QStringList paths);

    /// Once a job has written the chosen file, the next must not replace it unasked.
    void forgetOutput(const QString& writtenPath);

    void setBusy(bool isBusy);
    void setJobHost(const JobHost& jobHost);

signals:
    void submitted();
    void exampleRequested();

private:
    SettingsForm* buildOptions();
    QJsonObject ownValues() const;
    QLayout* buildOutputRow();
    bool alignsGaps() const;
    void refresh();

    FileBox* m_reference;
    FileBox* m_queries;
    QComboBox* m_result;
    QLineEdit* m_output;
    SettingsForm* m_options;
    QPushButton* m_run;
    QPushButton* m_example;
    QLabel* m_hint;
    bool m_isBusy = false;
};

} // namespace warpbench::ui
