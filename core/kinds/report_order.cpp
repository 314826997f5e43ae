#include "core/kinds/report_order.h"

#include "core/base/json.h"
#include "core/base/printable.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/report/data_export.h"

#include <QJsonDocument>

namespace warpbench {
namespace {

/// In the order of Format.
QStringList extensions()
{
    return {"html", "pdf", "md", "csv", "json"};
}

} // namespace

QList<DigestedRun> Selection::load(Anonymiser* anonymiser) const
{
    const Project project = Project::open(projectPath);
    QList<DigestedRun> runs;
    for (const qint64 id : ids) {
        const Run saved = masked(project.run(id));
        const Run run = anonymiser ? anonymous(saved, *anonymiser) : saved;
        runs << DigestedRun{projectPath, run, digest(run)};
    }
    return runs;
}

ReportOrder::Format ReportOrder::formatNamed(const QString& name)
{
    const QString word = name.section('.', -1).toLower();
    const qsizetype index =
        extensions().indexOf(QHash<QString, QString>{{"htm", "html"}, {"markdown", "md"}}.value(word, word));
    if (index < 0)
        throw UsageError(
            QString("A report is .html, .pdf, .md, .csv or .json, and '%1' is none of those.").arg(name));
    return static_cast<Format>(index);
}

void ReportOrder::requirePossible() const
{
    if (runs.ids.isEmpty())
        throw InputError(QString("%1 has no runs.").arg(runs.projectPath));
    if (isDrawn() && earlier.ids.isEmpty() && runs.ids.size() > maxDrawnRuns)
        throw InputError(QString("A report with plots holds at most %1 runs, not %2.")
                             .arg(maxDrawnRuns)
                             .arg(runs.ids.size()),
                         "Choose fewer, or write Markdown, CSV or JSON.");
    destination().require(content());
}

Destination ReportOrder::destination() const
{
    Destination destination{outputPath, {}, {}, isForced};
    destination.jobInputs = otherInputs;
    for (const auto& [projectPath, ids] : {earlier, runs}) {
        if (ids.isEmpty())
            continue;
        destination.jobInputs << projectPath;
        for (const Run& run : Project::open(projectPath).runs()) {
            if (ids.contains(run.id))
                destination.protect(run);
        }
    }
    return destination;
}

Comparison ReportOrder::comparison() const
{
    Anonymiser anonymiser;
    return comparison(anonymiser);
}

Comparison ReportOrder::comparison(Anonymiser& anonymiser) const
{
    Anonymiser* const used = isAnonymous ? &anonymiser : nullptr;
    return {earlier.load(used), runs.load(used)};
}

Document ReportOrder::document(Anonymiser& anonymiser) const
{
    return earlier.ids.isEmpty() ? Document::of(runs.load(isAnonymous ? &anonymiser : nullptr))
                                 : Document::of(comparison(anonymiser));
}

QByteArray ReportOrder::text() const
{
    const auto asData = [this](const auto& subject) {
        return format == Format::Csv ? toCsv(subject)
                                     : printableJson(QJsonDocument(warpbench::toJson(subject)).toJson());
    };
    Anonymiser anonymiser;
    if (format == Format::Markdown)
        return toMarkdown(document(anonymiser)).toUtf8();
    return earlier.ids.isEmpty() ? asData(runs.load(isAnonymous ? &anonymiser : nullptr))
                                 : asData(comparison());
}

QString ReportOrder::toJson() const
{
    const QJsonObject json{{"runs", encode(runs)},
                           {"earlier", encode(earlier)},
                           {"output", outputPath},
                           {"format", extensions().at(static_cast<int>(format))},
                           {"anonymous", isAnonymous}};
    return compactText(json);
}

ReportOrder ReportOrder::fromJson(const QString& text)
{
    const QJsonObject json = QJsonDocument::fromJson(text.toUtf8()).object();
    return {decode<Selection>(json["runs"]), decode<Selection>(json["earlier"]), json["output"].toString(),
            formatNamed(json["format"].toString()), json["anonymous"].toBool()};
}

} // namespace warpbench
