#include "ui/trace/record_form.h"

#include "core/base/units.h"
#include "core/job/path_marks.h"
#include "ui/trace/bridge_card.h"
#include "ui/trace/output_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/settings_form.h"

#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QScrollBar>

namespace warpbench::ui {
namespace {

QList<Figure> countsIn(const QJsonObject& content)
{
    const auto count = [&](const char* key) { return formatCount(content[key].toInteger()); };
    return {{"Calls", count("calls"), "so far"},
            {"Kernels", count("kernels"), "so far"},
            {"Copies", count("copies"), "so far"},
            {"Lost records", count("dropped"), "so far"}};
}

} // namespace

RecordForm::RecordForm()
    : m_program(makeField("Program", {})),
      m_arguments(makeField("Arguments", "Put double quotes around one that has spaces")),
      m_folder(makeField("Folder", {})),
      m_bridge(new BridgeCard),
      m_fields(buildFields()),
      m_open(makeLargeButton("Open a trace…")),
      m_hint(new Label({}, Label::Style::Muted)),
      m_record(makeMainButton("Record")),
      m_stop(makeLargeButton("Stop")),
      m_counts(new QWidget),
      m_output(makeOutputView())
{
    m_outputCard = new Card("Output", {{m_output, 1}});
    layOut(this,
           {makeHeader("Trace",
                       "See what a program asks of the GPU: which call failed, and where the time went."),
            m_fields,
            buildButtons(),
            m_counts,
            {m_outputCard, 1},
            LayoutItem::room()});
    connect(m_program, &QLineEdit::textChanged, this, &RecordForm::refresh);
    connect(m_folder, &QLineEdit::textChanged, this, &RecordForm::refresh);
    connect(m_bridge, &BridgeCard::startRequested, this, [this] {
        m_bridge->startUntraced([this] { return trace::Settings::fromJson(m_options->request().settings); });
    });
    setJobHost({});
}

QWidget* RecordForm::buildFields()
{
    QBoxLayout* programRow = withChooser(m_program, [this] {
        askForFiles(this, "Choose a program", {}, false,
                    [this](const QStringList& paths) { setProgram(paths.front()); });
    });

    QBoxLayout* folderRow = withChooser(m_folder, [this] {
        askForFolder(this, "Choose the folder to run in",
                     [this](const QString& path) { m_folder->setText(path); });
    });
    m_chooseFolder = qobject_cast<QPushButton*>(folderRow->itemAt(1)->widget());
    m_options = new SettingsForm(
        trace::settingTable(),
        {[this] { return ownValues(); },
         {{"Program", programRow}, {"Arguments", makeRow({m_arguments})}, {"Folder", folderRow}}});
    return holding(makeColumn({new Card("Record a program", {m_options}), m_bridge}));
}

QLayout* RecordForm::buildButtons()
{
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_open->setToolTip("Warpbench's own, PyTorch's Chrome JSON, or an SQLite export of Nsight Systems");
    m_stop->setToolTip("End the program, and keep its trace");
    connect(m_record, &QPushButton::clicked, this, &RecordForm::submitted);
    connect(m_stop, &QPushButton::clicked, this, [this] {
        m_stop->setEnabled(false);
        emit stopRequested();
    });
    connect(m_open, &QPushButton::clicked, this, [this] {
        askForFiles(this, "Open a trace, or those of a job's ranks",
                    {"Traces (*.wbtrace *.json *.json.gz *.sqlite *.sqlite.gz)"}, true,
                    [this](const QStringList& paths) { emit filesChosen(paths); });
    });
    return makeRow({m_open, {m_hint, 1}, m_record, m_stop});
}

QString RecordForm::wordIn(const QLineEdit& field) const
{
    return m_jobHost.isRemote() ? withRemoteHome(field.text().trimmed()) : pathIn(field);
}

QStringList RecordForm::command() const
{
    return QStringList{wordIn(*m_program)} + QProcess::splitCommand(m_arguments->text());
}

QJsonObject RecordForm::ownValues() const
{
    const QString program = command().front();
    QString folder = wordIn(*m_folder);
    if (!m_jobHost.isRemote() && folder.isEmpty() && QDir::isAbsolutePath(program) &&
        QFileInfo(program).isFile())
        folder = QFileInfo(program).path();
    return {{"command", encode(command())}, {"folder", folder}, {"wine_prefix", m_bridge->prefixPath()}};
}

void RecordForm::setSettings(const trace::Settings& settings)
{
    m_program->setText(settings.command.value(0));
    m_arguments->setText(joinedWords(settings.command.mid(1)));
    m_folder->setText(settings.folder);
    m_bridge->setPrefixPath(settings.winePrefix);
    m_options->setSettings(settings.toJson());
}

void RecordForm::setProgram(const QString& path)
{
    m_program->setText((m_jobHost.isRemote() ? localMark : QLatin1StringView()) +
                       QFileInfo(path).absoluteFilePath());
}

void RecordForm::setJobHost(const JobHost& jobHost)
{
    m_jobHost = jobHost;
    m_program->setPlaceholderText(
        jobHost.isRemote()
            ? QString("A path or a name on %1. One that you choose here is sent there").arg(jobHost.name)
            : "A path, or a name such as python3");
    m_folder->setPlaceholderText(jobHost.isRemote() ? "Your home folder there"
                                                    : "The program's own, if it is given as a path");
    m_chooseFolder->setDisabled(jobHost.isRemote());
    refresh();
}

void RecordForm::setBusy(bool isBusy)
{
    m_isBusy = isBusy;
    m_isRecording = false;
    m_stop->setEnabled(true);
    refresh();
}

void RecordForm::showUpdate(const QJsonObject& content)
{
    constexpr qsizetype maxLetters = 1 << 16;
    const QString printed = content["output"].toString();
    const bool isFirst = !std::exchange(m_isRecording, true);
    m_recorded = content["command"].toVariant().toStringList();
    replaceWidget(m_counts, makeFigureRow(countsIn(content)));
    if (isFirst || !printed.isEmpty()) {
        QScrollBar* bar = m_output->verticalScrollBar();
        const int position = bar->value() == bar->maximum() ? std::numeric_limits<int>::max() : bar->value();
        m_printed = ((isFirst ? QString() : m_printed) + printed).right(maxLetters);
        m_output->setPlainText(asOnScreen(m_printed));
        bar->setValue(position);
    }
    refresh();
}

bool RecordForm::hasArgumentsInProgram() const
{
    const QString program = pathIn(*m_program);
    return !m_jobHost.isRemote() && program.contains(' ') && !QDir(pathIn(*m_folder)).exists(program);
}

void RecordForm::refresh()
{
    const bool hasProgram = !m_program->text().trimmed().isEmpty();
    QString hint = hasProgram ? "" : "Choose a program first.";
    if (m_isRecording)
        hint = QString("Recording %1 until it ends.").arg(QFileInfo(m_recorded.value(0)).fileName());
    else if (m_isBusy && hasProgram)
        hint = queueHint;
    else if (hasArgumentsInProgram())
        hint = "There is no such file. What follows the program's name goes under Arguments.";
    m_hint->setText(hint);
    // While recording, the output needs its room.
    m_bridge->setProgram(m_isRecording || m_jobHost.isRemote()
                             ? QString()
                             : QDir(pathIn(*m_folder)).absoluteFilePath(pathIn(*m_program)));
    m_options->refresh();
    m_record->setEnabled(hasProgram);
    m_record->setVisible(!m_isRecording);
    m_stop->setVisible(m_isRecording);
    m_counts->setVisible(m_isRecording);
    m_outputCard->setVisible(m_isRecording);
    m_fields->setDisabled(m_isRecording);
    // A job from the queue, or one that is run again, is not what the fields hold.
    m_fields->setHidden(m_isRecording && m_recorded != command());
    m_open->setDisabled(m_isRecording);
}

} // namespace warpbench::ui
