#include "core/kinds/nodes/survey.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/kinds/kinds.h"
#include "core/report/change.h"

namespace warpbench::nodes {
namespace {

using Tone = Verdict::Tone;

/// Keeps its keys in the order of their first use.
template <typename Value>
class Groups {
public:
    Value& operator[](const QString& key)
    {
        if (!m_places.contains(key)) {
            m_places[key] = m_groups.size();
            m_groups.emplaceBack(key, Value());
        }
        return m_groups[m_places[key]].second;
    }

    const QList<std::pair<QString, Value>>& all() const { return m_groups; }

private:
    QHash<QString, qsizetype> m_places;
    QList<std::pair<QString, Value>> m_groups;
};

double speedOf(const Measure& measure)
{
    return measure.isRate ? measure.value : 1 / measure.value;
}

QString traitOf(const Digest& digest, const QString& label)
{
    const auto trait = std::ranges::find(digest.traits, label, &Trait::label);
    return trait == digest.traits.end() ? QString() : trait->text;
}

/// No two machines share the others.
bool shouldMatch(const Trait& trait)
{
    return trait.group == Trait::machine && trait.label != "Host" && trait.label != "UUID";
}

QString firstFew(const QStringList& items)
{
    constexpr qsizetype maxItems = 2;
    return items.mid(0, maxItems).join("; ") +
           (items.size() > maxItems ? QString("; %1 more").arg(items.size() - maxItems) : "");
}

} // namespace

Run runOf(const Request& request, const QList<Outcome>& outcomes)
{
    Run run;
    QDateTime ended;
    QJsonArray kept;
    for (const auto& [name, own, problem] : outcomes) {
        QJsonObject json{{"host", name}, {"problem", problem}};
        if (own) {
            json["run"] = own->toJson();
            json["bulk"] = own->bulk;
            run.started = run.started.isValid() ? std::min(run.started, own->started) : own->started;
            ended = std::max(ended, own->started.addMSecs(qRound64(own->seconds * 1000)));
            run.environment["warpbench"] = own->environment["warpbench"];
        }
        kept << json;
    }
    if (!run.started.isValid())
        run.started = ended = QDateTime::currentDateTimeUtc();

    QJsonArray states;
    for (const NodeComparison survey(outcomes); const NodeComparison::Node& node : survey.nodes())
        states << QJsonObject{{"host", node.name},
                              {"gpu", node.gpu},
                              {"driver", node.driver},
                              {"state", node.state()},
                              {"reason", node.reason()}};

    const JobKind* kind = findKind(request.kind);
    run.name = QString("%1 of %2")
                   .arg(kind ? kind->title : request.kind, formatCount(outcomes.size(), "node", "nodes"));
    run.request = {runKind, {{"job", request.kind}, {"settings", request.settings}}};
    run.seconds = static_cast<double>(run.started.msecsTo(ended)) / 1000;
    run.result = {{"nodes", states}};
    run.bulk = {{"nodes", kept}};
    return run;
}

Request jobOf(const Run& run)
{
    Request job{run.request.settings["job"].toString(), run.request.settings["settings"].toObject()};
    if (job.kind == runKind)
        throw InputError(QString("Run %1 is damaged.").arg(run.id));
    return job;
}

QList<Outcome> outcomesOf(const Run& run)
{
    QList<Outcome> outcomes;
    for (const QJsonValue json : run.bulk["nodes"].toArray()) {
        Outcome outcome{json["host"].toString(), std::nullopt, json["problem"].toString()};
        if (json["run"].isObject()) {
            Run own = Run::fromJson(json["run"].toObject());
            own.request = jobOf(run);
            own.bulk = json["bulk"].toObject();
            outcome.run = own;
        }
        outcomes << outcome;
    }
    return outcomes;
}

QString NodeComparison::Node::state() const
{
    if (!failure.isEmpty())
        return "failed";
    if (!slowFigures.isEmpty())
        return "slow";
    if (!mismatches.isEmpty())
        return "mismatched";
    return doubt.isEmpty() ? "fine" : "doubtful";
}

QString NodeComparison::Node::reason() const
{
    if (!failure.isEmpty())
        return failure;
    return joinedParts({firstFew(slowFigures), firstFew(mismatches), slowFigures.isEmpty() ? doubt : ""},
                       "; ");
}

NodeComparison::NodeComparison(const QList<Outcome>& outcomes)
{
    QList<Digest> digests;
    for (const auto& [name, run, problem] : outcomes) {
        Digest& own = digests.emplaceBack(run ? digest(*run) : Digest());
        const Verdict verdict = own.description.verdict.value_or(Verdict());
        Node& node =
            m_nodes.emplaceBack(Node{name, traitOf(own, "GPU"), traitOf(own, "Driver"), problem, {}, {}, {}});
        if (run && exitCodeOf(*run) != 0)
            node.failure = verdict.headline + ". " + verdict.reason.simplified();
        else if (verdict.tone == Tone::Open)
            node.doubt = verdict.headline;
        if (!node.failure.isEmpty())
            own = {}; // It is no measure for the others.
    }
    compareSpeeds(digests);
    compareTraits(digests);
}

void NodeComparison::compareSpeeds(const QList<Digest>& digests)
{
    Groups<QList<std::pair<qsizetype, Measure>>> figures;
    for (qsizetype index = 0; index < digests.size(); ++index) {
        for (const Measure& measure : digests[index].measures) {
            if (!measure.isMinor && measure.value > 0)
                figures[QStringList{m_nodes[index].gpu, measure.group, measure.name}.join('\n')].emplaceBack(
                    index, measure);
        }
    }
    for (const auto& [key, values] : figures.all())
        compareFigure(values);
}

/// Each comes with the index of its node.
void NodeComparison::compareFigure(QList<std::pair<qsizetype, Measure>> figures)
{
    std::ranges::stable_sort(figures, std::greater(),
                             [](const auto& figure) { return speedOf(figure.second); });
    const Measure typical = figures[(figures.size() - 1) / 2].second;
    for (const auto& [index, measure] : figures) {
        Node& node = m_nodes[index];
        const double share = speedOf(measure) / speedOf(typical);
        const bool isSlow = share <= 1 - slowShare &&
                            Change::between({typical}, {measure}).outcome == Change::Outcome::Slower;
        if (isSlow) {
            node.slowFigures.insert(
                share < node.slowestShare ? 0 : node.slowFigures.size(),
                QString("%1 at %2 of the typical speed").arg(measure.label, formatPercent(share)));
            node.slowestShare = std::min(node.slowestShare, share);
        }
        if (index == figures.back().first)
            m_spreads << Spread{node.gpu, typical, measure, node.name, isSlow};
    }
}

/// If no value is the commonest, none counts as the right one.
void NodeComparison::compareTraits(const QList<Digest>& digests)
{
    Groups<Groups<QStringList>> traits;
    QHash<QString, qsizetype> places;
    for (qsizetype index = 0; index < digests.size(); ++index) {
        places[m_nodes[index].name] = index;
        for (const Trait& trait : digests[index].traits) {
            if (shouldMatch(trait))
                traits[trait.label][trait.text] << m_nodes[index].name;
        }
    }
    for (const auto& [label, groups] : traits.all()) {
        auto values = groups.all();
        if (values.size() < 2)
            continue;
        std::ranges::stable_sort(values, std::greater(),
                                 [](const auto& value) { return value.second.size(); });
        m_splits << Split{label, values};
        const bool hasCommonest = values[0].second.size() > values[1].second.size();
        for (const auto& [text, names] : values.sliced(hasCommonest ? 1 : 0)) {
            for (const QString& name : names)
                m_nodes[places[name]].mismatches
                    << label + ' ' + text + (hasCommonest ? ", not " + values[0].first : "");
        }
    }
}

} // namespace warpbench::nodes
