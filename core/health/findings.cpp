#include "core/health/findings.h"

namespace warpbench::health {
namespace {

using device::Metric;
using device::Throttle;

QString faultsInWords(const Findings& findings)
{
    QStringList places;
    for (const Check& check : findings.checks) {
        if (check.wrongWords > 0)
            places << check.name;
    }
    QStringList sentences;
    if (!places.isEmpty())
        sentences << QString("%1 wrong, in: %2.")
                         .arg(formatCount(findings.wrongWords(), "word was", "words were"),
                              places.join(", "));
    if (findings.newUncorrectedErrors > 0)
        sentences << QString("The memory reported %1 that ECC could not correct.")
                         .arg(formatCount(findings.newUncorrectedErrors, "error", "errors"));
    if (findings.isOutOfSpareRows)
        sentences << "The card has run out of spare rows for its faulty memory.";
    if (!findings.gpuFault.isEmpty())
        sentences << findings.gpuFault;
    const bool isOnlyPlanted =
        sentences.size() == 1 && places == QStringList{findings.plantedIn} && findings.wrongWords() == 1;
    sentences
        << (isOnlyPlanted
                ? "That is the fault that was planted on purpose: the test caught it, and found no other."
                : "Undo any overclocking, check cooling and power, and test again. If it fails again, do not "
                  "trust this card's results.");
    return sentences.join(' ');
}

} // namespace

qint64 Findings::wrongWords() const
{
    qint64 sum = 0;
    for (const Check& check : checks)
        sum += check.wrongWords;
    return sum;
}

Answer Findings::answer() const
{
    if (wrongWords() > 0 || newUncorrectedErrors > 0 || isOutOfSpareRows || !gpuFault.isEmpty())
        return Answer::Failed;
    const bool hasRunAll = !checks.isEmpty() && std::ranges::all_of(checks, &Check::checkedBytes);
    // A planted fault that went unseen shows that the checks themselves do not work.
    return hasRunAll && obstacle.isEmpty() && plantedIn.isEmpty() ? Answer::Passed : Answer::DidNotRun;
}

Verdict Findings::verdict() const
{
    switch (answer()) {
    case Answer::Passed:
        return {Verdict::Tone::Good, "Passed",
                QString("Every result was right, through patterns in %1 of memory and %2 at full load.")
                    .arg(formatBytes(static_cast<std::uint64_t>(testedBytes)), formatSeconds(stressSeconds))};
    case Answer::Failed:
        return {Verdict::Tone::Bad, "Failed", faultsInWords(*this)};
    default:
        return {Verdict::Tone::Open, "Did not run",
                obstacle.isEmpty() ? "The checks did not all take effect." : obstacle};
    }
}

QString hex(quint64 value)
{
    return "0x" + QString::number(value, 16);
}

quint64 fromHex(const QJsonValue& text)
{
    return text.toString().toULongLong(nullptr, 16);
}

QJsonObject Findings::toJson() const
{
    QJsonObject json = encodeFields(*this);
    json["verdict"] = verdict().headline.toLower();
    json["reason"] = verdict().reason;
    return json;
}

qint64 growthOf(Metric counter, const QList<device::Reading>& readings)
{
    QList<double> values;
    for (const device::Reading& reading : readings) {
        if (const std::optional<double> value = reading[counter])
            values << *value;
    }
    return values.isEmpty() ? 0 : std::max<qint64>(0, rounded<qint64>(values.back() - values.front()));
}

QList<Notice> concernsIn(const device::Survey& survey)
{
    QList<Notice> notices;
    Throttle distress;
    qint64 slowed = 0;
    for (const device::Reading& reading : survey.readings) {
        const Throttle seen = reading.throttle.value_or(Throttle()).only(Throttle::distress);
        distress.bits |= seen.bits;
        slowed += seen.slowsWork() ? 1 : 0;
    }
    if (distress.slowsWork())
        notices << Notice{
            true,
            QString("The card was slowed by %1 in %2 of %3 readings. Check the cooling and the power supply.")
                .arg(distress.causes())
                .arg(slowed)
                .arg(survey.readings.size())};
    if (const qint64 errors = growthOf(Metric::EccCorrected, survey.readings); errors > 0)
        notices << Notice{true,
                          QString("ECC corrected %1. If the count keeps growing, the memory is wearing out.")
                              .arg(formatCount(errors, "memory error", "memory errors"))};
    if (const qint64 replays = growthOf(Metric::PcieReplays, survey.readings); replays > 0)
        notices << Notice{true, QString("The PCIe link had to repeat %1. Check how the card is seated.")
                                    .arg(formatCount(replays, "packet", "packets"))};
    if (survey.devices.value(0).flag("remapping_pending"))
        notices << Notice{true, "Faulty memory is waiting to be mapped out. Restart the computer."};
    return notices;
}

} // namespace warpbench::health
