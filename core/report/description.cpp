#include "core/report/description.h"

#include "core/base/units.h"

#include <QTextStream>

#include <cmath>

namespace warpbench {
namespace {

constexpr int labelWidth = 22;

QString row(const QString& label, const QString& value)
{
    return "  " + label.leftJustified(labelWidth) + ' ' + value + '\n';
}

/// Marks when a phase ran, on a track as long as the whole job.
QString track(const Phase& phase, double totalSeconds)
{
    constexpr int width = 40;
    const double scale = totalSeconds > 0 ? width / totalSeconds : 0;
    const int begin = std::clamp(static_cast<int>(phase.startSeconds * scale), 0, width - 1);
    const int end = std::clamp(static_cast<int>(std::ceil(phase.endSeconds * scale)), begin + 1, width);
    return QString(begin, '.') + QString(end - begin, '#') + QString(width - end, '.');
}

} // namespace

QString toPlainText(const Description& description)
{
    QString text;
    QTextStream out(&text);
    out << description.title << '\n' << description.subtitle << "\n\n";
    for (const Figure& figure : description.figures)
        out << row(figure.label, figure.value + "  (" + figure.detail + ')');
    for (const Timeline& timeline : description.timelines) {
        out << "\nTime on " << timeline.title << ": " << formatSeconds(timeline.seconds) << '\n';
        for (const Phase& phase : timeline.phases)
            out << row(phase.name,
                       track(phase, timeline.seconds) + formatSeconds(phase.busySeconds).rightJustified(9));
    }
    for (const Section& section : description.sections) {
        out << '\n' << section.title << '\n';
        for (const Fact& fact : section.facts)
            out << row(fact.label, fact.value);
    }
    return text;
}

} // namespace warpbench
