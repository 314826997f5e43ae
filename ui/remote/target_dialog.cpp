#include "ui/remote/target_dialog.h"

#include "core/base/error.h"
#include "core/base/shell.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QProcess>

namespace warpbench::ui {

TargetDialog::TargetDialog(const remote::Target& target, bool isNew, QWidget* parent)
    : FormDialog(parent, isNew ? "Add a machine" : "Edit the machine", isNew ? "Add" : "Save"),
      m_form(makeForm()),
      m_machine(makeField("Machine", "user@host:port, or a name in your ssh configuration")),
      m_usesSlurm(new QCheckBox("Submit jobs through Slurm")),
      m_outcome(makeParagraph())
{
    const remote::SlurmOptions& slurm = target.slurm;
    m_machine->setText(target.login());
    m_usesSlurm->setChecked(target.usesSlurm);
    m_form->addRow("Machine", m_machine);
    m_form->addRow("Queue", m_usesSlurm);
    addSlurmField("Partition", "partition", slurm.partition, "The cluster's default");
    addSlurmField("GPUs", "gpus", slurm.gpus, "One for each job. Or such as 2, or a100:2");
    addSlurmField("Time limit", "time", slurm.timeLimit, "The partition's. Or such as 90m, or 1-12:00:00");
    addSlurmField("Nodes", "nodes", slurm.nodes, "Any one. With all or gpu[01-16], a test runs on each");
    addSlurmField("Most jobs", "jobs", QString::number(slurm.maxJobs),
                  "That share an alignment's query files");
    addSlurmField("For sbatch", "sbatch", joinedWords(slurm.extras), "Such as --account=lab --mem=64G");
    m_outcome->setObjectName("outcome");
    m_outcome->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_outcome->setAlignment(Qt::AlignTop);
    fill(content(),
         {makeParagraph(
              "Warpbench connects with your own ssh, its configuration and its keys. It keeps no password."),
          m_form,
          {m_outcome, 1}});

    connect(m_machine, &QLineEdit::textChanged, this, &TargetDialog::refresh);
    connect(m_usesSlurm, &QCheckBox::toggled, this, &TargetDialog::refresh);
    m_machine->setFocus();
    refresh();
}

void TargetDialog::addSlurmField(const QString& label, const QString& setting, const QString& value,
                                 const QString& placeholder)
{
    QLineEdit* field = makeField(label, placeholder);
    field->setText(value);
    m_form->addRow(label, field);
    m_slurmFields.emplaceBack(setting, field);
    connect(field, &QLineEdit::textChanged, this, &TargetDialog::refresh);
}

remote::Target TargetDialog::target() const
{
    const QString machine = m_machine->text().trimmed();
    if (machine.isEmpty() && !m_usesSlurm->isChecked())
        throw UsageError("Name the machine as you would for ssh. With Slurm, leave it empty if "
                         "this computer is the cluster's login node.");
    const QString scheme = m_usesSlurm->isChecked() ? "slurm://" : "ssh://";
    remote::Target target = remote::Target::parse(machine.contains("://") ? machine : scheme + machine);
    for (const auto& [setting, field] : m_slurmFields) {
        const QString text = m_usesSlurm->isChecked() ? field->text().trimmed() : "";
        for (const QString& value :
             setting == "sbatch" || text.isEmpty() ? QProcess::splitCommand(text) : QStringList{text})
            target.slurm.set(setting, value);
    }
    return target;
}

void TargetDialog::refresh()
{
    for (const auto& [setting, field] : m_slurmFields) {
        field->setEnabled(m_usesSlurm->isChecked());
        m_form->labelForField(field)->setEnabled(m_usesSlurm->isChecked());
    }
    try {
        m_outcome->setText("In a command: " + commandLine({"--on", target().toString()}));
        actionButton()->setEnabled(true);
    } catch (const Error& error) {
        m_outcome->setText(error.messageAndAdvice());
        actionButton()->setEnabled(false);
    }
}

} // namespace warpbench::ui
