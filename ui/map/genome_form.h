#pragma once

#include "core/job/run.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench {
class SettingTable;
}

namespace warpbench::ui {

class FileBox;
class QuestionRow;
class SettingsForm;
struct JobHost;

/// For a dialog that opens them.
QStringList sequenceFilters();

/// A question about genomes, their files, and the options of the job that answers it.
class GenomeForm : public QWidget {
    Q_OBJECT

public:
    GenomeForm();

    const SettingsForm& options() const;

    /// Of any job that it can start.
    void setRequest(const Request& request);

    /// The first becomes the reference if there is none yet, and the others queries. One that has only
    /// features gives the genes.
    void addFiles(QStringList paths);

    /// Once a job has written the chosen file, the next must not replace it unasked.
    void forgetOutput(const QString& writtenPath);
    void setBusy(bool isBusy);
    void setJobHost(const JobHost& jobHost);

signals:
    void submitted();
    void exampleRequested();
    void fileChosen(const QString& path); ///< Another program's alignments.

private:
    /// Those of one kind of job.
    struct Options {
        QLineEdit* output;
        SettingsForm* form;
    };

    const Options& current() const;
    Options buildOptions(const SettingTable& table,
                         const QList<std::pair<QString, QLayout*>>& firstRows = {});
    QLayout* buildGenes();
    void chooseOutput(QLineEdit* output);
    bool isMapping() const;
    bool alignsGaps() const;
    void refresh();

    QuestionRow* m_question;
    FileBox* m_reference;
    FileBox* m_queries;
    QLineEdit* m_genes;
    Options m_mapping;
    Options m_variants;
    Options m_alignment;
    QPushButton* m_run;
    QLabel* m_hint;
    bool m_isBusy = false;
};

} // namespace warpbench::ui
