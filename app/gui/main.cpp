#include "core/base/file_names.h"
#include "core/base/printable.h"
#include "core/base/process_limits.h"
#include "core/base/system.h"
#include "core/base/version.h"
#include "core/identity/settings.h"
#include "core/project/project.h"
#include "ui/align/plot_export.h"
#include "ui/drawn_report/drawn_report.h"
#include "ui/identity/heat_map.h"
#include "ui/widgets/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QFont>
#include <QIcon>
#include <QLoggingCategory>
#include <QScopeGuard>
#include <QThreadPool>

#include <iostream>
#include <thread>

namespace {

using namespace warpbench;

int complain(const QString& message, int exitCode)
{
    std::cerr << printable(message.trimmed()).toStdString() << '\n';
    return exitCode;
}

/// The platform must be chosen before Qt has parsed the arguments.
bool needsNoDisplay(std::span<char*> arguments)
{
    return std::ranges::any_of(arguments, [](std::string_view argument) {
        return argument.starts_with("--plot") || argument.starts_with("--report") ||
               argument.starts_with("--help") || argument == "-h" || argument == "--version" ||
               argument == "-v";
    });
}

bool hasDisplay()
{
    return isWindows ||
           std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

/// On Windows only the usual platform knows the system's fonts, and it needs no desktop.
void useNoDisplay()
{
    qputenv("QT_QPA_PLATFORM", isWindows ? "windows" : "offscreen");
    if (isWindows) { // A report looks the same whatever the screen.
        qputenv("QT_ENABLE_HIGHDPI_SCALING", "0");
        QCoreApplication::setAttribute(Qt::AA_Use96Dpi);
    }
    QLoggingCategory::setFilterRules("default.warning=false"); // They are about a desktop that is not used.
}

/// The portable archive brings a font, and a configuration that adds it to any that the system has.
void useBundledFonts()
{
    const QDir programFolder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).dir();
    const QString configuration = programFolder.filePath("../share/warpbench/fonts.conf");
    if (QFile::exists(configuration) && qEnvironmentVariableIsEmpty("FONTCONFIG_FILE"))
        qputenv("FONTCONFIG_FILE", QFile::encodeName(configuration));
}

/// Qt converts images on a pool of its own, and waits for ever if that cannot start a thread. So it gets one
/// now.
void startPaintingThread()
{
    std::thread([] {}).join();
    QThreadPool::globalInstance()->setMaxThreadCount(1);
    QThreadPool::globalInstance()->setExpiryTimeout(-1);
    QThreadPool::globalInstance()->start([] {});
}

void drawFile(const QCommandLineParser& parser)
{
    for (const char* option : {"plot", "run"}) {
        if (parser.values(option).size() > 1)
            throw UsageError(QString("--%1 is given twice, and takes one value.").arg(option));
    }
    startPaintingThread();
    if (parser.isSet("report")) {
        QApplication::setPalette(ui::lightPalette());
        const ReportOrder order = ReportOrder::fromJson(parser.value("report"));
        order.requirePossible();
        order.save(order.isDrawn() ? ui::drawReport(order) : order.text());
        return;
    }
    if (parser.positionalArguments().size() != 1)
        throw UsageError("--plot needs one project file.");
    const Project project = Project::open(parser.positionalArguments().front());
    const qint64 id = parser.value("run").toLongLong();
    if (id <= 0 && project.runs().isEmpty())
        throw InputError(QString("%1 has no runs.").arg(project.path()));
    const Run run = project.run(id > 0 ? id : project.runs().back().id);
    Destination destination{parser.value("plot"), parser.positionalArguments(), {}, parser.isSet("force")};
    if (run.request.kind == identity::jobKind)
        ui::saveHeatMap(masked(run), destination.protect(run));
    else
        ui::saveDotPlot(project, run, {parser.isSet("sort-contigs"), parser.isSet("sort-contigs")},
                        destination.protect(run));
}

int runWithoutWindow(const QCommandLineParser& parser)
{
    try {
        drawFile(parser);
        return 0;
    } catch (...) {
        const Error error = Error::fromCurrentException();
        return complain(error.messageAndAdvice(), error.code() == ErrorCode::Usage ? 2 : 1);
    }
}

} // namespace

int main(int argc, char** argv)
{
    prepareStandardStreams();
    fitToProcessLimits();
    try {
        requireUtf8Arguments({argv, static_cast<std::size_t>(argc)});
    } catch (const Error& error) {
        return complain(error.messageAndAdvice(), 2);
    }
    if (needsNoDisplay({argv, static_cast<std::size_t>(argc)}))
        useNoDisplay();
    if (!hasDisplay())
        return complain("warpbench-gui needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.\n"
                        "In a terminal, use warpbench.",
                        1);
    if (!isWindows)
        useBundledFonts();

    const QApplication application(argc, argv);
    if (isWindows) { // Wine may lack Windows' own fonts, and Qt would then take any.
        QFont::insertSubstitution(QApplication::font().family(), "DejaVu Sans");
        QFont::insertSubstitution("Courier New", "DejaVu Sans Mono");
    }
    QApplication::setOrganizationName("warpbench");
    QApplication::setApplicationName("warpbench");
    QApplication::setApplicationVersion(programVersion());
    QApplication::setDesktopFileName("org.warpbench.Warpbench");
    QApplication::setWindowIcon(QIcon(":/icons/warpbench.png"));

    QCommandLineParser parser;
    parser.setApplicationDescription("Warpbench's window.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("files", "A project, a trace, or a reference and queries.", "[files...]");
    parser.addOptions(
        {{"example", "Start by aligning the built-in example."},
         {"plot", "Open no window: save a run's dot plot as PNG or PDF.", "file"},
         {"run", "The run to plot (the newest).", "number"},
         {"sort-contigs", "Order and flip the plot's query records, and hide unmatched ones."},
         {"force", "Let the plot replace any file but the project."},
         {"report", "Open no window: write a report for 'warpbench report' (not for typing).", "order"}});
    parser.process(application);
    if (parser.isSet("plot") || parser.isSet("report"))
        return runWithoutWindow(parser);

    // Stopped background work must end while the application that it paints with is still whole.
    const QScopeGuard finishBackgroundWork([] { ui::backgroundPool().waitForDone(); });
    ui::MainWindow window(QDir(QApplication::applicationDirPath()).filePath("warpbench"));
    window.show();
    window.greet(!parser.isSet("example") && parser.positionalArguments().isEmpty());
    if (parser.isSet("example"))
        window.runExample();
    window.openFiles(parser.positionalArguments());
    return QApplication::exec();
}
