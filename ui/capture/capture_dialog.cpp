#include "ui/capture/capture_dialog.h"

#include "core/base/units.h"
#include "core/kernel/capture/capture_file.h"
#include "registry.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/page.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/question.h"
#include "ui/widgets/settings_form.h"

#include <QDir>
#include <QLineEdit>
#include <QProcess>
#include <QRegularExpression>

namespace warpbench::ui {
namespace {

/// Such as reduce_kernel.
QString baseNameOf(const QString& kernel)
{
    const QString name =
        QString(kernel).remove("(anonymous namespace)").section('<', 0, 0).section('(', 0, 0);
    return elided(name.section(QRegularExpression(R"(\W)"), -1, -1, QString::SectionSkipEmpty), 60)
        .remove("…");
}

class CaptureDialog : public FormDialog {
public:
    CaptureDialog(QWidget* parent, const capture::Settings& settings,
                  std::function<void(const Request&)> agreed)
        : FormDialog(parent, "Capture a launch", "Capture"),
          m_offered(settings.toJson()),
          m_agreed(std::move(agreed))
    {
        const QString name = settings.name.isEmpty() ? "launch" : baseNameOf(settings.name);
        const QDir folder(QFileInfo(settings.program.folder).isDir() ? settings.program.folder
                                                                     : QDir::homePath());
        m_command->setText(joinedWords(settings.program.command));
        m_folder->setText(settings.program.folder);
        m_output->setText(
            QDir::toNativeSeparators(capture::unusedNameLike(folder.filePath(name + kernel::captureSuffix))));
        const auto chooseOutput = [this, name] {
            askWhereToSave(this, "Save the capture", {"Captures (*.wbcapture)"}, name,
                           [this](const QString& path) { m_output->setText(path); });
        };
        m_form = new SettingsForm(capture::settingTable(),
                                  {[this] { return ownValues(); },
                                   {{"Command", makeRow({m_command})}, {"Folder", makeRow({m_folder})}},
                                   {{"Save it as", withChooser(m_output, chooseOutput)}}});
        m_form->setSettings(m_offered);

        connect(m_form, &SettingsForm::failed, m_problem, &Banner::showError);
        fill(content(),
             {makeParagraph(QString("This runs the program, and saves one launch for the kernel lab. ") +
                            kernel::captureCaution),
              m_problem, m_form});
        for (QLineEdit* field : findChildren<QLineEdit*>())
            field->setCursorPosition(0);
    }

    void accept() override
    try {
        Request request = m_form->unmaskedRequest();
        for (const char* key : {"command", "name", "launch", "grid"}) {
            if (request.settings.value(key) !=
                m_offered.value(key)) // It is no longer the launch that was traced.
                request.settings.remove("traced_ms");
        }
        FormDialog::accept();
        m_agreed(request);
    } catch (const Error& error) {
        m_problem->showError(error);
    }

private:
    QJsonObject ownValues() const
    {
        return {{"command", encode(QProcess::splitCommand(m_command->text()))},
                {"folder", pathIn(*m_folder)},
                {"output", pathIn(*m_output)}};
    }

    QJsonObject m_offered;
    std::function<void(const Request&)> m_agreed;
    QLineEdit* m_command = makeField("Command", "Such as python train.py");
    QLineEdit* m_folder = makeField("Folder", "Where to run it");
    QLineEdit* m_output = makeField("Save it as", {});
    Banner* m_problem = new Banner;
    SettingsForm* m_form = nullptr;
};

} // namespace

void askToCapture(QWidget* parent, const capture::Settings& settings,
                  const std::function<void(const Request&)>& agreed)
{
    (new CaptureDialog(parent, settings, agreed))->open();
}

} // namespace warpbench::ui

/// The kernel lab shows its runs.
warpbench::ui::PageKind warpbench::capture::Registration::page()
{
    return {nullptr};
}
