
#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/rulebook.h"
#include "core/doctor/rules/wording.h"

namespace warpbench::doctor {
namespace {

struct Match {
    const Cause* cause;
    const Rule* rule;
    QStringList facts; ///< The first is the symptom.

    bool isCertain() const { return rule->severity != "error" || rule->score >= Rule::certainScore; }
};

/// Each cause's best rule that holds, with errors first and then by score.
QList<Match> matchesFor(const Facts& facts)
{
    const auto rank = [](const Match& match) {
        return std::pair(QStringList{"error", "warning", "info"}.indexOf(match.rule->severity),
                         -match.rule->score);
    };
    QList<Match> matches;
    for (const Cause& cause : causes()) {
        QList<Match> own;
        for (const Rule& rule : cause.rules) {
            if (const std::optional<QStringList> used = rule.match(facts))
                own << Match{&cause, &rule, *used};
        }
        if (!own.isEmpty())
            matches << std::ranges::min(own, {}, rank);
    }
    std::ranges::stable_sort(matches, {}, rank);
    return matches;
}

/// A log seldom names its distribution, and most are Debian's kin.
bool suits(const QString& system, const Facts& facts)
{
    const QString os = facts.text("os");
    if (system.isEmpty() || system == os)
        return true;
    const QString distribution = facts.contains("distribution") ? facts.text("distribution") : "ubuntu";
    if (system == "ubuntu" && os == "wsl")
        return false; // Those commands install a driver.
    return os != "windows" &&
           (system == "linux" || system == distribution || (system == "debian" && distribution == "ubuntu"));
}

QStringList commandsFrom(const QList<std::pair<QString, QString>>& recipes, const Facts& facts)
{
    QStringList commands;
    for (const auto& [system, command] : recipes) {
        if (const std::optional<QString> filled = fillCommand(command, facts); filled && suits(system, facts))
            commands << *filled;
    }
    return commands;
}

/// Only what was seen on a machine can be acted on, never a path out of a log.
Action actionFrom(const QStringList& words, const Facts& facts)
{
    const QString kind = words.value(0);
    const QString last = facts.text(words.value(words.size() - 1));
    if (!facts.contains("machine") || last.isEmpty())
        return {};
    if (kind == "script")
        return {kind, {}, facts.text("launched-as"), words[1], last};
    return {kind, last, kind == "copy-beside" ? facts.text("windows-program") : "", {}, {}};
}

QList<Fix> fixesFor(const Cause& cause, const Facts& facts)
{
    QList<Fix> fixes;
    for (const FixRecipe& recipe : cause.fixes) {
        const std::optional<QString> text = fillText(recipe.text, facts);
        const Fix fix{recipe.risk, text.value_or(""), commandsFrom(recipe.commands, facts),
                      actionFrom(recipe.action, facts)};
        if (text && !facts.contains(recipe.unless) && suits(recipe.system, facts) &&
            (recipe.action.isEmpty() || !fix.action.kind.isEmpty()))
            fixes << fix;
    }
    std::ranges::stable_sort(
        fixes, {}, [](const Fix& fix) { return QStringList{"low", "medium", "high"}.indexOf(fix.risk); });
    return fixes;
}

Finding findingFor(const Match& match, const Facts& facts)
{
    const Cause& cause = *match.cause;
    // Reasons for saying that nothing is wrong share one id.
    Finding finding{cause.id.section('/', 0, 0),
                    match.rule->severity,
                    cause.layer,
                    cause.title,
                    fillText(cause.summary, facts).value_or(cause.title + '.'),
                    match.isCertain(),
                    {},
                    {},
                    {},
                    fixesFor(cause, facts)};
    if (!finding.isCertain)
        finding.check = commandsFrom(cause.checks, facts).value(0, "warpbench doctor");
    for (const QString& name : match.facts + factsIn(cause.summary))
        finding.evidence << facts.evidence(name);
    finding.evidence.removeAll(QString());
    finding.evidence.removeDuplicates();
    return finding;
}

} // namespace

QList<Finding> diagnose(const Snapshot& snapshot)
{
    const Facts facts = infer(snapshot);
    QList<Match> kept;
    QList<Finding> findings;
    for (const Match& match : matchesFor(facts)) {
        const bool hasError = !findings.isEmpty() && findings.front().severity == "error";
        const auto isSettledBy = [&](const Match& better) {
            return better.isCertain() && better.facts.contains(match.facts.value(0));
        };
        // A guess, or word that all is well, is only noise beside a cause that is known.
        const bool isNoise =
            (!match.isCertain() && hasError && findings.front().isCertain) ||
            (match.rule->score == 0 && !findings.isEmpty() && (hasError || match.facts.isEmpty()));
        if (isNoise || std::ranges::any_of(kept, isSettledBy))
            continue;
        Finding finding = findingFor(match, facts);
        const auto root = std::ranges::find_if(kept, [&](const Match& better) {
            return better.isCertain() && better.cause->explains.contains(match.cause->id);
        });
        if (root != kept.end()) {
            findings[root - kept.begin()].consequences << finding.summary;
            continue;
        }
        if (!match.isCertain() && hasError)
            finding.severity = "warning"; // The other possibilities.
        kept << match;
        findings << finding;
    }
    return findings;
}

} // namespace warpbench::doctor
