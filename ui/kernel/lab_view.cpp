#include "ui/kernel/lab_view.h"

#include "core/base/file_names.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/capture/skeleton.h"
#include "core/kernel/job_files.h"
#include "core/kernel/lab.h"
#include "core/kernel/problem.h"
#include "core/kernel/toolkit.h"
#include "ui/kernel/code_views.h"
#include "ui/kernel/result_views.h"
#include "ui/kernel/source_document.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/question.h"
#include "ui/widgets/settings_form.h"

#include <QDir>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSplitter>

namespace warpbench::ui {
namespace {

using kernel::Settings;

constexpr int pauseMs = 300;

QWidget* tabOf(const LayoutItems& items)
{
    return holding(makeColumn(items, spacing::tight,
                              {spacing::tight, spacing::normal, spacing::tight, spacing::normal}));
}

} // namespace

LabView::LabView(const QString& workerProgram)
    : m_editor(new SourceEditor),
      m_document(new SourceDocument(m_editor, this)),
      m_form(new SettingsForm(kernel::settingTable(), {[this] {
                                  return QJsonObject{{"subcommand", m_subcommand},
                                                     {"file", m_document->path()},
                                                     {"capture", m_savedCapture}};
                              }})),
      m_state(new Label({}, Label::Style::Muted)),
      m_conflict(new Banner),
      m_capturing(new Banner),
      m_tabs(new TabCard),
      m_build(makeCentredNote("Building…")),
      m_result(makeCentredNote("Run the kernel to check it and time it.")),
      m_ptx(new ListingView("PTX")),
      m_sass(new ListingView("SASS")),
      m_disassembly([this](const Error& error) { m_original->setListing({}, error.messageAndAdvice()); }),
      m_builder(workerProgram)
{
    auto* card = new Card;
    card->content()->addWidget(m_editor);
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(spacing::normal);
    splitter->addWidget(card);
    splitter->addWidget(buildSide());
    splitter->setSizes({600, 420});
    rememberSizes(splitter, "kernelLab");
    layOut(
        this,
        {buildHeader(),
         m_conflict,
         m_capturing,
         {splitter, 1},
         makeRow(
             {{new Label(
                   "Lines that begin with '// lab:' give the sizes, the launch and the check. F1 lists them.",
                   Label::Style::Muted),
               1},
              onClick(makeLargeButton("Tune"), this, [this] { submit("tune"); }),
              onClick(makeMainButton("Run"), this, [this] { submit("run"); })})});
    onClick(m_conflict->addButton("Replace it with the file's"), this,
            [this] { reporting([this] { m_document->open(m_document->path()); }); });
    onClick(m_capturing->addButton("Stop the program"), this, &LabView::stopRequested);

    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMs);
    connect(&m_pause, &QTimer::timeout, this, &LabView::build);
    connect(&m_builder, &WorkerProcess::updated, this, &LabView::showBuild);
    connect(&m_builder, &WorkerProcess::failed, this, &LabView::showBuildError);
    connect(&m_builder, &WorkerProcess::ended, this, &LabView::build, Qt::QueuedConnection);
    connect(m_form, &SettingsForm::changed, &m_pause, qOverload<>(&QTimer::start));
    connect(m_document, &SourceDocument::changed, this, &LabView::refresh);
    connect(m_document, &SourceDocument::failed, this, &LabView::failed);
    connect(m_editor, &SourceEditor::saveRequested, this, [this] { save([] {}); });
}

QLayout* LabView::buildHeader()
{
    QPushButton* examples = makeButton("Examples");
    examples->setMenu(new QMenu(examples));
    for (const QString name : {"Vector add", "Transpose", "Reduction", "Stencil", "Matrix product"})
        examples->menu()->addAction(name, this,
                                    [this, name] { afterSaving([this, name] { openExample(name); }); });
    const auto choose = [this] {
        askForFiles(this, "Open a kernel",
                    {"CUDA source, captures, T1 and cache files (*.cu *.cuh *.wbcapture *.json *.json.gz)",
                     "All files (*)"},
                    false, [this](const QStringList& paths) { emit fileChosen(paths.front()); });
    };
    m_state->setObjectName("file");
    return makeRow(
        {{makeColumn({new Label("Kernel lab", Label::Style::Title), m_state}, 0), 1},
         examples,
         onClick(makeButton("Capture…", "Take a launch from a program"), this, &LabView::captureRequested),
         onClick(makeButton("Open…"), this, choose),
         onClick(makeButton("Save", "Ctrl+S in the editor"), this, [this] { save([] {}); })});
}

QWidget* LabView::buildSide()
{
    for (Label* hint : m_form->findChildren<Label*>()) // There is room for them only as tooltips.
        hint->clear();
    m_tabs->addTab("Build", holding(makeColumn({m_build})));
    m_resultTab = m_tabs->addTab("Result", holding(makeColumn({m_result})));
    m_tabs->addTab("Launch", makeScrolling("Launch", holding(makeColumn({m_form, LayoutItem::room(1)}, 0,
                                                                        spacing::insideTab))));
    for (ListingView* listing : {m_ptx, m_sass}) {
        m_tabs->addTab(listing->objectName(), tabOf({listing}));
        connect(m_editor, &SourceEditor::cursorPositionChanged, listing,
                [listing](int line) { listing->follow(line + 1); });
        connect(listing, &ListingView::sourceLineChosen, m_editor,
                [this](int line) { m_editor->setCursorPosition(line - 1, 0); });
    }
    return m_tabs;
}

void LabView::showEvent(QShowEvent* /*event*/)
{
    if (m_document->path().isEmpty() && !m_document->takeUpDraft())
        openExample("Vector add");
    m_pause.start();
}

void LabView::open(const QString& path)
{
    if (QFileInfo(path).absoluteFilePath() == m_document->path())
        return;
    afterSaving([this, path] {
        m_document->open(path);
        forgetSavedRun();
    });
}

void LabView::edit(const Settings& saved)
{
    afterSaving([this, saved] {
        Settings own = saved;
        const kernel::Problem problem(saved, kernel::DeviceCode::Options().hasHeader);
        m_savedPaths = problem.arrayPaths;
        m_savedCapture.clear();
        (problem.experiment.capture.isEmpty() ? m_savedCapture : m_savedPaths[problem.experiment.capture]) =
            saved.capturePath;
        m_savedPaths.removeIf(
            [](const std::pair<const QString&, QString&>& entry) { return entry.second.isEmpty(); });
        m_savedSources = std::exchange(own.sources, {});
        own.outputPath = own.savedBuffer = {};
        own.isForced = false;
        const QString name = QFileInfo(saved.path).fileName();
        m_document->start(name, m_savedSources.value(name));
        m_form->setSettings(own.toJson());
    });
}

void LabView::replaceCaptured(const QString& capturePath)
{
    afterSaving([this, path = QFileInfo(capturePath).absoluteFilePath()] {
        const QString skeleton = skeletonOf(kernel::readCapture(path), path);
        forgetSavedRun();
        m_document->start("replacement.cu", skeleton);
    });
}

void LabView::replay(const QString& capturePath)
{
    reporting([&] {
        const Settings form = Settings::fromJson(m_form->request().settings);
        Settings settings;
        settings.capturePath = QFileInfo(capturePath).absoluteFilePath();
        settings.wantsCounters = form.wantsCounters;
        settings.isSanitized = form.isSanitized;
        settings.gpuIndex = form.gpuIndex;
        settings.timeoutSeconds = form.timeoutSeconds;
        emit submitted({kernel::jobKind, settings.toJson()});
    });
}

void LabView::showCapturing(const QString& text)
{
    if (text.isNull())
        m_capturing->hide();
    else
        m_capturing->showMessage(Banner::Severity::Note, text, "Capture");
}

void LabView::forgetSavedRun()
{
    m_savedSources.clear();
    m_savedPaths.clear();
    m_savedCapture.clear();
}

void LabView::openExample(const QString& name)
{
    const QString file = name.toLower().replace(' ', '_') + ".cu";
    forgetSavedRun();
    m_document->start(file, QString::fromUtf8(readFileStart(":/kernels/" + file, 1 << 20)));
}

void LabView::afterSaving(const std::function<void()>& next)
{
    if (!m_document->isModified()) {
        reporting(next);
        return;
    }
    ask(this, QString("Save the changes to %1?").arg(QFileInfo(m_document->path()).fileName()),
        QMessageBox::Save | QMessageBox::Discard, [this, next](int answer) {
            if (answer == QMessageBox::Save)
                save(next);
            else if (answer == QMessageBox::Discard)
                reporting(next);
        });
}

void LabView::save(const std::function<void()>& next)
{
    const auto write = [this, next](const QString& path) {
        reporting([&] {
            m_document->saveAs(path);
            next();
        });
    };
    if (m_document->canSaveInPlace())
        write(m_document->path());
    else
        askWhereToSave(
            this,
            m_document->hasFile() && !m_document->isInConflict() ? "Save a copy: the file is not UTF-8"
                                                                 : "Save the kernel",
            {"CUDA source (*.cu)", "All files (*)"}, QFileInfo(m_document->path()).completeBaseName(), write);
}

void LabView::reporting(const std::function<void()>& action)
try {
    action();
} catch (const Error& error) {
    emit failed(error);
}

Settings LabView::settingsFor(const QString& subcommand)
{
    const QScopedValueRollback own(m_subcommand, subcommand);
    Settings settings = Settings::fromJson(m_form->request().settings);
    if (settings.action == Settings::Action::Tune) // The form's is for a buffer.
        settings.outputPath.clear();
    if (m_savedSources.size() > 1 && !m_document->hasFile()) {
        settings.sources = m_savedSources;
        settings.sources[m_document->path()] = m_editor->text();
    } else {
        kernel::gatherSources(settings, {}, m_editor->text());
    }
    if (!m_savedSources.isEmpty()) {
        settings.capturePath = m_savedCapture;
        kernel::locateFiles(settings, m_savedPaths);
    }
    return settings;
}

void LabView::submit(const QString& subcommand)
{
    reporting([&] { emit submitted({kernel::jobKind, settingsFor(subcommand).toJson()}); });
}

void LabView::showResult(QWidget* summary)
{
    replaceWidget(m_result, summary);
    m_tabs->setCurrentIndex(m_resultTab);
    m_editor->setFocus();
}

void LabView::refresh()
{
    m_state->setText(QDir::toNativeSeparators(m_document->path()) +
                     (m_document->isModified() ? " · not saved" : ""));
    if (m_document->isInConflict())
        m_conflict->showMessage(Banner::Severity::Warning,
                                "The file has been changed elsewhere too. The text here is yours.");
    else
        m_conflict->hide();
    m_pause.start();
}

void LabView::build()
try {
    if (!isVisible() || m_pause.isActive())
        return;
    Settings settings = settingsFor("build");
    if (settings.toJson() == m_built)
        return;
    if (m_builder.isRunning()) {
        m_builder.cancel();
        return;
    }
    m_built = settings.toJson();
    followCapture(settings.capturePath);
    settings.wantsSass = !kernel::toolkitProgram("nvdisasm").isEmpty();
    if (settings.architecture.isEmpty())
        settings.architecture = m_architecture;
    m_builder.start({{kernel::jobKind, settings.toJson()}, ""});
} catch (const Error& error) {
    m_built = {};
    showBuildError(error);
}

void LabView::followCapture(const QString& path)
{
    if (std::exchange(m_shownCapture, path) == path)
        return;
    if (m_original == nullptr) {
        m_original = new ListingView("Original");
        m_replay = onClick(makeButton("Replay the original"), this, [this] { replay(m_shownCapture); });
        m_tabs->addTab("Original", tabOf({{m_original, 1}, makeRow({m_replay, LayoutItem::room(1)})}));
    }
    m_replay->setEnabled(!path.isEmpty());
    m_disassembly.cancel();
    m_original->setListing({}, path.isEmpty() ? "This source runs on no capture."
                                              : "Reading the captured kernel…");
    if (!path.isEmpty())
        m_disassembly.start(
            [path](const std::stop_token& stop) { return sassOf(kernel::readCapture(path), stop); },
            [this](const kernel::Listing& sass) { m_original->setListing(sass, {}); });
}

void LabView::showBuild(const QJsonObject& content)
{
    const auto lab = decode<kernel::Lab>(content);
    if (m_architecture.isEmpty() && m_built.value("arch").toString().isEmpty())
        m_architecture = lab.build.architecture;
    const QString name = QFileInfo(m_document->path()).fileName();
    m_editor->showDiagnostics(lab.build.diagnostics, name);
    replaceWidget(m_build, makeBuildSummary(lab, [this, name](const kernel::Diagnostic& one) {
                      if (one.file == name && one.line > 0)
                          m_editor->goTo(one.line);
                  }));
    const QString unbuilt = "There is no code until the source builds.";
    const QString unread = kernel::toolkitProgram("nvdisasm").isEmpty()
                               ? "SASS needs nvdisasm, which comes with the CUDA Toolkit."
                               : "nvdisasm has not read this build.";
    m_ptx->setListing(lab.build.ptx, unbuilt);
    m_sass->setListing(lab.build.sass, lab.build.kernels.isEmpty() ? unbuilt : unread);
}

void LabView::showBuildError(const Error& error)
{
    kernel::Lab lab;
    lab.build.diagnostics << kernel::Diagnostic::of(error);
    showBuild(encodeFields(lab));
}

} // namespace warpbench::ui
