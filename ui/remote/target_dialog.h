#pragma once

#include "core/remote/target.h"
#include "ui/widgets/question.h"

namespace warpbench::ui {

/// Describes a machine to run jobs on.
class TargetDialog : public FormDialog {
    Q_OBJECT

public:
    TargetDialog(const remote::Target& target, bool isNew, QWidget* parent);

    /// Throws while the fields make no sense.
    remote::Target target() const;

private:
    void addSlurmField(const QString& label, const QString& setting, const QString& value,
                       const QString& placeholder);
    void refresh();

    QFormLayout* m_form;
    QLineEdit* m_machine;
    QCheckBox* m_usesSlurm;
    QList<std::pair<QString, QLineEdit*>> m_slurmFields; ///< By their settings' names.
    QLabel* m_outcome;
};

} // namespace warpbench::ui
