#include "ui/remote/target_chooser.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "ui/remote/target_dialog.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace warpbench::ui {
namespace {

using remote::Target;

constexpr const char* targetsKey = "targets";
constexpr const char* chosenKey = "chosenTarget";

bool isDamaged(const QString& target)
{
    try {
        Target::parse(target);
        return false;
    } catch (const Error&) {
        return true;
    }
}

QString labelOf(const QString& text)
{
    if (text.isEmpty())
        return "This computer";
    const Target target = Target::parse(text);
    return joinedParts({target.login(), target.usesSlurm ? "Slurm" : "", target.slurm.partition,
                        target.slurm.nodes == "all" ? "all nodes" : target.slurm.nodes},
                       " · ");
}

} // namespace

TargetChooser::TargetChooser()
    : m_button(new QPushButton),
      m_choices(new QActionGroup(this)),
      m_targets(QSettings().value(targetsKey).toStringList())
{
    m_targets.removeIf(isDamaged);
    m_button->setObjectName("Run on");
    m_button->setAccessibleName(m_button->objectName());
    m_button->setMenu(new QMenu(m_button));
    m_button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setLayout(makeRow({new Label("Run on", Label::Style::Heading), {m_button, 1}}, spacing::normal,
                      {spacing::normal, spacing::normal, 0, 0}));
    connect(m_button->menu(), &QMenu::aboutToShow, this, &TargetChooser::listChoices);

    const QString chosen = QSettings().value(chosenKey).toString();
    choose(m_targets.contains(chosen) ? chosen : "");
}

void TargetChooser::choose(const QString& target)
{
    const Target parsed = target.isEmpty() ? Target() : Target::parse(target);
    const QString label = labelOf(target);
    const bool hasChanged = target != m_jobHost.target;
    m_jobHost = {target, parsed.name(), parsed.usesSlurm};
    m_button->setText(
        fontMetrics().elidedText(label, Qt::ElideRight, fontMetrics().horizontalAdvance(QString(17, '0'))));
    m_button->setToolTip(plainToolTip(
        target.isEmpty() ? "Jobs can also run on another machine, over SSH or through Slurm" : target));
    if (!hasChanged)
        return;
    QSettings().setValue(chosenKey, target);
    emit changed();
}

/// An empty one is new.
void TargetChooser::edit(const QString& target)
{
    auto* dialog =
        new TargetDialog(target.isEmpty() ? Target() : Target::parse(target), target.isEmpty(), window());
    connect(dialog, &QDialog::accepted, this,
            [this, dialog, target] { replace(target, dialog->target().toString()); });
    dialog->open();
}

void TargetChooser::replace(const QString& old, const QString& fresh)
{
    m_targets << fresh;
    m_targets.removeIf(
        [&](const QString& target) { return target.isEmpty() || (target == old && old != fresh); });
    m_targets.removeDuplicates();
    m_targets.sort();
    QSettings().setValue(targetsKey, m_targets);
    choose(fresh);
}

void TargetChooser::listChoices()
{
    QMenu& menu = *m_button->menu();
    menu.clear();
    menu.setToolTipsVisible(true);
    for (const QString& target : QStringList{QString()} + m_targets) {
        QAction* action =
            m_choices->addAction(menu.addAction(labelOf(target), this, [this, target] { choose(target); }));
        action->setCheckable(true);
        action->setChecked(target == m_jobHost.target);
        action->setToolTip(plainToolTip(target.isEmpty() ? action->text() : target));
    }
    menu.addSeparator();
    menu.addAction("&Add a machine…", this, [this] { edit({}); });
    menu.addAction("&Edit this one…", this, [this] { edit(m_jobHost.target); })
        ->setEnabled(m_jobHost.isRemote());
    menu.addAction("&Remove this one", this, [this] { replace(QString(m_jobHost.target), {}); })
        ->setEnabled(m_jobHost.isRemote());
}

} // namespace warpbench::ui
