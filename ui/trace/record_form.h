#pragma once

#include "core/trace/settings.h"
#include "ui/widgets/forward.h"
#include "ui/widgets/job_host.h"

#include <QWidget>

namespace warpbench::ui {

class BridgeCard;
class SettingsForm;

/// What to record and, while that runs, its output and counts.
class RecordForm : public QWidget {
    Q_OBJECT

public:
    RecordForm();

    const SettingsForm& options() const { return *m_options; }

    void setSettings(const trace::Settings& settings);
    void setProgram(const QString& path);
    void setBusy(bool isBusy);
    void setJobHost(const JobHost& jobHost);
    void showUpdate(const QJsonObject& content);

signals:
    void submitted();
    void stopRequested();
    void filesChosen(const QStringList& paths);

private:
    QWidget* buildFields();
    QLayout* buildButtons();
    QStringList command() const;
    QJsonObject ownValues() const;
    QString wordIn(const QLineEdit& field) const;
    bool hasArgumentsInProgram() const;
    void refresh();

    JobHost m_jobHost;
    QPushButton* m_chooseFolder = nullptr;
    QLineEdit* m_program;
    QLineEdit* m_arguments;
    QLineEdit* m_folder;
    SettingsForm* m_options = nullptr;
    BridgeCard* m_bridge;
    QWidget* m_fields;
    QPushButton* m_open;
    QLabel* m_hint;
    QPushButton* m_record;
    QPushButton* m_stop;
    QWidget* m_counts;
    QWidget* m_outputCard;
    QPlainTextEdit* m_output;
    QString m_printed;
    QStringList m_recorded; ///< The command.
    bool m_isBusy = false;
    bool m_isRecording = false;
};

} // namespace warpbench::ui
