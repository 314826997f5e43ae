#include "ui/align/align_form.h"

#include "ui/widgets/description_views.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/settings_form.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace warpbench::ui {
namespace {

enum Result : std::uint8_t { Exact, Gapped, OneToOne };

QStringList sequenceFilters()
{
    return {"FASTA and FASTQ (*.fa *.fasta *.fna *.faa *.fas *.fsa *.fq *.fastq *.gz)"};
}

} // namespace

AlignForm::AlignForm()
    : m_reference(
          new FileBox("Reference", "Drop a FASTA file here, plain or gzip", sequenceFilters(), false)),
      m_queries(new FileBox("Queries", "Drop genomes, contigs or reads here", sequenceFilters(), true)),
      m_result(new QComboBox),
      m_output(makeField("Also write to", "No file: the result is kept in the project")),
      m_options(buildOptions()),
      m_run(makeMainButton("Align")),
      m_example(makeLargeButton("Try the example")),
      m_hint(new Label({}, Label::Style::Muted))
{
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    layOut(this, {makeHeader("Align genomes",
                             "Find what the queries share with the reference, and where they differ."),
                  makeRow({{m_reference, 1}, {m_queries, 1}}), new Card("Options", {m_options}),
                  makeRow({onClick(m_example, this, &AlignForm::exampleRequested),
                           {m_hint, 1},
                           onClick(m_run, this, &AlignForm::submitted)}),
                  LayoutItem::room()});

    for (const FileBox* box : {m_reference, m_queries})
        connect(box, &FileBox::changed, this, &AlignForm::refresh);
    connect(m_output, &QLineEdit::textChanged, m_options, &SettingsForm::refresh);
    connect(m_result, &QComboBox::currentIndexChanged, this, [this, alignedGaps = false]() mutable {
        if (std::exchange(alignedGaps, alignsGaps()) != alignsGaps() && !m_output->text().endsWith(".paf"))
            m_output->clear(); // Only PAF holds both kinds.
        m_options->refresh();
    });
    refresh();
}

SettingsForm* AlignForm::buildOptions()
{
    m_result->addItems(
        {"Exact matches", "Gapped alignments", "One-to-one alignments"}); // In the order of Result.
    m_result->setAccessibleName("Find");
    return new SettingsForm(
        align::settingTable(),
        {[this] { return ownValues(); },
         {{"Find",
           explained(m_result, "Alignments list inversions, SNPs and indels. One-to-one drops repeats")}},
         {{"Also write to", buildOutputRow()}}});
}

QLayout* AlignForm::buildOutputRow()
{
    m_output->setClearButtonEnabled(true);
    return withChooser(m_output, [this] {
        const QStringList exact{"MUMmer matches (*.mums)", "PAF (*.paf)"};
        const QStringList gapped{"nucmer delta (*.delta)", "PAF (*.paf)", "SAM (*.sam)"};
        askWhereToSave(this, "Write the result to", alignsGaps() ? gapped : exact,
                       alignsGaps() ? "alignments" : "matches",
                       [this](const QString& path) { m_output->setText(path); });
    });
}

QJsonObject AlignForm::ownValues() const
{
    return {{"reference", m_reference->paths().value(0)},
            {"queries", encode(m_queries->paths())},
            {"output", pathIn(*m_output)},
            {"gapped", alignsGaps()},
            {"one_to_one", m_result->currentIndex() == OneToOne}};
}

void AlignForm::setSettings(const align::Settings& settings)
{
    const auto files = [](QStringList paths) {
        paths.removeAll("-");
        return paths;
    };
    m_reference->setPaths(files({settings.referencePath}));
    m_queries->setPaths(files(settings.queryPaths));
    const Result gapped = settings.gapped.isOneToOne ? OneToOne : Gapped;
    m_result->setCurrentIndex(settings.gapped.isOn ? gapped : Exact);
    m_output->setText(settings.outputPath);
    m_options->setSettings(settings.toJson());
}

void AlignForm::forgetOutput(const QString& writtenPath)
{
    if (pathIn(*m_output) == writtenPath)
        m_output->clear();
}

void AlignForm::addFiles(QStringList paths)
{
    if (m_reference->paths().isEmpty() && !paths.isEmpty())
        m_reference->setPaths({paths.takeFirst()});
    m_queries->addPaths(paths);
}

void AlignForm::setBusy(bool isBusy)
{
    m_isBusy = isBusy;
    refresh();
}

void AlignForm::setJobHost(const JobHost& jobHost)
{
    m_reference->setJobHost(jobHost);
    m_queries->setJobHost(jobHost);
}

bool AlignForm::alignsGaps() const
{
    return m_result->currentIndex() != Exact;
}

void AlignForm::refresh()
{
    QString obstacle;
    if (m_reference->paths().isEmpty())
        obstacle = "Choose a reference first.";
    else if (m_queries->paths().isEmpty())
        obstacle = "Add at least one query.";
    m_hint->setText(obstacle.isEmpty() && m_isBusy ? queueHint : obstacle);
    m_run->setEnabled(obstacle.isEmpty());
}

} // namespace warpbench::ui
