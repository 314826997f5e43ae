#include "core/bench/server/acceptance.h"

#include "core/bench/describe.h"
#include "core/device/concerns.h"

#include <QRegularExpression>

#include <array>

namespace warpbench::bench {
namespace {

using State = Acceptance::State;
using Judgement = Acceptance::Judgement;

/// GPU 5, or GPUs 2, 3 and 5.
QString gpusText(const QList<int>& indices)
{
    QStringList numbers;
    for (const int index : indices)
        numbers << QString::number(index);
    return (numbers.size() == 1 ? "GPU " : "GPUs ") +
           QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(numbers);
}

QList<int> partnersOf(int gpu, const QList<Copy>& copies)
{
    QList<int> partners;
    for (const Copy& copy : copies) {
        const int partner = copy.from == gpu ? copy.to : copy.from;
        if ((copy.from == gpu || copy.to == gpu) && !partners.contains(partner))
            partners << partner;
    }
    return partners;
}

QList<Copy> those(QList<Copy> copies, const std::function<bool(const Copy&)>& isWanted)
{
    copies.removeIf(std::not_fn(isWanted));
    return copies;
}

bool goesThroughHost(const Copy& copy)
{
    return copy.link.path == "host";
}

QString headlineOf(State state, const QList<int>& gpus)
{
    const bool isOne = gpus.size() == 1;
    switch (state) {
    case State::Failed:
        return gpus.isEmpty() ? "Failed: a GPU does not answer" : "Failed: " + gpusText(gpus);
    case State::StandsOut:
        return gpusText(gpus) + (isOne ? " needs a look" : " need a look");
    case State::DidNotRun:
        return "Did not run on " + gpusText(gpus);
    default:
        return state == State::Warned ? "Passed, with warnings" : "Passed";
    }
}

} // namespace

State Acceptance::Judgement::state() const
{
    return findings.isEmpty() ? State::Fine : findings.front().first;
}

QString Acceptance::Judgement::reason() const
{
    static const QRegularExpression sentenceEnd(R"((?<=\.) (?=[A-Z]))");
    QStringList texts;
    for (const auto& finding : findings)
        texts << finding.second.split(sentenceEnd);
    texts.removeDuplicates();
    return texts.join(' ');
}

Acceptance::Acceptance(const Server& server)
    : m_figures(siblingFiguresIn(server)),
      m_copies(copiesIn(server)),
      m_unresponsive(server.unresponsive),
      m_stressSeconds(server.stressSeconds)
{
    for (const TestedGpu& gpu : server.gpus) {
        m_gpus << Judgement{gpu.device};
        judgeSpeed(gpu);
        judgeAlone(gpu, server);
    }
    blame(State::Failed, &Copy::error, "Copies with %1 failed. %2");
    blame(State::StandsOut, &Copy::slowness, "Copies with %1 are slow: %2.");
    blame(State::DidNotRun, &Copy::obstacle, "Copies with %1 did not run. %2");
    for (const Copy& copy : those(m_copies, goesThroughHost)) {
        const auto from = std::ranges::find(server.gpus, copy.from,
                                            [](const TestedGpu& gpu) { return gpu.device.index(); });
        if (from != server.gpus.end() && device::countNvLinks(from->device, device::NvLink::toSwitch) > 0)
            add(copy.from, State::StandsOut, "It has NVLinks, and yet no peer access.");
    }
}

void Acceptance::add(int gpu, State state, const QString& text)
{
    const auto judged =
        std::ranges::find(m_gpus, gpu, [](const Judgement& one) { return one.device.index(); });
    if (judged == m_gpus.end() || text.isEmpty())
        return;
    auto& findings = judged->findings;
    findings.insert(std::ranges::upper_bound(findings, state, {}, &std::pair<State, QString>::first),
                    {state, QString(text).remove(QString("GPU %1: ").arg(gpu))});
}

void Acceptance::judgeAlone(const TestedGpu& gpu, const Server& server)
{
    const int index = gpu.device.index();
    const device::Device& now = gpu.after.properties.isEmpty() ? gpu.device : gpu.after;
    add(index, State::Failed, gpu.failure);
    add(index, State::Failed, device::wornMemoryOf(now));
    add(index, State::DidNotRun, gpu.obstacle);
    add(index, State::StandsOut, gpu.weakness);
    add(index, State::StandsOut, device::nvLinkTroubleOf(now, gpu.device));
    for (const QString& text : shortfallsOf(gpu.device, server))
        add(index, State::StandsOut, text);
    for (const Notice& concern : device::concernsAbout(now, gpu.device))
        add(index, State::Warned, concern.isWarning ? concern.text : QString());
    for (const QString& text : gpu.warnings)
        add(index, State::Warned, text);
}

void Acceptance::judgeSpeed(const TestedGpu& gpu)
{
    constexpr qsizetype namedFigures = 2;
    const int index = gpu.device.index();
    QMultiMap<double, QString> slow;
    QStringList low;
    for (const SiblingFigure& figure : m_figures) {
        const auto own = std::ranges::find(figure.values, index, &SiblingFigure::Value::gpu);
        if (own == figure.values.end())
            continue;
        if (own->isLow)
            low << own->score.name;
        // A low host link is explained below, with its cause.
        if (own->isSlow && !(own->score.benchmark == "host-link" && own->isLow))
            slow.insert(figure.speedOf(*own),
                        QString("%1 at %2 against %3")
                            .arg(own->score.label, own->score.valueText(), figure.typical().valueText()));
    }
    if (!slow.isEmpty()) {
        const QString more =
            slow.size() > namedFigures ? QString("%1 more").arg(slow.size() - namedFigures) : "";
        add(index, State::StandsOut,
            QString("It is up to %1 slower than the other cards of its model: %2.")
                .arg(formatPercent(1 - slow.firstKey()),
                     joinedParts(slow.values().mid(0, namedFigures) + QStringList{more}, "; ")));
    }

    const auto isExcused = [&](const Score& score) { return !low.contains(score.name); };
    for (const Outcome& outcome : gpu.outcomes) {
        if (outcome.peer)
            continue;
        add(index, State::Failed, outcome.error);
        add(index, State::DidNotRun, outcome.obstacle);
        if (!outcome.error.isEmpty() || !outcome.obstacle.isEmpty())
            continue;
        const bool hasLow = !std::ranges::all_of(scoresOf(outcome, gpu.device), isExcused);
        const State state = hasLow && outcome.otherProcesses.isEmpty() ? State::StandsOut : State::Warned;
        add(index, state, doubtAbout(outcome, gpu.device, isExcused));
    }
}

/// A bad pair counts against both its GPUs, unless one of them is in trouble already or has more bad pairs.
void Acceptance::blame(State state, QString Copy::* trouble, const QString& pattern)
{
    const QList<Copy> bad = those(m_copies, [&](const Copy& copy) { return !(copy.*trouble).isEmpty(); });
    QMap<int, std::pair<qsizetype, bool>> suspicion;
    for (const Judgement& gpu : m_gpus)
        suspicion[gpu.device.index()] = {partnersOf(gpu.device.index(), bad).size(),
                                         gpu.state() <= State::StandsOut};
    for (const int gpu : suspicion.keys()) {
        const QList<Copy> own = those(bad, [&](const Copy& copy) {
            return (copy.from == gpu || copy.to == gpu) &&
                   suspicion[gpu] == std::max(suspicion[copy.from], suspicion[copy.to]);
        });
        if (!own.isEmpty())
            add(gpu, state, pattern.arg(gpusText(partnersOf(gpu, own)), own.front().*trouble));
    }
}

State Acceptance::state() const
{
    return m_unresponsive.isEmpty() ? std::ranges::min(m_gpus, {}, &Judgement::state).state() : State::Failed;
}

QString Acceptance::passedText() const
{
    const bool hasSiblings =
        std::ranges::any_of(m_figures, [](const SiblingFigure& figure) { return figure.values.size() > 1; });
    const bool hasNorm = std::ranges::any_of(
        m_figures, [](const SiblingFigure& figure) { return figure.typical().leastShare > 0; });
    const QString stress =
        m_stressSeconds > 0 ? QString(", through %1 at full load").arg(formatSeconds(m_stressSeconds)) : "";
    return joinedParts(
        {QString("Every result of %1 was right%2.").arg(formatCount(m_gpus.size(), "GPU", "GPUs"), stress),
         hasNorm ? "Each figure that is judged is as high as expected." : "",
         hasSiblings ? "No card is much slower than the others of its model." : "",
         std::ranges::any_of(m_copies, goesThroughHost)
             ? "Some GPUs have no peer access, and copy through the host."
             : "",
         m_copies.isEmpty() ? ""
                            : QString("Copies were right, and not slow, for %1.")
                                  .arg(formatCount(m_copies.size() / 2, "pair", "pairs"))},
        " ");
}

Verdict Acceptance::verdict() const
{
    constexpr qsizetype namedGpus = 1; // The verdict is one paragraph. Each GPU has its own below it.
    const State worst = state();
    QList<int> indices;
    QStringList sentences = m_unresponsive;
    for (const Judgement& gpu : m_gpus) {
        if (gpu.state() != worst || worst == State::Fine)
            continue;
        indices << gpu.device.index();
        if (indices.size() <= namedGpus)
            sentences << gpu.device.fullLabel() + ": " + gpu.findings.front().second;
    }
    if (indices.size() > namedGpus)
        sentences << QString("For %1, see below.").arg(gpusText(indices.mid(namedGpus)));
    for (const State state : {State::StandsOut, State::DidNotRun}) {
        QList<int> lesser;
        for (const Judgement& gpu : m_gpus)
            lesser << QList<int>(state > worst && gpu.state() == state ? 1 : 0, gpu.device.index());
        if (!lesser.isEmpty())
            sentences << headlineOf(state, lesser) + '.';
    }
    if (worst >= State::Warned)
        sentences.prepend(passedText());
    else if (const auto fine = std::ranges::count(m_gpus, State::Fine, &Judgement::state); fine > 0)
        sentences << formatCount(fine, "other GPU is fine.", "other GPUs are fine.");
    const int leftOut = m_gpus.front().device.gpusLeftOut(m_gpus.size() + m_unresponsive.size());
    return {toneOf(worst), headlineOf(worst, indices), sentences.join(' ') + device::leftOutText(leftOut)};
}

QJsonObject Acceptance::toJson() const
{
    constexpr std::array answers{"failed", "needs a look", "did not run", "passed", "passed"};
    QJsonArray gpus;
    for (const Judgement& gpu : m_gpus) {
        QJsonObject json{{"state", nameOf(gpu.state()).toLower()}, {"reason", gpu.reason()}};
        for (const char* key : {"index", "name", "pci_address", "serial_number", "uuid"})
            json[key] = gpu.device.properties[key];
        gpus << json;
    }
    return {{"verdict", answers.at(static_cast<std::size_t>(state()))},
            {"reason", verdict().reason},
            {"gpus", gpus},
            {"links", encode(m_copies)},
            {"gpus_left_out", m_gpus.front().device.gpusLeftOut(m_gpus.size() + m_unresponsive.size())}};
}

QString Acceptance::nameOf(State state)
{
    return QStringList{"Failed", "Needs a look", "Did not run", "Warning", "Fine"}.at(
        static_cast<int>(state));
}

Verdict::Tone Acceptance::toneOf(State state)
{
    if (state == State::Failed || state == State::Fine)
        return state == State::Fine ? Verdict::Tone::Good : Verdict::Tone::Bad;
    return Verdict::Tone::Open;
}

} // namespace warpbench::bench
