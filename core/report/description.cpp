#include "core/report/description.h"

namespace warpbench {

Table toTable(const Section& section)
{
    Table table{section.title, {{section.title}, {}}};
    for (const Fact& fact : section.facts)
        table.rows << Table::Row{{fact.label, fact.value}};
    return table;
}

QList<Fact> environmentFacts(const Run& run)
{
    QList<Fact> facts;
    for (const Notice& notice : run.notices)
        facts << Fact{notice.isWarning ? "Warning" : "Note", notice.text};
    if (const QString target = run.environment["target"].toString(); !target.isEmpty()) {
        const QString host = run.environment["host"].toString();
        facts << Fact{"Ran on", host.isEmpty() ? target : QString("%1, as %2").arg(host, target)};
    }
    for (const auto& [label, key] : {std::pair{"Slurm's jobs", "slurm_jobs"},
                                     {"Driver", "driver"},
                                     {"Driver's CUDA version", "driver_cuda"},
                                     {"Kernels built with CUDA", "kernels_cuda"},
                                     {"System", "system"},
                                     {"Warpbench", "warpbench"}}) {
        if (run.environment.contains(key))
            facts << Fact{label, run.environment[key].toString()};
    }
    return facts;
}

QList<Section> matching(const QList<Section>& sections, const QString& search)
{
    const QStringList words = search.simplified().split(' ');
    QList<Section> found;
    for (Section section : sections) {
        section.facts.removeIf([&](const Fact& fact) {
            const QString text = QStringList{section.title, fact.label, fact.value}.join(' ');
            return !std::ranges::all_of(
                words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
        });
        if (!section.facts.isEmpty())
            found << section;
    }
    return found;
}

QString keyOf(Verdict::Tone tone)
{
    return QStringList{"good", "open", "bad", "neutral"}.at(static_cast<int>(tone));
}

} // namespace warpbench
