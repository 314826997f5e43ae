#include "core/health/findings.h"

#include "core/device/xid.h"

namespace warpbench::health {
namespace {

using device::Metric;
using device::Throttle;

bool isFault(int xid)
{
    return device::Xid{xid}.isFault();
}

Verdict verdictOnCard(const Findings& findings)
{
    if (findings.answer() == Answer::Passed)
        return {Verdict::Tone::Good, "Passed",
                QString("Every result was right, through patterns in %1 of memory and %2 at full load.")
                    .arg(formatBytes(static_cast<std::uint64_t>(findings.testedBytes)),
                         formatSeconds(findings.stressSeconds))};
    if (findings.answer() == Answer::DidNotRun)
        return {Verdict::Tone::Open, "Did not run",
                findings.obstacle.isEmpty() ? "Not every check ran, or a planted fault was not detected."
                                            : findings.obstacle};

    const QString advice =
        findings.hasOnlyPlantedFault()
            ? plantedText
            : " Undo any overclocking, check cooling and power, and test again. If it fails again, do not "
              "trust "
              "this card's results.";
    return {Verdict::Tone::Bad, "Failed", joinedParts({findings.gpu, findings.faults()}, ": ") + advice};
}

} // namespace

QString Findings::faults() const
{
    QStringList places;
    for (const Check& check : checks) {
        if (check.wrongWords > 0)
            places << check.name;
    }
    QStringList sentences;
    if (!places.isEmpty())
        sentences << QString("%1 wrong, in: %2.")
                         .arg(formatCount(wrongWords(), "word was", "words were"), places.join(", "));
    if (newUncorrectedErrors > 0)
        sentences << QString("The memory reported %1 that ECC could not correct.")
                         .arg(formatCount(newUncorrectedErrors, "error", "errors"));
    if (isOutOfSpareRows)
        sentences << "The card has run out of spare rows or pages for its faulty memory.";
    sentences << gpuFault;
    for (const int xid : xids)
        sentences << (isFault(xid) ? device::Xid{xid}.text() : "");
    return joinedParts(sentences, " ");
}

bool Findings::hasOnlyPlantedFault() const
{
    Findings others = *this;
    const auto planted = others.checks.removeIf(
        [this](const Check& check) { return check.name == plantedIn && check.wrongWords == 1; });
    return planted > 0 && others.answer() != Answer::Failed;
}

qint64 Findings::wrongWords() const
{
    qint64 sum = 0;
    for (const Check& check : checks)
        sum += check.wrongWords;
    return sum;
}

Answer Findings::answer() const
{
    if (!faults().isEmpty())
        return Answer::Failed;
    const bool hasRunAll = !checks.isEmpty() && std::ranges::all_of(checks, &Check::checkedBytes);
    // A planted fault that went unseen shows that the checks themselves do not work.
    return hasRunAll && obstacle.isEmpty() && plantedIn.isEmpty() ? Answer::Passed : Answer::DidNotRun;
}

Verdict Findings::verdict() const
{
    Verdict verdict = verdictOnCard(*this);
    verdict.reason += device::leftOutText(gpusLeftOut);
    return verdict;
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

QList<Notice> concernsIn(const device::Survey& survey, const Findings& findings)
{
    QList<Notice> notices;
    if (const auto [causes, count] = device::Distress::in(survey.readings); count > 0) {
        const bool isByDesign = survey.devices.value(0).isLaptop() && causes.bits == Throttle::heat;
        notices << Notice{!isByDesign, QString("The card was slowed by %1 in %2 of %3 readings. %4")
                                           .arg(causes.causes())
                                           .arg(count)
                                           .arg(survey.readings.size())
                                           .arg(isByDesign ? "That is usual in a laptop."
                                                           : "Check the cooling and the power supply.")};
    }
    if (const qint64 errors = growthOf(Metric::EccCorrected, survey.readings); errors > 0)
        notices << Notice{true,
                          QString("ECC corrected %1. If the count keeps growing, the memory is wearing out.")
                              .arg(formatCount(errors, "memory error", "memory errors"))};
    if (const double errors = survey.readings.value(0)[Metric::EccUncorrected].value_or(0); errors > 0)
        notices << Notice{
            true,
            QString(
                "Before the test, the memory had %1 that ECC could not correct since the driver was loaded.")
                .arg(formatCount(rounded<qint64>(errors), "error", "errors"))};
    if (const qint64 replays = growthOf(Metric::PcieReplays, survey.readings); replays > 0)
        notices << Notice{true, QString("The PCIe link had to repeat %1. Check how the card is seated.")
                                    .arg(formatCount(replays, "packet", "packets"))};
    for (const int xid : findings.xids) {
        if (!isFault(xid))
            notices << Notice{true, device::Xid{xid}.text()};
    }
    return notices;
}

} // namespace warpbench::health
