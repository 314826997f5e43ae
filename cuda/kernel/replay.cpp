#include "cuda/kernel/replay.h"

#include "core/base/units.h"

#include <cmath>

namespace warpbench::gpu {
namespace {

using kernel::Capture;
using kernel::ElementType;
using kernel::infoOf;
using kernel::Range;

ElementType typeOf(const Capture::Output& output)
{
    return kernel::elementTypeNamed(output.type).value_or(ElementType::Opaque);
}

} // namespace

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
        setStart(given.address, given.isCleared);
    }

    // Where each stretch begins. Those of outputs have no words.
    QMap<quint64, QString> starts;
    for (const Range& pages : m_memory.mapped())
        starts[pages.address] = "outside its outputs";
    for (const Capture::Named& span : m_capture.spans())
        starts[span.address] =
            span.name.isEmpty() ? "outside its outputs"
                                : "in or after " + span.name + ", which the captured kernel leaves as it is";
    for (const Output& output : m_outputs) {
        starts[output.address] = QString();
        if (!starts.contains(output.end()))
            starts[output.end()] = "past the end of " + output.name;
    }
    m_inputs.clear();
    m_inputNames.clear();
    for (const Range& pages : m_memory.mapped()) {
        for (auto start = starts.find(pages.address); start != starts.end() && pages.contains(start.key());
             ++start) {
            if (start->isEmpty())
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

QString Replay::strayWrite()
{
    const QList<Fingerprint> now = m_memory.fingerprintsOf(m_inputs);
    QString first;
    for (qsizetype place = now.size(); place-- > 0;) {
        if (now[place] != m_fingerprints[place]) {
            first = QString("It wrote %1.").arg(m_inputNames[place]);
            m_memory.restore(m_inputs[place]);
        }
    }
    if (!first.isEmpty())
        rememberInputs();
    return first;
}

Difference Replay::differenceOf(const Output& output) const
{
    return m_workshop.compareByShare(output.as(typeOf(output)), output.after->data(), output.tolerance);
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
    for (qsizetype place = 0; place < m_outputs.size(); ++place) {
        const Output& output = m_outputs[place];
        if (!output.isRepeatable)
            continue;
        if (!isAsRecorded(output) && !allowRounding(place, !output.type.isEmpty()))
            faults << QString("%1 is not as it was recorded.").arg(output.name);
        measurement.checkedAgainst = "the recorded ones";
        measurement.largestError =
            std::clamp(differenceOf(output).largestError, measurement.largestError.value_or(0), 1e300);
    }
    measurement.wrongness = joinedParts(faults.mid(0, 3) << strayWrite(), " ");
    measurement.unchecked = gapIn(viewsFor({}, {}));
}

QList<Replay::View> Replay::viewsFor(const QList<Pointer>& pointers, const QStringList& chosen) const
{
    QList<View> views;
    for (const Output& output : m_outputs) {
        View& view = views.emplaceBack(View{&output, output.name, typeOf(output)});
        const auto own = std::ranges::find(pointers, output.address, &Pointer::address);
        if (own != pointers.end() && !own->name.isEmpty()) {
            view.name = own->name;
            view.type = own->type == ElementType::Opaque ? view.type : own->type;
        } else if (own == pointers.end() && views.size() > 1 && output.name.startsWith("arg") &&
                   output.address - std::prev(&view)->output->end() < 8) {
            view.type =
                std::prev(&view)->type; // A pointer that this kernel does not have cuts one array in two.
        }
    }
    QList<View> kept;
    for (const QString& entry : chosen) {
        const QString name = entry.section(':', 0, 0);
        const auto view = std::ranges::find_if(
            views, [&](const View& one) { return one.name == name || one.output->name == name; });
        const std::optional<ElementType> type = kernel::elementTypeNamed(entry.section(':', 1));
        if (view == views.end()) {
            QStringList names;
            std::ranges::transform(views, std::back_inserter(names), &View::name);
            throw InputError(QString("The capture has no output called %1.").arg(name),
                             "It has: " + elided(names.join(", "), 300));
        }
        if (entry.contains(':') && !type)
            throw InputError(QString("In '%1', that is no type such as float32.").arg(entry));
        kept << View{view->output, view->name, entry.contains(':') ? type.value_or(view->type) : view->type};
    }
    return chosen.isEmpty() ? views : kept;
}

/// It names no value, since those are the capture's and a run goes into reports.
Finding Replay::check(const View& view, std::optional<Tolerance> tolerance) const
{
    const Elements elements = view.elements();
    const void* expected = view.output->after->data();
    const double usual = infoOf(elements.type).usualTolerance;
    const bool isOpaque = elements.type == ElementType::Opaque;
    Finding finding{tolerance && !isOpaque
                        ? m_workshop.compare(elements, expected, *tolerance)
                        : m_workshop.compareByShare(elements, expected,
                                                    usual > 0 ? std::max(usual, view.output->tolerance) : 0),
                    {}};
    if (finding.wrongCount == 0)
        return finding;
    finding.text = QString("%1 of the %2 %3 of %4 differ from the captured ones, first at index %5.")
                       .arg(formatCount(finding.wrongCount), formatCount(elements.count),
                            isOpaque ? "bytes" : "elements", view.name, QString::number(finding.firstWrong));
    if (isOpaque)
        finding.text +=
            QString(" To allow for rounding, give its pointer a type, or add '// lab: check %1:float32'.")
                .arg(view.name);
    else if (std::isfinite(finding.largestError))
        finding.text += QString(" The largest error is %1.").arg(finding.largestError, 0, 'g', 2);
    else
        finding.text += " Some are not a number, as they are if they were never written.";
    return finding;
}

QString Replay::gapIn(const QList<View>& views)
{
    QStringList varying;
    for (const View& view : views)
        varying << QStringList(view.output->isRepeatable ? 0 : 1, view.name);
    if (views.isEmpty())
        return "The captured launch changed no memory, so there is nothing to check. Capture an earlier one.";
    return varying.isEmpty()
               ? QString()
               : QString("%1 cannot be checked: the captured kernel writes it differently each time, by more "
                         "than rounding.%2")
                     .arg(elided(varying.join(" and "), 200),
                          varying.size() < views.size() ? " The other outputs are as recorded." : "");
}

void Replay::poison(const View& view, const std::function<bool()>& passes) const
{
    const Output& output = *view.output;
    const CUdeviceptr before = addressOf(output.before->data());
    const quint64 sizeBytes = output.sizeBytes / infoOf(view.type).sizeBytes * infoOf(view.type).sizeBytes;
    if (infoOf(view.type).usualTolerance == 0 || !output.isRepeatable)
        return;
    driver().cuMemsetD8(before, 0xff, sizeBytes);
    if (!passes())
        setStart(output.address, output.isCleared);
}

} // namespace warpbench::gpu
