#include "cuda/kernel/replay.h"

#include "core/base/units.h"

namespace warpbench::gpu {

using kernel::Capture;
using kernel::ElementType;
using kernel::infoOf;
using kernel::Range;

/// An output ends with its last change, which may lie within an element.
Elements Replay::Output::as(ElementType elementType) const
{
    const unsigned size = infoOf(elementType).sizeBytes;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it.
    return {reinterpret_cast<void*>(address),
            address % size == 0 ? divideRoundingUp(sizeBytes, size) : sizeBytes,
            address % size == 0 ? elementType : ElementType::Opaque};
}

Replay::Replay(Workshop& workshop, const Capture& capture)
    : m_workshop(workshop), m_capture(capture), m_memory(workshop, capture)
{
    setOutputs(capture.outputs);
}

void Replay::setOutputs(const QList<Capture::Output>& outputs)
{
    m_outputs.clear();
    for (const Capture::Output& given : outputs) {
        const Range padded{given.address, given.sizeBytes + 8};
        const auto makeBuffer = [&] {
            return std::make_shared<DeviceBuffer<char>>(m_workshop.gpu, padded.sizeBytes);
        };
        m_outputs << Output{given, makeBuffer(), makeBuffer()};
        m_memory.upload(padded, true, addressOf(m_outputs.back().after->data()));
        m_memory.upload({given.end(), 8}, false,
                        addressOf(m_outputs.back().before->data()) + given.sizeBytes);
        setStart(given.address, given.isCleared);
    }

    // Where each stretch begins. Those of outputs have no words.
    QMap<quint64, std::pair<QString, QString>> starts;
    const std::pair<QString, QString> elsewhere{"outside its %1", "outputs"};
    for (const Range& pages : m_memory.mapped())
        starts[pages.address] = elsewhere;
    for (const Capture::Named& span : m_capture.spans())
        starts[span.address] =
            span.name.isEmpty()
                ? elsewhere
                : std::pair{QString("in or after %1, which the captured kernel leaves as it is"), span.name};
    for (const Output& output : m_outputs) {
        starts[output.address] = {};
        if (!starts.contains(output.end()))
            starts[output.end()] = {"past what the captured kernel writes of %1", output.name};
    }
    m_inputs.clear();
    m_inputNames.clear();
    for (const Range& pages : m_memory.mapped()) {
        for (auto start = starts.find(pages.address); start != starts.end() && pages.contains(start.key());
             ++start) {
            if (start->first.isEmpty())
                continue;
            const quint64 end = std::next(start) == starts.end() ? pages.end() : std::next(start).key();
            m_inputs << Range{start.key(), end - start.key()}.within(pages);
            m_inputNames << *start;
        }
    }
    rememberInputs();
}

void Replay::restoreOutputs() const
{
    for (const Output& output : m_outputs)
        driver().cuMemcpyDtoD(output.address, addressOf(output.before->data()), output.sizeBytes);
}

void Replay::setStart(quint64 address, bool isCleared) const
{
    const auto output = std::ranges::find(m_outputs, address, &Range::address);
    if (output != m_outputs.end() && isCleared)
        clear(output->before->data(), output->sizeBytes);
    else if (output != m_outputs.end())
        m_memory.upload(*output, false, addressOf(output->before->data()));
}

void Replay::rememberInputs()
{
    m_fingerprints = m_memory.fingerprintsOf(m_inputs);
}

QString Replay::strayWrite(const QHash<QString, QString>& names)
{
    const QList<Fingerprint> now = m_memory.fingerprintsOf(m_inputs);
    QString first;
    for (qsizetype place = now.size(); place-- > 0;) {
        if (now[place] != m_fingerprints[place]) {
            const auto& [words, name] = m_inputNames[place];
            first = "It wrote " + words.arg(names.value(name, name)) + '.';
            m_memory.restore(m_inputs[place]);
        }
    }
    if (!first.isEmpty()) {
        fillGuards();
        rememberInputs();
    }
    return first;
}

Difference Replay::differenceOf(const Output& output) const
{
    return m_workshop.compareByShare(output.as(output.ownType()), output.after->data(), output.tolerance);
}

bool Replay::isAsRecorded(const Output& output) const
{
    return differenceOf(output).wrongCount == 0;
}

/// The tolerance is ten times what was needed, since the next launch may be further off.
bool Replay::allowRounding(qsizetype place, bool isKnownToVary)
{
    constexpr quint64 sampleBytes = 1 << 16;
    constexpr double mostTolerance = 0.2;
    Output& output = m_outputs[place];
    const QByteArray sample =
        download(
            {output.after->data(), std::min(output.sizeBytes + 7, sampleBytes) / 8 * 8, ElementType::UInt8})
            .bytes;
    for (const double factor : isKnownToVary ? QList<double>{1, 4, 20, 100} : QList<double>{1}) {
        for (const ElementType type :
             {ElementType::BFloat16, ElementType::Float32, ElementType::Float64, ElementType::Float16}) {
            const Elements elements = output.as(type);
            const double tolerance = factor * infoOf(type).usualTolerance;
            if (tolerance <= mostTolerance &&
                kernel::likelyTypesOf(
                    QByteArrayView(sample).first(std::min<qsizetype>(
                        sample.size(), static_cast<qsizetype>(elements.count * infoOf(type).sizeBytes))))
                    .contains(type) &&
                m_workshop.compareByShare(elements, output.after->data(), tolerance / 10).wrongCount == 0) {
                output.type = infoOf(type).name;
                output.tolerance = tolerance;
                return true;
            }
        }
    }
    return false;
}

void Replay::checkOriginal(kernel::Measurement& measurement)
{
    QStringList faults;
    QStringList varying;
    for (qsizetype place = 0; place < m_outputs.size(); ++place) {
        const Output& output = m_outputs[place];
        if (!output.isRepeatable) {
            varying << output.name;
            continue;
        }
        if (!isAsRecorded(output) && !allowRounding(place, !output.type.isEmpty()))
            faults << QString("%1 is not as it was recorded.").arg(output.name);
        measurement.checkedAgainst = "the recorded ones";
        measurement.largestError =
            std::clamp(differenceOf(output).largestError, measurement.largestError.value_or(0), 1e300);
    }
    measurement.wrongness = joinedParts(faults.mid(0, 3) << strayWrite(), " ");
    measurement.unchecked =
        m_outputs.isEmpty() ? nothingToCheck : varyingText(varying, varying.size() < m_outputs.size());
}

void Replay::setGuard(const Range& range, bool isOn)
{
    if (isOn) {
        m_guards << range;
    } else {
        m_guards.removeIf([&](const Range& guard) { return guard.address == range.address; });
        m_memory.restore(range);
    }
    fillGuards();
    rememberInputs();
}

void Replay::fillGuards() const
{
    for (const Range& guard : m_guards)
        driver().cuMemsetD8(guard.address, 0xa5, guard.sizeBytes);
}

QString varyingText(const QStringList& names, bool hasOthers)
{
    return names.isEmpty() ? QString()
                           : QString("%1 cannot be checked: what the captured kernel writes there differs "
                                     "too much from one launch to the next.%2")
                                 .arg(elided(names.join(" and "), 200),
                                      hasOthers ? " The other outputs are as recorded." : "");
}

} // namespace warpbench::gpu
