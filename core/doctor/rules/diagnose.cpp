#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/questions.h"
#include "core/doctor/rules/rulebook.h"
#include "core/doctor/rules/wording.h"

namespace warpbench::doctor {
namespace {

constexpr int ownFaultScore = 56;

struct Match {
    const Cause* cause;
    const Rule* rule;
    QStringList facts; ///< The first is the symptom.
    int line = 0;      ///< Of the symptom, in a log.

    /// A fault of the program's own, or a lack of memory. The set-up is then not to blame for what follows.
    bool isOwnFault() const
    {
        return cause->id.startsWith("none/") && rule->score >= ownFaultScore && line > 0;
    }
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
                own << Match{&cause, &rule, *used, facts.value(used->value(0)).line};
        }
        if (!own.isEmpty())
            matches << std::ranges::min(own, {}, rank);
    }
    std::ranges::stable_sort(matches, {}, rank);
    return matches;
}

/// The first error outranks those that follow from it: a guess after a fault of the program's own, or a
/// cause that is hardly likelier and shows only later.
void putFirstErrorFirst(QList<Match>& matches)
{
    constexpr int nearScore = 8;
    const auto fault = std::ranges::find_if(matches, &Match::isOwnFault);
    if (fault != matches.end()) {
        matches.removeIf([line = fault->line](const Match& match) {
            return match.rule->severity == "error" && !match.isCertain() &&
                   (match.line >= line || match.rule->score < 40);
        });
    }
    if (matches.isEmpty() || matches.front().rule->severity != "error" || !matches.front().isCertain())
        return;
    const Match best = matches.front();
    const auto isEarlier = [&](const Match& match) {
        return match.rule->severity == "error" && match.isCertain() && match.line > 0 &&
               match.line + 1 < best.line && match.rule->score + nearScore >= best.rule->score &&
               !best.cause->explains.contains(match.cause->id);
    };
    if (const auto earlier = std::ranges::find_if(matches, isEarlier); earlier != matches.end())
        std::rotate(matches.begin(), earlier, earlier + 1);
}

/// Whether the log has an error that none of these accounts for.
bool isUnexplained(const QList<Match>& matches, const Facts& facts)
{
    const int line = facts.value(facts.contains("first-error") ? "first-error" : "error-line").line;
    const auto accounts = [&](const Match& match) {
        const bool isSaidOfIt =
            match.line > 0 && match.rule->score > 0 && (match.line == line || !facts.contains("first-error"));
        return match.rule->severity == "error" || match.isOwnFault() || isSaidOfIt;
    };
    return (facts.contains("error-line") || facts.contains("status")) &&
           std::ranges::none_of(matches, accounts);
}

/// Where a log does not name its distribution, commands are Ubuntu's, and the fix says so.
bool suits(const QString& system, const Facts& facts)
{
    const QString os = facts.text("os");
    if (system.isEmpty() || system == os)
        return true;
    const QString distribution = facts.contains("distribution") ? facts.text("distribution") : "ubuntu";
    if (system == "ubuntu" && (os == "wsl" || facts.contains("jetson")))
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

bool isForAssumedDistribution(const FixRecipe& recipe, const Facts& facts)
{
    return !facts.contains("distribution") && std::ranges::any_of(recipe.commands, [&](const auto& command) {
        return (command.first == "debian" || command.first == "ubuntu") &&
               !commandsFrom({command}, facts).isEmpty();
    });
}

bool lacksStepForDistribution(const FixRecipe& recipe, const Facts& facts)
{
    static const QStringList known{"ubuntu", "debian", "fedora", "suse", "arch"};
    auto steps = recipe.commands;
    steps.removeIf([](const auto& step) { return !known.contains(step.first); });
    return facts.contains("distribution") && facts.text("distribution") != "ubuntu" &&
           facts.text("os") != "windows" && !steps.isEmpty() &&
           std::ranges::none_of(steps, [&](const auto& step) { return suits(step.first, facts); });
}

/// The most direct test that the facts allow, or none if every test would pass despite the fault.
QString verificationFor(const Cause& cause, const Facts& facts)
{
    const auto holds = [&](const QString& condition) {
        return Rule{0, {}, {condition}}.match(facts).has_value();
    };
    QList<std::pair<QString, QString>> commands = cause.verifications;
    const bool mayBeInExtension =
        cause.id.startsWith("binary-") && holds("torch-suits-gpu|torch-build-unknown");
    if (mayBeInExtension)
        return {};
    // nvidia-smi works in spite of many faults, so it proves something only where it failed.
    if ((cause.layer == "gpu" || cause.layer == "kernel") &&
        holds("smi-missing|smi-cannot-talk|smi-no-devices"))
        commands.emplaceBack("", "nvidia-smi");
    if (facts.contains("uses-torch"))
        commands.emplaceBack("", R"x({interpreter} -c "import torch; print(torch.ones(1).cuda() + 1)")x");
    commands.emplaceBack("", "warpbench doctor --program {python-environment}");
    if (cause.layer != "program" || holds("machine"))
        commands.emplaceBack("", "warpbench doctor --program {launched-as}");
    // By itself, the doctor does not load a program's libraries or repeat its build.
    if ((cause.layer != "program" && cause.layer != "runtime") || holds("machine"))
        commands.emplaceBack("", "warpbench doctor");
    const QString best = commandsFrom(commands, facts).value(0);
    return best == "-" ? QString() : best;
}

QList<Fix> fixesFor(const Cause& cause, const Facts& facts)
{
    QList<Fix> fixes;
    for (const FixRecipe& recipe : cause.fixes) {
        const std::optional<QString> text = fillText(recipe.text, facts);
        const Fix fix{recipe.risk, text.value_or(""), commandsFrom(recipe.commands, facts),
                      actionFrom(recipe.action, facts)};
        if (!text || !Rule{0, {}, recipe.conditions}.match(facts) || !suits(recipe.system, facts) ||
            (!recipe.action.isEmpty() && fix.action.kind.isEmpty()))
            continue;
        fixes << fix;
        if (isForAssumedDistribution(recipe, facts))
            fixes.back().text +=
                " The log does not name its distribution, so the commands are Ubuntu's. For another's, "
                "add the output of 'cat /etc/os-release'.";
        if (lacksStepForDistribution(recipe, facts))
            fixes.back().text += " The doctor lacks this distribution's command for one step, so do that "
                                 "step with the distribution's own tools.";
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
                    {},
                    fixesFor(cause, facts)};
    if (match.rule->severity == "error" && cause.id != "unexplained")
        finding.verify = verificationFor(cause, facts);
    if (!finding.isCertain)
        finding.check = commandsFrom(cause.checks, facts).value(0, "warpbench doctor");
    for (const QString& name : match.facts + factsIn(cause.summary))
        finding.evidence << facts.evidence(name);
    finding.evidence.removeAll(QString());
    finding.evidence.removeDuplicates();
    return finding;
}

/// Guesses share the question that best divides them. Failing that, each keeps its own.
void askOneQuestion(const QList<Match>& kept, const Facts& facts, QList<Finding>& findings)
{
    QList<const Cause*> guesses;
    for (const Match& match : kept) {
        if (!match.isCertain())
            guesses << match.cause;
    }
    const QString question =
        facts.contains("unexplained") ? nextQuestion(facts) : bestQuestion(guesses, facts);
    for (Finding& finding : findings) {
        if (!finding.isCertain && !question.isEmpty())
            finding.check = question;
    }
}

} // namespace

QList<Finding> diagnose(const Snapshot& snapshot)
{
    Facts facts = infer(snapshot);
    QList<Match> matches = matchesFor(facts);
    putFirstErrorFirst(matches);
    if (isUnexplained(matches, facts)) {
        facts.add("unexplained", facts.evidence(facts.contains("error-line") ? "error-line" : "status"));
        matches = matchesFor(facts);
        matches.removeIf([](const Match& match) {
            return match.rule->severity == "error" && match.cause->id != "unexplained";
        });
    }
    QList<Match> kept;
    QList<Finding> findings;
    for (const Match& match : matches) {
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
    askOneQuestion(kept, facts, findings);
    return findings;
}

} // namespace warpbench::doctor
