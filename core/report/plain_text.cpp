#include "core/report/plain_text.h"

#include "core/base/printable.h"
#include "core/base/saturated.h"
#include "core/base/units.h"

#include <QTextStream>

#include <cmath>

namespace warpbench {
namespace {

constexpr qsizetype usualLabelWidth = 22;

QString row(const QString& label, const QString& value, qsizetype labelWidth = usualLabelWidth)
{
    return "  " + printableLine(label).leftJustified(labelWidth) + ' ' + printableLine(value) + '\n';
}

/// Marks when a phase ran, on a track as long as the whole job.
QString track(const Phase& phase, double totalSeconds)
{
    constexpr int width = 40;
    const double scale = totalSeconds > 0 ? width / totalSeconds : 0;
    const int begin = std::clamp(saturated<int>(phase.startSeconds * scale), 0, width - 1);
    const int end = std::clamp(saturated<int>(std::ceil(phase.endSeconds * scale)), begin + 1, width);
    return QString(begin, '.') + QString(end - begin, '#') + QString(width - end, '.');
}

QString topicText(const Topic& topic)
{
    if (topic.explanation.isEmpty())
        return topic.table.rows.isEmpty() ? QString() : topic.title + '\n' + toPlainText(topic.table);
    QString text = topic.title + '\n' + toParagraph(topic.explanation);
    if (topic.diagram)
        text += '\n' + toPlainText(topic.diagram->table);
    if (!topic.table.rows.isEmpty())
        text += '\n' + toPlainText(topic.table);
    for (const Notice& notice : topic.notices)
        text += toParagraph((notice.isWarning ? "Warning: " : "Note: ") + notice.text);
    return text;
}

} // namespace

QString toPlainText(const Description& description)
{
    QString text;
    QTextStream out(&text);
    out << printableLine(description.title) << '\n' << printableLine(description.subtitle) << "\n\n";
    if (description.verdict)
        out << printableLine(description.verdict->headline) << '\n'
            << toParagraph(description.verdict->reason) << '\n';
    for (const Figure& figure : description.figures)
        out << row(figure.label, figure.value + "  (" + figure.detail + ')');
    for (const Timeline& timeline : description.timelines) {
        out << "\nTime on " << timeline.title << ": " << formatSeconds(timeline.seconds) << '\n';
        for (const Phase& phase : timeline.phases)
            out << row(phase.name, track(phase, timeline.seconds) + ' ' +
                                       formatSeconds(phase.busySeconds).rightJustified(8));
    }
    for (const Topic& topic : description.topics)
        out << '\n' << topicText(topic);
    if (!description.sections.isEmpty())
        out << '\n' << toPlainText(description.sections);
    return text.replace("\n\n\n", "\n\n");
}

QString toPlainText(const QList<Section>& sections)
{
    QStringList parts;
    for (const Section& section : sections) {
        qsizetype labelWidth = usualLabelWidth;
        for (const Fact& fact : section.facts)
            labelWidth = std::max(labelWidth, fact.label.size() + 1);
        parts << printableLine(section.title) + '\n';
        for (const Fact& fact : section.facts)
            parts.back() += row(fact.label, fact.value, labelWidth);
    }
    return parts.join('\n');
}

QString toPlainText(const Table& table)
{
    QStringList lines(table.rows.size() + 1);
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        QStringList cells{table.columns[column].title};
        for (const Table::Row& tableRow : table.rows)
            cells << printableLine(tableRow.cells.value(column));
        const qsizetype width = std::ranges::max(cells, {}, &QString::size).size();
        const bool isPaddedLeft = table.columns[column].isNumeric;
        const bool isLast = column + 1 == table.columns.size();
        for (qsizetype line = 0; line < lines.size(); ++line)
            lines[line] += "  " + (isPaddedLeft ? cells[line].rightJustified(width)
                                                : cells[line].leftJustified(isLast ? 0 : width));
    }
    return lines.join('\n') + '\n';
}

QString toParagraph(const QString& text)
{
    constexpr qsizetype width = 100;
    QStringList lines{" "};
    for (const QString& word : printable(text).simplified().split(' ')) {
        if (lines.back().size() + word.size() >= width)
            lines << " ";
        lines.back() += ' ' + word;
    }
    return lines.join('\n') + '\n';
}

} // namespace warpbench
