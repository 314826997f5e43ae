#include "ui/window/run_actions.h"

#include "core/base/process.h"
#include "core/base/units.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/window/open_project.h"
#include "ui/window/project_actions.h"
#include "ui/window/rerun_dialog.h"
#include "ui/window/run_dialogs.h"

#include <QDesktopServices>
#include <QMenu>
#include <QUrl>

namespace warpbench::ui {
namespace {

QString subjectOf(const QList<Run>& runs)
{
    return runs.size() == 1 ? runs.front().name : formatCount(runs.size(), "run", "runs");
}

QString listOf(const QList<Run>& runs)
{
    constexpr qsizetype maxLetters = 300;
    QStringList parts;
    for (const Run& run : runs)
        parts << QString("run %1, %2").arg(QString::number(run.id), run.name);
    return runs.size() == 1 ? subjectOf(runs) : elided(subjectOf(runs) + ": " + parts.join("; "), maxLetters);
}

} // namespace

RunActions::RunActions(QWidget* window, OpenProject& project, Sidebar& sidebar, MessageBar& messages,
                       QString reportProgram)
    : QObject(window),
      m_window(window),
      m_project(project),
      m_sidebar(sidebar),
      m_messages(messages),
      m_reportProgram(std::move(reportProgram)),
      m_inputTask([this](const Error& error) { fail(error); }),
      m_reportTask([this](const Error& error) { fail(error); })
{
}

void RunActions::addTo(QMenu& menu)
{
    m_compare =
        menu.addAction("&Compare", Qt::CTRL | Qt::Key_D, this, [this] { emit comparisonRequested(sides()); });
    m_report = menu.addAction("&Report…", Qt::CTRL | Qt::Key_E, this, &RunActions::report);
    m_again = menu.addAction("Run &again", Qt::CTRL | Qt::Key_R, this, &RunActions::runAgain);
    menu.addSeparator();
    m_annotate = menu.addAction("&Name and note…", Qt::Key_F2, this, &RunActions::annotate);
    m_copy = menu.addAction("Copy to a &project…", this, &RunActions::copyToProject);
    m_delete = menu.addAction("&Delete", QKeySequence::Delete, this, &RunActions::deleteRuns);
    m_delete->setShortcutContext(Qt::WidgetShortcut);
    m_undo = menu.addAction("&Undo the deletion", QKeySequence::Undo, this, &RunActions::undo);
    m_sidebar.offer(menu, {m_compare, m_report});
    m_compare->setToolTip("Compare a run with its neighbour of the same kind, or select two.\nOf more, the "
                          "older half is taken as before.");
    m_report->setToolTip(
        "Save the selected runs, or else all that are listed, as HTML, PDF, Markdown, CSV or JSON");

    connect(&m_sidebar, &Sidebar::selectionChanged, this, &RunActions::refresh);
    for (const auto signal : {&OpenProject::changed, &OpenProject::replaced, &OpenProject::busyChanged})
        connect(&m_project, signal, this, &RunActions::refresh);
    refresh();
}

QList<Run> RunActions::runsWith(const QList<qint64>& ids) const
{
    QList<Run> runs = m_project.runs();
    runs.removeIf([&](const Run& run) { return !std::ranges::binary_search(ids, run.id); });
    return runs;
}

QList<Run> RunActions::selectedRuns() const
{
    return runsWith(m_sidebar.selectedIds());
}

/// Both are empty if the selection cannot be compared.
ComparedRuns RunActions::sides() const
{
    QList<Run> runs = selectedRuns();
    const auto isOfAnotherKind = [kind = runs.value(0).request.kind](const Run& run) {
        return run.request.kind != kind;
    };
    if (runs.size() == 1) {
        QList<Run> alike = m_project.runs();
        alike.removeIf(isOfAnotherKind);
        const qsizetype place = std::ranges::find(alike, runs.front().id, &Run::id) - alike.begin();
        runs = alike.mid(std::max<qsizetype>(0, place - 1), 2);
    }
    if (runs.size() < 2 || std::ranges::any_of(runs, isOfAnotherKind))
        return {};
    std::ranges::stable_sort(runs, {}, &Run::started); // A run copied from elsewhere has a new number.
    const qsizetype half = runs.size() / 2;
    return {idsOf(runs.first(half)), idsOf(runs.sliced(half))};
}

void RunActions::refresh()
{
    const bool isReady = !m_project.isBusy();
    const qsizetype count = isReady ? selectedRuns().size() : 0;
    m_compare->setEnabled(isReady && !sides().earlier.isEmpty());
    m_report->setEnabled(isReady && (m_comparison || !m_sidebar.listedIds().isEmpty()));
    const bool isWritable = !m_project.isReadOnly();
    const bool areIntact = std::ranges::none_of(selectedRuns(), isDamaged);
    m_again->setEnabled(count == 1 && areIntact && isWritable);
    m_annotate->setEnabled(count == 1 && areIntact && isWritable);
    m_copy->setEnabled(count > 0 && areIntact);
    m_delete->setEnabled(count > 0 && isWritable);
    m_undo->setEnabled(isReady && m_project.canUndo());
}

void RunActions::fail(const Error& error)
{
    emit statusChanged("Ready");
    emit failed(error);
}

void RunActions::report()
{
    if (m_reportTask.isRunning()) {
        m_messages.post("One moment", "The last report is still being written.");
        return;
    }
    const QList<Run> runs =
        selectedRuns().isEmpty() ? intactAmong(runsWith(m_sidebar.listedIds())) : selectedRuns();
    const ComparedRuns chosen = m_comparison.value_or(ComparedRuns{{}, idsOf(runs)});
    const ReportOrder order{{m_project.path(), chosen.later}, {m_project.path(), chosen.earlier}, {}};
    askForReport(
        m_window, order, m_comparison ? "Comparison" : subjectOf(runs), [this](const ReportOrder& complete) {
            emit statusChanged("Writing the report…");
            m_reportTask.start(
                [complete, program = m_reportProgram](const std::stop_token& stop) {
                    if (const ProcessResult result =
                            runProcess({program, {"--report", complete.toJson()}}, stop);
                        result.exitCode != 0)
                        throw JobError("The report could not be written.", result.messages);
                    return complete.outputPath;
                },
                [this](const QString& path) {
                    emit statusChanged("Ready");
                    m_messages.postInPassing(
                        "Report saved", path,
                        {{"Open it", [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
                });
        });
}

void RunActions::annotate()
{
    const Run run = selectedRuns().front();
    askForNameAndNote(m_window, run, [this, id = run.id](const QString& name, const QString& note) {
        m_project.annotate(id, name, note);
    });
}

/// It asks only if there is something to know.
void RunActions::runAgain()
{
    emit statusChanged("Checking the inputs…");
    m_inputTask.start([run = selectedRuns().front(), path = m_project.path()](
                          const std::stop_token& stop) { return Rerun(run, path, stop); },
                      [this](const Rerun& rerun) {
                          emit statusChanged("Ready");
                          const auto isSame = [](const Rerun::Input& input) {
                              return input.state == Rerun::Input::State::Same;
                          };
                          if (rerun.repetition().cautions.isEmpty() && rerun.missingSecrets().isEmpty() &&
                              std::ranges::all_of(rerun.inputs(), isSame)) {
                              emit jobRequested(rerun.repetition().request, {});
                              return;
                          }
                          auto* dialog = new RerunDialog(rerun, m_window);
                          connect(dialog, &QDialog::accepted, this, [this, dialog] {
                              emit jobRequested(dialog->repetition().request, dialog->repetition().target);
                          });
                          dialog->open();
                      });
}

void RunActions::copyToProject()
{
    askWhereToAdd(m_window, "Add the runs to a project, or start one", projectFilter,
                  [this, runs = selectedRuns()](const QString& path) {
                      m_project.copyRuns(idsOf(runs), path, [this, runs, path] {
                          m_messages.post("Copied", QString("%1, to %2").arg(subjectOf(runs), path));
                      });
                  });
}

void RunActions::deleteRuns()
{
    const QList<Run> runs = selectedRuns();
    m_sidebar.selectRuns({}); // A second key press has nothing to delete.
    m_project.deleteRuns(idsOf(runs), [this, runs] {
        m_messages.post("Deleted", listOf(runs), {{"Undo", [this] { m_undo->trigger(); }}});
    });
}

void RunActions::undo()
{
    m_messages.hide();
    m_project.undoDeletion([this](const QList<qint64>& ids) { m_sidebar.selectRuns(ids); });
}

} // namespace warpbench::ui
