#include "core/kernel/job_files.h"

#include "core/base/error.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/experiment/t1.h"
#include "core/kernel/problem.h"

#include <QDir>
#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

constexpr const char* launchKey = "(launch)";

QString fileNameOf(const Settings& settings)
{
    return QFileInfo(settings.path).fileName();
}

std::optional<T1Problem> t1Of(const Settings& settings)
{
    const QString text = settings.sources.value(fileNameOf(settings));
    return text.trimmed().startsWith('{') ? std::optional(T1Problem::read(text, fileNameOf(settings)))
                                          : std::nullopt;
}

} // namespace

QString mainNameOf(const Settings& settings)
{
    const std::optional<T1Problem> t1 = t1Of(settings);
    return t1 ? QDir::cleanPath(t1->kernelFile) : fileNameOf(settings);
}

Sources sourcesOf(const Settings& settings)
{
    Sources sources{mainNameOf(settings), settings.sources, {}};
    sources.texts.remove(launchKey);
    if (sources.mainName != fileNameOf(settings))
        sources.texts.remove(fileNameOf(settings));
    sources.includeFolders = settings.includeFolders.split(QDir::listSeparator(), Qt::SkipEmptyParts);
    return sources;
}

QList<LabLine> linesOf(const Settings& settings)
{
    const QString main = mainNameOf(settings);
    QList<LabLine> lines = labLinesIn(settings.sources.value(main), main);
    if (const std::optional<T1Problem> t1 = t1Of(settings))
        lines = t1->lines;
    // In a file of their own, the lines need no mark.
    static const QRegularExpression start(R"(^(?!\s*//)(?=.))", QRegularExpression::MultilineOption);
    lines << labLinesIn(settings.sources.value(launchKey).replace(start, "// lab: "),
                        QFileInfo(settings.launchPath).fileName());
    for (const auto& [word, text] : {std::pair{"kernel", settings.kernel},
                                     {"block", settings.block},
                                     {"grid", settings.grid},
                                     {"reference", settings.reference},
                                     {"tolerance", settings.tolerance}}) {
        if (!text.isEmpty())
            lines << LabLine{word + (' ' + text), QString("--") + word};
    }
    for (const auto& [name, value] : settings.values.asKeyValueRange())
        lines << LabLine{name + " = " + value, "--set"};
    return lines;
}

void gatherSources(Settings& settings, const std::stop_token& stop, const std::optional<QString>& text)
{
    if (!settings.sources.isEmpty() || settings.path.isEmpty())
        return;
    if (!text && isCapture(settings.path)) {
        if (settings.action != Settings::Action::Run || !settings.capturePath.isEmpty())
            throw UsageError(
                QString("%1 is a capture, which holds no source.").arg(settings.path),
                "'kernel run' replays it. 'kernel skeleton' gives a source to start from, or its SASS.");
        settings.capturePath = QFileInfo(std::exchange(settings.path, {})).absoluteFilePath();
        return;
    }
    const QDir folder = QFileInfo(settings.path).absoluteDir();
    QStringList includeFolders = settings.includeFolders.split(QDir::listSeparator(), Qt::SkipEmptyParts);
    for (QString& path : includeFolders)
        path = QFileInfo(path).absoluteFilePath();
    settings.includeFolders = includeFolders.join(QDir::listSeparator());
    settings.sources[fileNameOf(settings)] = text ? *text : readSourceFile(settings.path, stop);
    if (const QString main = mainNameOf(settings); !settings.sources.contains(main))
        settings.sources[main] = readSourceFile(folder.filePath(main), stop);
    if (!settings.launchPath.isEmpty())
        settings.sources[launchKey] = readSourceFile(settings.launchPath, stop);
    Sources sources = sourcesOf(settings);
    sources.addHeaders(folder.path(), stop);
    settings.sources.insert(sources.texts);
    locateFiles(settings, {});
}

void locateFiles(Settings& settings, const QHash<QString, QString>& known)
{
    const QDir folder = QFileInfo(settings.path).absoluteDir();
    const auto pathOf = [&](const QString& name) {
        return known.value(name,
                           QFileInfo(folder.exists(name) ? folder.filePath(name) : name).absoluteFilePath());
    };
    const Experiment experiment = Problem(settings, DeviceCode::Options().hasHeader).experiment;
    settings.arrayPaths.clear();
    std::ranges::transform(settings.action == Settings::Action::Build ? QStringList()
                                                                      : experiment.arrayFiles(),
                           std::back_inserter(settings.arrayPaths), pathOf);
    if (!settings.capturePath.isEmpty())
        settings.capturePath = QFileInfo(settings.capturePath).absoluteFilePath();
    else if (!experiment.capture.isEmpty())
        settings.capturePath = pathOf(experiment.capture);
}

} // namespace warpbench::kernel
