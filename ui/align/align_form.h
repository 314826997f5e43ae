#pragma once

#include "core/align/settings.h"

#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace warpbench::ui {

class ChainFields;
class FileBox;
struct Venue;

/// The files and options of a new alignment.
class AlignForm : public QWidget {
    Q_OBJECT

public:
    explicit AlignForm(QWidget* parent = nullptr);

    align::Settings settings() const;

    /// Takes all but the output file, which another run would overwrite.
    void setSettings(const align::Settings& settings);

    /// The first becomes the reference if there is none yet, and the others queries.
    void addFiles(QStringList paths);

    /// Call it once a job has written the file, so that the next does not replace it unasked.
    void clearOutput();

    void setBusy(bool isBusy);
    void setVenue(const Venue& venue);

signals:
    void submitted();
    void exampleRequested();

private:
    QWidget* buildOptions();
    QLayout* buildModeChoices();
    QLayout* buildOutputRow();
    QLayout* buildButtons();
    bool isGapped() const;
    void refresh();

    FileBox* m_reference;
    FileBox* m_queries;
    QComboBox* m_result;
    QButtonGroup* m_mode;
    QSpinBox* m_minLength;
    QComboBox* m_strands;
    QCheckBox* m_onlyAcgt;
    ChainFields* m_chains;
    QCheckBox* m_isTraced;
    QComboBox* m_device;
    QSpinBox* m_gpuMebibytes;
    QLineEdit* m_output;
    QPushButton* m_run;
    QPushButton* m_example;
    QLabel* m_hint;
    bool m_isBusy = false;
};

} // namespace warpbench::ui
