#include "ui/map/genome_form.h"

#include "core/align/settings.h"
#include "core/genome/sequence/annotation.h"
#include "core/variants/settings.h"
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

QStringList sequenceFilters()
{
    return {"Sequences (*.fa *.fasta *.fna *.faa *.fas *.fsa *.fq *.fastq *.gb *.gbk *.gbff *.embl *.gff "
            "*.gff3 *.2bit *.bam *.gz *.bz2 *.xz *.zst)"};
}

GenomeForm::GenomeForm()
    : m_question(new QuestionRow),
      m_reference(
          new FileBox("Reference", "Drop a genome here, such as FASTA or GenBank", sequenceFilters(), false)),
      m_queries(new FileBox("Queries", "Drop genomes, contigs or reads here", sequenceFilters(), true)),
      m_genes(makeField("Genes", "Those of the reference, if it is GenBank, EMBL or GFF3")),
      m_mapping(buildOptions(map::settingTable())),
      m_variants(buildOptions(variants::settingTable(), {{"Genes", buildGenes()}})),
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
            new Card("Options", {m_mapping.form, m_variants.form, m_alignment.form}),
            makeRow({{m_hint, 1}, onClick(m_run, this, &GenomeForm::submitted)}), LayoutItem::room()});

    for (const FileBox* box : {m_reference, m_queries})
        connect(box, &FileBox::changed, this, &GenomeForm::refresh);
    connect(m_question, &QuestionRow::changed, this, [this, alignedGaps = false]() mutable {
        if (&current() == &m_alignment && std::exchange(alignedGaps, alignsGaps()) != alignsGaps() &&
            !m_alignment.output->text().endsWith(".paf"))
            m_alignment.output->clear(); // Only PAF holds both kinds.
        m_alignment.form->refresh();
        refresh();
    });
    refresh();
}

const SettingsForm& GenomeForm::options() const
{
    return *current().form;
}

const GenomeForm::Options& GenomeForm::current() const
{
    if (m_question->current() == QuestionRow::WhatDiffers)
        return m_variants;
    return isMapping() ? m_mapping : m_alignment;
}

QLayout* GenomeForm::buildGenes()
{
    m_genes->setClearButtonEnabled(true);
    m_genes->setToolTip("--genes: The reference's genes, as GFF3, GTF, GenBank or EMBL");
    return withChooser(m_genes, [this] {
        askForFiles(this, "Choose the genes",
                    {"Annotation (*.gff *.gff3 *.gtf *.gb *.gbk *.gbff *.embl *.gz)"}, false,
                    [this](const QStringList& paths) { m_genes->setText(paths.front()); });
    });
}

GenomeForm::Options GenomeForm::buildOptions(const SettingTable& table,
                                             const QList<std::pair<QString, QLayout*>>& firstRows)
{
    QLineEdit* output = makeField("Also write to", "No file: the result is kept in the project");
    output->setClearButtonEnabled(true);
    const auto ownValues = [this, output] {
        return QJsonObject{{"reference", m_reference->paths().value(0)},
                           {"queries", encode(m_queries->paths())},
                           {"output", pathIn(*output)},
                           {"gapped", alignsGaps()},
                           {"genes", pathIn(*m_genes)}};
    };
    auto* form =
        new SettingsForm(table, {ownValues, firstRows, {{"Also write to", withChooser(output, [this, output] {
                                                             chooseOutput(output);
                                                         })}}});
    connect(output, &QLineEdit::textChanged, form, &SettingsForm::refresh);
    return {output, form};
}

void GenomeForm::chooseOutput(QLineEdit* output)
{
    QStringList filters{"MUMmer matches (*.mums)", "PAF (*.paf)"};
    if (isMapping())
        filters = QStringList{"PAF (*.paf)", "BAM, sorted and indexed (*.bam)", "SAM (*.sam)"};
    else if (&current() == &m_variants)
        filters = QStringList{"VCF (*.vcf)", "VCF, bgzipped and indexed (*.vcf.gz)"};
    else if (alignsGaps())
        filters = QStringList{"nucmer delta (*.delta)", "PAF (*.paf)", "SAM (*.sam)"};
    const char* const results = alignsGaps() ? "alignments" : "matches";
    askWhereToSave(this, "Write the result to", filters, &current() == &m_variants ? "variants" : results,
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
    } else if (request.kind == variants::jobKind) {
        m_question->choose(QuestionRow::WhatDiffers);
        m_genes->setText(request.settings["genes"].toString());
    } else {
        m_question->choose(align::Settings::fromJson(request.settings).gapped.isOn
                               ? QuestionRow::HowAlike
                               : QuestionRow::ExactMatches);
    }
    const Options& options = current();
    options.output->setText(request.settings["output"].toString());
    options.form->setSettings(request.settings);
}

void GenomeForm::forgetOutput(const QString& writtenPath)
{
    for (QLineEdit* output : {m_mapping.output, m_variants.output, m_alignment.output}) {
        if (pathIn(*output) == writtenPath)
            output->clear();
    }
}

void GenomeForm::addFiles(QStringList paths)
{
    for (const QString& path : QStringList(paths)) {
        if (genome::AnnotationFile::hasOnlyFeatures(path)) {
            m_question->choose(QuestionRow::WhatDiffers);
            m_genes->setText(path);
            paths.removeAll(path);
        }
    }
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
    for (const Options* options : {&m_mapping, &m_variants, &m_alignment}) {
        if (options != &current())
            options->form->hide();
    }
    current().form->show();
    QString obstacle;
    if (m_reference->paths().isEmpty())
        obstacle = "Choose a reference first.";
    else if (m_queries->paths().isEmpty())
        obstacle = "Add at least one query.";
    m_hint->setText(obstacle.isEmpty() && m_isBusy ? queueHint : obstacle);
    m_run->setText(QStringList{"Map", "Call variants", "Align", "Align"}.at(m_question->current()));
    m_run->setEnabled(obstacle.isEmpty());
}

} // namespace warpbench::ui
