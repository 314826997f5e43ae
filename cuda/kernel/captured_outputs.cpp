#include "cuda/kernel/captured_outputs.h"

#include "core/base/units.h"

#include <cmath>

namespace warpbench::gpu {
namespace {

using kernel::ElementType;
using kernel::infoOf;
using kernel::Range;

/// A huge number in every type. Not-a-number would pass for one that is expected.
constexpr std::uint8_t wipedByte = 0x7b;

/// Two units in the last place.
double roundingOf(ElementType type)
{
    return std::ldexp(2, QHash<ElementType, int>{{ElementType::BFloat16, -7},
                                                 {ElementType::Float16, -10},
                                                 {ElementType::Float32, -23}}
                             .value(type, -52));
}

} // namespace

CapturedOutputs::CapturedOutputs(Workshop& workshop, Replay& replay, const QList<CapturedPointer>& pointers,
                                 const QStringList& chosen)
    : m_workshop(workshop), m_replay(replay)
{
    for (const kernel::Capture::Named& span : replay.capture().spans()) {
        if (const auto own = std::ranges::find(pointers, span.address, &CapturedPointer::address);
            own != pointers.end() && !own->name.isEmpty())
            m_names[span.name] = own->name;
    }
    for (const Replay::Output& output : replay.outputs()) {
        const auto own = std::ranges::find(pointers, output.address, &CapturedPointer::address);
        ElementType type =
            own != pointers.end() && own->type != ElementType::Opaque ? own->type : output.ownType();
        // A pointer that this kernel does not have cuts one array in two.
        if (own == pointers.end() && !m_views.isEmpty() && output.name.startsWith("arg") &&
            output.address - m_views.back().output->end() < 8)
            type = m_views.back().type;
        m_views << View{&output, m_names.value(output.name, output.name), type};
    }
    if (!chosen.isEmpty())
        choose(chosen);
}

void CapturedOutputs::choose(const QStringList& chosen)
{
    const QList<View> all = std::exchange(m_views, {});
    for (const QString& entry : chosen) {
        const QString name = entry.section(':', 0, 0);
        const auto view = std::ranges::find_if(
            all, [&](const View& one) { return one.name == name || one.output->name == name; });
        const std::optional<ElementType> type =
            entry.contains(':') ? kernel::elementTypeNamed(entry.section(':', 1)) : std::nullopt;
        if (view == all.end()) {
            QStringList names;
            std::ranges::transform(all, std::back_inserter(names), &View::name);
            throw InputError(QString("The capture has no output called %1.").arg(name),
                             "It has: " + elided(names.join(", "), 300));
        }
        if (entry.contains(':') && !type)
            throw InputError(QString("In '%1', that is no type such as float32.").arg(entry));
        m_views << View{view->output, view->name, type.value_or(view->type)};
    }
}

bool CapturedOutputs::canBeChecked() const
{
    return std::ranges::any_of(m_views, [](const View& view) { return view.output->isRepeatable; });
}

/// What follows its last element, short of the next array.
Range CapturedOutputs::guardOf(const View& view) const
{
    constexpr quint64 guardBytes = 256;
    const Elements elements = view.elements();
    const Range guard{view.output->address + elements.count * infoOf(elements.type).sizeBytes, guardBytes};
    for (const Range& span : m_replay.capture().spans()) {
        if (const QList<kernel::Capture::Piece> pieces = m_replay.capture().piecesIn(guard);
            span.contains(view.output->address) && !pieces.isEmpty())
            return guard.within(span).within(pieces.front());
    }
    return {};
}

void CapturedOutputs::wipe(const std::function<bool()>& passes) const
{
    for (const View& view : m_views) {
        const Replay::Output& output = *view.output;
        const unsigned size = infoOf(view.type).sizeBytes;
        // Whole numbers may be indices or counters, with which the captured kernel would crash.
        if (!output.isRepeatable || (infoOf(view.type).usualTolerance == 0 && !output.isCleared))
            continue;
        driver().cuMemsetD8(addressOf(output.before->data()), wipedByte, output.sizeBytes / size * size);
        if (!passes())
            m_replay.setStart(output.address, output.isCleared);
        if (const Range guard = guardOf(view); guard.sizeBytes > 0) {
            m_replay.setGuard(guard, true);
            if (!passes())
                m_replay.setGuard(guard, false);
        }
    }
}

/// Where the kernel only nudges an array, as an optimiser does, the error must be small beside the nudge.
double CapturedOutputs::shareFor(const View& view) const
{
    constexpr double shareOfChange = 0.05;
    const Elements expected{view.output->after->data(), view.elements().count, view.elements().type};
    const double usual = infoOf(expected.type).usualTolerance;
    if (usual == 0 || view.output->tolerance > 0)
        return usual == 0 ? 0 : std::max(usual, view.output->tolerance);
    const double change = m_workshop.typicalMagnitude(expected, view.output->before->data()) /
                          m_workshop.typicalMagnitude(expected);
    return change > 0 ? std::clamp(shareOfChange * change, roundingOf(expected.type), usual) : usual;
}

Difference CapturedOutputs::compare(const View& view, void* actual, std::optional<Tolerance> tolerance) const
{
    const Elements elements{actual, view.elements().count, view.elements().type};
    const void* expected = view.output->after->data();
    return tolerance && elements.type != ElementType::Opaque
               ? m_workshop.compare(elements, expected, *tolerance)
               : m_workshop.compareByShare(elements, expected, shareFor(view));
}

/// It names no value, since those are the capture's and a run goes into reports.
QString CapturedOutputs::textOf(const View& view, const Difference& difference)
{
    const Elements elements = view.elements();
    const unsigned size = infoOf(elements.type).sizeBytes;
    const bool isOpaque = elements.type == ElementType::Opaque;
    const QString text =
        QString("%1 of the %2 %3 of %4 differ from the captured ones, first at index %5. ")
            .arg(formatCount(difference.wrongCount), formatCount(elements.count),
                 isOpaque ? "bytes" : "elements", view.name, QString::number(difference.firstWrong));
    const QByteArray first =
        download({static_cast<char*>(elements.data) + difference.firstWrong * size, 1, elements.type}).bytes;
    if (isOpaque)
        return text +
               QString("To allow for rounding, give its pointer a type, or add '// lab: check %1:float32'.")
                   .arg(view.name);
    if (first.count(static_cast<char>(wipedByte)) == size)
        return text + "That one was never written.";
    return text + (std::isfinite(difference.largestError)
                       ? QString("The largest error is %1.").arg(difference.largestError, 0, 'g', 2)
                       : "Some are finite on only one side.");
}

QList<Finding> CapturedOutputs::check(std::optional<Tolerance> tolerance, QString& unchecked) const
{
    QList<Finding> findings;
    QStringList varying;
    QStringList gaps(m_views.isEmpty() ? 1 : 0, nothingToCheck);
    for (const View& view : m_views) {
        const Replay::Output& output = *view.output;
        if (!output.isRepeatable) {
            varying << view.name;
            if (m_workshop.compare(output.as(ElementType::Opaque), output.before->data(), {}).wrongCount == 0)
                findings.emplaceBack().text = QString("It never writes to %1.").arg(view.name);
            continue;
        }
        const Difference difference = compare(view, view.elements().data, tolerance);
        findings << Finding{difference, difference.wrongCount > 0 ? textOf(view, difference) : QString()};
        if (difference.wrongCount == 0 && difference.largestError > 0 &&
            compare(view, output.before->data(), tolerance).wrongCount == 0)
            gaps << QString("The captured kernel changes %1 by less than the tolerance, so one that did "
                            "nothing would pass too.")
                        .arg(view.name);
    }
    findings.emplaceFront().text = m_replay.strayWrite(m_names);
    unchecked = joinedParts(gaps << varyingText(varying, varying.size() < m_views.size()), " ");
    return findings;
}

std::optional<Elements> CapturedOutputs::named(const QString& name) const
{
    const auto view = std::ranges::find_if(m_views, [&](const View& one) {
        return name.isEmpty() || name == one.name || name == one.output->name;
    });
    return view == m_views.end() ? std::nullopt : std::optional(view->elements());
}

} // namespace warpbench::gpu
