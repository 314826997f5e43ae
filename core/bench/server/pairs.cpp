#include "core/bench/server/pairs.h"

#include "core/bench/score.h"

namespace warpbench::bench {
namespace {

Copy copyOf(const Outcome& outcome, const device::Device& device, bool isOutward)
{
    const int peer = outcome.peer.value_or(0);
    Copy copy{isOutward ? device.index() : peer,
              isOutward ? peer : device.index(),
              {},
              {},
              outcome.error,
              outcome.obstacle,
              {}};
    if (!outcome.series.isEmpty())
        copy.link = outcome.series.front().link;
    const QList<Score> scores = scoresOf(outcome, device);
    const auto score =
        std::ranges::find(scores, QString(isOutward ? "peer-to-%1" : "peer-from-%1").arg(peer), &Score::name);
    if (score == scores.end())
        return copy;
    copy.gbs = score->point.median();
    if (isLow(*score, device) && outcome.otherProcesses.isEmpty())
        copy.slowness =
            QString("%1, where the link (%2) carries %3")
                .arg(score->valueText(), copy.link.path, formatNumber(score->peak.value_or(0), "GB/s"));
    return copy;
}

/// The earlier GPU of a pair starts both copies, and writing can be much faster than reading.
bool isAlike(const Copy& one, const Copy& other)
{
    return one.link == other.link && (one.from < one.to) == (other.from < other.to);
}

void judgeAgainstOthers(Copy& copy, const QList<Copy>& all)
{
    QList<double> speeds;
    for (const Copy& other : all) {
        if (other.gbs && isAlike(copy, other))
            speeds << *other.gbs;
    }
    const double leastShare = copy.link.hasKnownSpeed() ? 0.8 : 0.5;
    if (copy.gbs && copy.slowness.isEmpty() && speeds.size() >= 3 &&
        *copy.gbs < leastShare * medianOf(speeds))
        copy.slowness = QString("%1, where similar pairs reach %2")
                            .arg(formatNumber(*copy.gbs, "GB/s"), formatNumber(medianOf(speeds), "GB/s"));
}

} // namespace

QJsonObject Copy::toJson() const
{
    QString state = slowness.isEmpty() ? "fine" : "slow";
    if (!error.isEmpty() || !obstacle.isEmpty())
        state = error.isEmpty() ? "did not run" : "failed";
    return {{"from", from},       {"to", to},      {"path", link.path}, {"peak_gbs", orNull(link.peakGbs)},
            {"gbs", orNull(gbs)}, {"state", state}};
}

QList<Copy> copiesIn(const Server& server)
{
    QList<Copy> copies;
    for (const TestedGpu& gpu : server.gpus) {
        for (const Outcome& outcome : gpu.outcomes) {
            if (outcome.peer)
                copies << copyOf(outcome, gpu.device, true) << copyOf(outcome, gpu.device, false);
        }
    }
    const QList<Copy> measured = copies;
    for (Copy& copy : copies)
        judgeAgainstOthers(copy, measured);
    return copies;
}

} // namespace warpbench::bench
