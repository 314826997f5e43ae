#include "ui/map/genome_form.h"

#include "core/align/settings.h"
#include "core/map/settings.h"
#include "ui/map/question_row.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/settings_form.h"

#include <QLineEdit>
#include <QPushButton>

namespace warpbench::ui {
namespace {

QStringList sequenceFilters()
{
    return {"Sequences (*.fa *.fasta *.fna *.faa *.fas *.fsa *.fq *.fastq *.gb *.gbk *.gbff *.embl *.gff "
            "*.gff3 *.2bit *.bam *.gz *.bz2 *.xz *.zst)"};
}

} // namespace

GenomeForm::GenomeForm()
    : m_question(new QuestionRow),
      m_reference(
          new FileBox("Reference", "Drop a genome here, such as FASTA or GenBank", sequenceFilters(), false)),
      m_queries(new FileBox("Queries", "Drop genomes, contigs or reads here", sequenceFilters(), true)),
      m_mapping(buildOptions(map::settingTable())),
      m_alignment(buildOptions(align::settingTable())),
      m_run(makeMainButton("Align")),
      m_hint(new Label({}, Label::Style::Muted))
{
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QPushButton* open =
        onClick(makeButton("Open PAF or delta…", "Show another program's alignments"), this, [this] {
            askForFiles(this, "Open alignments", {"Alignments (*.paf *.delta *.paf.gz *.delta.gz)"}, false,
                        [this](const QStringList& paths) { emit fileChosen(paths.front()); });
        });
    layOut(this,
           {makeHeader("Genomes", "Ask a question about queries and a reference.",
                       {open, onClick(makeButton("Try the example"), this, &GenomeForm::exampleRequested)}),
            m_question, makeRow({{m_reference, 1}, {m_queries, 1}}),
            new Card("Options", {m_mapping.form, m_alignment.form}),
            makeRow({{m_hint, 1}, onClick(m_run, this, &GenomeForm::submitted)}), LayoutItem::room()});

    for (const FileBox* box : {m_reference, m_queries})
        connect(box, &FileBox::changed, this, &GenomeForm::refresh);
    connect(m_question, &QuestionRow::changed, this, [this, alignedGaps = false]() mutable {
        if (!isMapping() && std::exchange(alignedGaps, alignsGaps()) != alignsGaps() &&
            !m_alignment.output->text().endsWith(".paf"))
            m_alignment.output->clear(); // Only PAF holds both kinds.
        m_alignment.form->refresh();
        refresh();
    });
    refresh();
}

const SettingsForm& GenomeForm::options() const
{
    return *(isMapping() ? m_mapping : m_alignment).form;
}

GenomeForm::Options GenomeForm::buildOptions(const SettingTable& table)
{
    QLineEdit* output = makeField("Also write to", "No file: the result is kept in the project");
    output->setClearButtonEnabled(true);
    const auto ownValues = [this, output] {
        return QJsonObject{{"reference", m_reference->paths().value(0)},
                           {"queries", encode(m_queries->paths())},
                           {"output", pathIn(*output)},
                           {"gapped", alignsGaps()},
                           {"one_to_one", m_question->current() == QuestionRow::WhatDiffers}};
    };
    auto* form = new SettingsForm(
        table,
        {ownValues, {}, {{"Also write to", withChooser(output, [this, output] { chooseOutput(output); })}}});
    connect(output, &QLineEdit::textChanged, form, &SettingsForm::refresh);
    return {output, form};
}

void GenomeForm::chooseOutput(QLineEdit* output)
{
    QStringList filters{"MUMmer matches (*.mums)", "PAF (*.paf)"};
    if (isMapping())
        filters = QStringList{"PAF (*.paf)", "BAM, sorted and indexed (*.bam)", "SAM (*.sam)"};
    else if (alignsGaps())
        filters = QStringList{"nucmer delta (*.delta)", "PAF (*.paf)", "SAM (*.sam)"};
    askWhereToSave(this, "Write the result to", filters, alignsGaps() ? "alignments" : "matches",
                   [output](const QString& path) { output->setText(path); });
}

void GenomeForm::setRequest(const Request& request)
{
    const auto files = [&](const QString& key) {
        QStringList paths = request.settings[key].toVariant().toStringList();
        paths.removeAll("-");
        return paths;
    };
    m_reference->setPaths(files("reference"));
    m_queries->setPaths(files("queries"));
    if (request.kind == map::jobKind) {
        m_question->choose(QuestionRow::Where);
    } else {
        const align::GappedOptions gapped = align::Settings::fromJson(request.settings).gapped;
        const auto withGaps = gapped.isOneToOne ? QuestionRow::WhatDiffers : QuestionRow::HowAlike;
        m_question->choose(gapped.isOn ? withGaps : QuestionRow::ExactMatches);
    }
    const Options& options = isMapping() ? m_mapping : m_alignment;
    options.output->setText(request.settings["output"].toString());
    options.form->setSettings(request.settings);
}

void GenomeForm::forgetOutput(const QString& writtenPath)
{
    for (QLineEdit* output : {m_mapping.output, m_alignment.output}) {
        if (pathIn(*output) == writtenPath)
            output->clear();
    }
}

void GenomeForm::addFiles(QStringList paths)
{
    if (m_reference->paths().isEmpty() && !paths.isEmpty())
        m_reference->setPaths({paths.takeFirst()});
    m_queries->addPaths(paths);
}

void GenomeForm::setBusy(bool isBusy)
{
    m_isBusy = isBusy;
    refresh();
}

void GenomeForm::setJobHost(const JobHost& jobHost)
{
    m_reference->setJobHost(jobHost);
    m_queries->setJobHost(jobHost);
}

bool GenomeForm::isMapping() const
{
    return m_question->current() == QuestionRow::Where;
}

bool GenomeForm::alignsGaps() const
{
    return m_question->current() != QuestionRow::ExactMatches;
}

void GenomeForm::refresh()
{
    (isMapping() ? m_alignment : m_mapping).form->hide();
    (isMapping() ? m_mapping : m_alignment).form->show();
    QString obstacle;
    if (m_reference->paths().isEmpty())
        obstacle = "Choose a reference first.";
    else if (m_queries->paths().isEmpty())
        obstacle = "Add at least one query.";
    m_hint->setText(obstacle.isEmpty() && m_isBusy ? queueHint : obstacle);
    m_run->setText(isMapping() ? "Map" : "Align");
    m_run->setEnabled(obstacle.isEmpty());
}

} // namespace warpbench::ui
