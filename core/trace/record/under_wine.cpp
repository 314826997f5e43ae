#include "core/trace/record/under_wine.h"

#include "core/base/error.h"
#include "core/doctor/bridge_support.h"
#include "core/wine/launch.h"

namespace warpbench::trace {
namespace {

void installIfHarmless(const wine::Prefix& prefix, const JobContext& context)
{
    const wine::Prefix::State state = prefix.state();
    if (state == wine::Prefix::State::Installed)
        return;
    if (const QStringList rivals = prefix.rivals(); !rivals.isEmpty())
        throw Error(
            ErrorCode::Failed,
            QString("The prefix %1 has another %2 in the bridge's place.").arg(prefix.path(), rivals.front()),
            "Install the bridge first. That sets it aside until the bridge is removed.");
    prefix.install();
    context.notify(
        {false, QString(state == wine::Prefix::State::Absent
                            ? "The Wine bridge was installed in %1. 'warpbench wine remove' takes it out."
                            : "The Wine bridge in %1 was brought up to date.")
                    .arg(prefix.path())});
}

} // namespace

QString prepareForWine(const QString& prefixPath, const QString& programPath,
                       QProcessEnvironment& environment, const JobContext& context)
{
    const wine::Prefix prefix(prefixPath);
    prefix.requireUsable();
    QString wine = wine::requireWine(environment);
    environment.insert("WINEPREFIX", prefix.path());
    const doctor::BridgeSupport support = doctor::bridgeSupport(programPath, environment);
    installIfHarmless(prefix, context);
    for (const doctor::Finding& finding : support.findings) {
        if (finding.severity == "error")
            context.notify({true, finding.summary + " 'warpbench doctor --program' says what to do."});
    }
    wine::addBridge(environment, prefix, support.runtimes);
    return wine;
}

} // namespace warpbench::trace
