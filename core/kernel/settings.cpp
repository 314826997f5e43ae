#include "core/kernel/settings.h"

#include "core/job/common_settings.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warpbench::kernel {
namespace {

using enum Setting::Place;
using Role = Setting::Role;

constexpr const char* build = "kernel build";
constexpr const char* run = "kernel run";
constexpr const char* tune = "kernel tune";

ValueType architectures()
{
    const auto parse = [](const QString& text) {
        static const QRegularExpression form(R"(\A(?:sm_?|compute_)?(\d{1,2})\.?(\d[af]?)\z)");
        const QRegularExpressionMatch match = form.match(text.toLower());
        return match.hasMatch() ? "sm_" + match.captured(1) + match.captured(2)
                                : QJsonValue(QJsonValue::Undefined);
    };
    return ValueType{ValueType::Form::Text, "sm_NN", "an architecture such as sm_86", parse}.offering(
        {{"sm_75", "Turing"},
         {"sm_80", "A100"},
         {"sm_86", "Ampere"},
         {"sm_89", "Ada"},
         {"sm_90", "Hopper"},
         {"sm_100", "B200"},
         {"sm_120", "Blackwell"}});
}

Setting lineRow(const char* key, QString Settings::* text, const QString& label, const QString& help,
                const QString& hint)
{
    return {.key = key,
            .member = member(text),
            .type = values::text(key == QLatin1StringView("kernel") || key == QLatin1StringView("reference")
                                     ? "name"
                                     : "numbers"),
            .flags = QString("--") + key,
            .label = label,
            .help = help,
            .hint = hint,
            .place = Main,
            .noValue = "As the file says"};
}

QList<Setting> sourceRows()
{
    return {

        {.key = "subcommand",
         .member = member(&Settings::action),
         .type = values::oneOf({{"build", "Build"}, {"run", "Run"}, {"tune", "Tune"}}),
         .place = Page,
         .role = Role::Subcommand},
        {.key = "file",
         .member = member(&Settings::path),
         .type = values::path(),
         .place = Page,
         .isPositional = true},
        {.key = "replay",
         .member = member(&Settings::replayPath),
         .type = values::path(),
         .flags = "--replay",
         .help = "Run the search on the times recorded in a Kernel Tuner cache file. It needs no GPU.",
         .place = Page,
         .role = Role::Input,
         .commands = {tune},
         .isOptionalInJson = true},
        {.key = "launch",
         .member = member(&Settings::launchPath),
         .type = values::path(),
         .flags = "--launch",
         .help = "Read more '// lab:' lines from this file, so that the kernel's source can stay unchanged.",
         .place = Nowhere,
         .isOptionalInJson = true},
        {.key = "capture",
         .member = member(&Settings::capturePath),
         .type = values::path(),
         .flags = "--capture",
         .help =
             "Run the kernel on the inputs of a captured launch, and check it against the captured outputs.",
         .place = Page,
         .role = Role::Input,
         .isOptionalInJson = true},
        lineRow("kernel", &Settings::kernel, "Kernel", "The kernel, with any template arguments.",
                "Such as sum<float>"),
        {.key = "values",
         .member = member(&Settings::values),
         .type = values::variables(),
         .flags = "--set",
         .label = "Values",
         .help = "Set a kernel argument, a size or a macro, as in n=1024 or 'a=random(n)'. It can be given "
                 "several times.",
         .hint = "Such as n=1024 a=random(n)",
         .place = Main},
        lineRow("block", &Settings::block, "Block", "The block size in threads, such as 16,16.",
                "Such as 16, 16"),
        lineRow("grid", &Settings::grid, "Grid", "The grid size in blocks, such as 'ceil_div(n, 256)'.",
                "Such as ceil_div(n, 256)"),
        lineRow("reference", &Settings::reference, "Reference", "A kernel whose results count as right.",
                "A kernel whose results count as right"),
        lineRow("tolerance", &Settings::tolerance, "Tolerance",
                "The error that is allowed, as ABSOLUTE or ABSOLUTE,RELATIVE.", "Absolute, relative"),
    };
}

QList<Setting> compilerRows()
{
    return {
        {.key = "defines",
         .member = member(&Settings::defines),
         .type = values::variables(),
         .flags = "-D --define",
         .label = "Macros",
         .help = "Define a macro, or fix a tuning parameter. It can be given several times.",
         .hint = "Such as TILE=32"},
        {.key = "include",
         .member = member(&Settings::includeFolders),
         .type = values::text("folders"),
         .flags = "-I --include",
         .label = "Include from",
         .help = "Also look for headers in this folder. It can be given several times.",
         .noValue = "The file's folder"},
        {.key = "arch",
         .member = member(&Settings::architecture),
         .type = architectures(),
         .flags = "--arch",
         .label = "Architecture",
         .help = "The GPU architecture to compile for, such as sm_86.",
         .noValue = "The GPU's, or sm_75"},
        {.key = "debug",
         .member = member(&Settings::isDebug),
         .flags = "-G --debug",
         .label = "Also a debug build (-G)",
         .help = "Also make a debug build, and show it beside the release one.",
         .place = Main,
         .commands = {build, run}},
        {.key = "sass",
         .member = member(&Settings::wantsSass),
         .flags = "--sass",
         .help = "Print the machine code, by source line. It needs nvdisasm.",
         .place = Page,
         .commands = {build}},
        {.key = "counters",
         .member = member(&Settings::wantsCounters),
         .flags = "--counters",
         .label = "Read the hardware's counters",
         .help = "Also read the GPU's performance counters, and name the kernel's bottleneck.",
         .place = Main,
         .commands = {run},
         .isOptionalInJson = true},
        {.key = "sanitize",
         .member = member(&Settings::isSanitized),
         .flags = "--sanitize",
         .label = "Use compute-sanitizer",
         .help = "Run it once under compute-sanitizer, in place of timing it.",
         .place = Main,
         .commands = {run}},
    };
}

QList<Setting> runningRows()
{
    Setting timeout = timeoutSetting(member(&Settings::timeoutSeconds));
    timeout.help = "Give up on a kernel that runs for this long.";
    timeout.commands = {run, tune};
    return {
        gpuSetting(gpuIndexMember(&Settings::gpuIndex), "The first usable GPU", Advanced),
        timeout,
        {.key = "budget",
         .member = member(&Settings::budget),
         .type = values::wholeNumber(1, "count"),
         .flags = "--budget",
         .label = "Variants to try",
         .help = "How many variants to try.",
         .noValue = "All of up to 1,000, or else 200",
         .commands = {tune}},
        {.key = "seed",
         .member = member(&Settings::seed),
         .type = values::wholeNumber(0, "number"),
         .flags = "--seed",
         .label = "Seed",
         .help = "The random seed of the search.",
         .commands = {tune}},
        {.key = "threads",
         .member = member(&Settings::threads),
         .type = values::wholeNumber(1, "count"),
         .flags = "--threads",
         .label = "Compilers",
         .help = "How many variants to compile at once.",
         .role = Role::Threads,
         .noValue = "All cores",
         .commands = {tune}},
        {.key = "afresh",
         .member = member(&Settings::startsAfresh),
         .flags = "--afresh",
         .label = "Start the search afresh",
         .help = "Start again instead of resuming an interrupted search.",
         .commands = {tune},
         .isOptionalInJson = true},
        {.key = "save",
         .member = member(&Settings::savedBuffer),
         .type = values::text("buffer"),
         .flags = "--save",
         .label = "Buffer to save",
         .help = "The buffer that -o writes.",
         .noValue = "The first that the kernel writes",
         .commands = {run},
         .isOptionalInJson = true},
        {.key = "output",
         .member = member(&Settings::outputPath),
         .type = values::path(),
         .flags = "-o --output",
         .label = "Save it as",
         .help = "'kernel run' writes a buffer to a .npy file. 'kernel tune' writes its results as T4 "
                 "(.json), as CSV (.csv), or as the winner's #define lines (.h).",
         .role = Role::Output,
         .commands = {run, tune},
         .isOptionalInJson = true},
        {.key = "output_suffix",
         .member = member(&Settings::outputSuffix),
         .type = values::text("suffix"),
         .place = Nowhere,
         .isOptionalInJson = true},
        {.key = "force",
         .member = member(&Settings::isForced),
         .flags = "--force",
         .help = "Let the output replace any file, except an input.",
         .place = Nowhere,
         .role = Role::Force,
         .commands = {run, tune},
         .isOptionalInJson = true},
        {.key = "sources", .member = member(&Settings::sources), .type = values::variables(), .place = Page},
        {.key = "arrays",
         .member = member(&Settings::arrayPaths),
         .type = values::listOf(values::path()),
         .place = Page,
         .role = Role::Input,
         .isOptionalInJson = true},
    };
}

/// A form has the settings of all actions, and a command only those of its own.
void dropOtherActions(Settings& settings)
{
    using enum Settings::Action;
    if (settings.action != Tune) {
        settings.budget = settings.seed = settings.threads = 0;
        settings.startsAfresh = false;
        settings.replayPath.clear();
    }
    if (settings.action != Run) {
        settings.savedBuffer.clear();
        settings.isSanitized = settings.wantsCounters = false;
    }
    if (settings.action == Build) {
        settings.outputPath.clear();
        settings.isForced = false;
        settings.timeoutSeconds = Settings().timeoutSeconds;
    }
    settings.wantsSass = settings.wantsSass && settings.action == Build;
    settings.isDebug = settings.isDebug && settings.action != Tune;
}

QStringList commandAround(const QJsonObject& values, const QStringList& options)
{
    QStringList words = QStringList{jobKind, values["subcommand"].toString()} + options;
    words.removeAll(QString());
    return words;
}

} // namespace

const SettingTable& settingTable()
{
    static const auto table = SettingTable::of<Settings>(
        jobKind, sourceRows() + compilerRows() + runningRows(), {.write = commandAround});
    return table;
}

QString Settings::allSource() const
{
    QString all;
    for (const auto& [name, text] : sources.asKeyValueRange())
        all += QString("// ---- %1\n%2\n").arg(name, text);
    return all;
}

Settings Settings::fromJson(const QJsonObject& json)
{
    auto settings = settingTable().read<Settings>(json);
    dropOtherActions(settings);
    if (settings.outputSuffix.isEmpty() || settings.outputPath.isEmpty())
        settings.outputSuffix = QFileInfo(settings.outputPath).suffix();
    const bool isCaptureAlone =
        settings.action == Action::Run && settings.path.isEmpty() && !settings.capturePath.isEmpty();
    if (settings.path.isEmpty() == settings.replayPath.isEmpty() && !isCaptureAlone)
        throw UsageError("Give one file: a kernel's source, a T1 file, a capture, or for 'kernel tune "
                         "--replay' a cache file.");
    if (settings.wantsCounters && settings.isSanitized)
        throw UsageError("--counters and --sanitize exclude each other.");
    if (!settings.savedBuffer.isEmpty() && settings.outputPath.isEmpty())
        throw UsageError("--save needs -o, for the file's name.");
    return settings;
}

} // namespace warpbench::kernel
