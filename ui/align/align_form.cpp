#include "ui/align/align_form.h"

#include "core/base/host_device.h"
#include "ui/align/chain_fields.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_box.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

namespace warpbench::ui {
namespace {

using align::MatchMode;
using align::Strands;

enum Result : std::uint8_t { Exact, Gapped, OneToOne };

constexpr int allGpus = 3; ///< In the list of devices.

QStringList sequenceFilters()
{
    return {"FASTA and FASTQ (*.fa *.fasta *.fna *.faa *.fas *.fsa *.fq *.fastq *.gz)"};
}

} // namespace

AlignForm::AlignForm(QWidget* parent)
    : QWidget(parent),
      m_reference(
          new FileBox("Reference", "Drop a FASTA file here, plain or gzip", sequenceFilters(), false)),
      m_queries(new FileBox("Queries", "Drop genomes, contigs or reads here", sequenceFilters(), true)),
      m_result(new QComboBox),
      m_mode(new QButtonGroup(this)),
      m_minLength(new QSpinBox),
      m_strands(new QComboBox),
      m_onlyAcgt(new QCheckBox("Match only A, C, G and T")),
      m_chains(new ChainFields),
      m_isTraced(new QCheckBox("Trace this job")),
      m_device(new QComboBox),
      m_gpuMebibytes(new QSpinBox),
      m_output(new QLineEdit),
      m_run(makeMainButton("Align")),
      m_example(makeLargeButton("Try the example")),
      m_hint(new Label({}, Label::Style::Muted))
{
    auto* files = new QHBoxLayout;
    files->addWidget(m_reference, 1);
    files->addWidget(m_queries, 1);

    QVBoxLayout* layout = makeColumn(this);
    layout->addWidget(makeHeader("Align genomes",
                                 "Find what the queries share with the reference, and where they differ."));
    layout->addLayout(files);
    layout->addWidget(buildOptions());
    layout->addLayout(buildButtons());
    layout->addStretch();

    for (const FileBox* box : {m_reference, m_queries})
        connect(box, &FileBox::changed, this, &AlignForm::refresh);
    align::Settings defaults;
    defaults.match.strands = Strands::Both;
    setSettings(defaults);
}

QWidget* AlignForm::buildOptions()
{
    m_minLength->setRange(1, std::numeric_limits<int>::max());
    m_minLength->setSuffix(" bases");
    m_minLength->setAccessibleName("Shortest match");
    m_strands->addItems({"Forward only", "Reverse only", "Both strands"}); // In the order of Strands.
    m_strands->setAccessibleName("Strands");
    m_device->addItems({"Automatic", "CPU", "GPU", "All GPUs"}); // First in the order of DeviceChoice::Kind.
    m_device->setAccessibleName("Device");
    m_gpuMebibytes->setRange(0, 1 << 20);
    m_gpuMebibytes->setSingleStep(1024);
    m_gpuMebibytes->setSuffix(" MiB");
    m_gpuMebibytes->setSpecialValueText("All that is free");
    m_gpuMebibytes->setAccessibleName("GPU memory");

    m_result->addItems(
        {"Exact matches", "Gapped alignments", "One-to-one alignments"}); // In the order of Result.
    m_result->setAccessibleName("Find");

    QFormLayout* form = makeForm();
    form->addRow(
        "Find", explained(m_result, "Alignments list inversions, SNPs and indels. One-to-one drops repeats"));
    form->addRow("Matches", buildModeChoices());
    form->addRow("Shortest match", explained(m_minLength, "Longer gives fewer chance matches"));
    form->addRow("Strands", explained(m_strands, "Inversions lie on the reverse strand"));
    QLayout* letters = explained(m_onlyAcgt, "Otherwise N matches N, and proteins match too");
    form->addRow("Letters", letters);
    form->addRow("Chains", m_chains);
    form->addRow("Device", explained(m_device, "Automatic takes the GPU unless the job is tiny"));
    form->addRow("GPU memory", explained(m_gpuMebibytes, "Less can take longer, and gives the same result"));
    form->addRow("Trace", explained(m_isTraced, "Adds a second run, with the job's CUDA calls and phases"));
    form->addRow("Also write to", buildOutputRow());

    auto* card = new Card;
    card->content()->addWidget(new Label("Options", Label::Style::Heading));
    card->content()->addLayout(form);
    form->setRowVisible(m_chains, false);
    connect(m_result, &QComboBox::currentIndexChanged, this, [this, form, letters] {
        if (isGapped() != form->isRowVisible(m_chains) && !m_output->text().endsWith(".paf"))
            clearOutput(); // Only PAF holds both kinds.
        form->setRowVisible(letters, !isGapped());
        form->setRowVisible(m_chains, isGapped());
    });
    return card;
}

QLayout* AlignForm::buildModeChoices()
{
    auto* choices = new QVBoxLayout;
    choices->setSpacing(spacing::tight);
    const auto add = [&](MatchMode mode, const QString& name, const QString& explanation) {
        auto* button = new QRadioButton(name);
        m_mode->addButton(button, static_cast<int>(mode));
        choices->addLayout(explained(button, explanation));
    };
    add(MatchMode::UniqueInReference, "Unique in the reference",
        "Places contigs and reads, and skips repeats");
    add(MatchMode::UniqueInBoth, "Unique in both", "The cleanest picture of two genomes");
    add(MatchMode::All, "All matches", "Shows repeats too, and can be very many");
    return choices;
}

/// The path comes only from the dialog, which asks before a file is replaced.
QLayout* AlignForm::buildOutputRow()
{
    m_output->setAccessibleName("Also write to");
    m_output->setPlaceholderText("No file: the result is kept in the project");
    m_output->setReadOnly(true);
    auto* choose = new QPushButton("Choose…");
    auto* clear = new QPushButton("Clear");
    clear->hide();
    connect(choose, &QPushButton::clicked, this, [this] {
        const QStringList exact{"MUMmer matches (*.mums)", "PAF (*.paf)"};
        const QStringList gapped{"nucmer delta (*.delta)", "PAF (*.paf)", "SAM (*.sam)"};
        askWhereToSave(this, "Write the result to", isGapped() ? gapped : exact,
                       isGapped() ? "alignments" : "matches",
                       [this](const QString& path) { m_output->setText(path); });
    });
    connect(clear, &QPushButton::clicked, m_output, &QLineEdit::clear);
    connect(m_output, &QLineEdit::textChanged, clear,
            [clear](const QString& path) { clear->setVisible(!path.isEmpty()); });

    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::normal);
    row->addWidget(m_output, 1);
    row->addWidget(clear);
    row->addWidget(choose);
    return row;
}

QLayout* AlignForm::buildButtons()
{
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(m_run, &QPushButton::clicked, this, &AlignForm::submitted);
    connect(m_example, &QPushButton::clicked, this, &AlignForm::exampleRequested);

    auto* row = new QHBoxLayout;
    row->addWidget(m_example);
    row->addWidget(m_hint, 1);
    row->addWidget(m_run);
    return row;
}

align::Settings AlignForm::settings() const
{
    align::Settings settings;
    settings.referencePath = m_reference->paths().value(0);
    settings.queryPaths = m_queries->paths();
    settings.match = {static_cast<MatchMode>(m_mode->checkedId()),
                      static_cast<std::uint32_t>(m_minLength->value()),
                      static_cast<Strands>(m_strands->currentIndex()), m_onlyAcgt->isChecked() || isGapped()};
    settings.gapped = m_chains->options();
    settings.gapped.isOn = isGapped();
    settings.gapped.isOneToOne = m_result->currentIndex() == OneToOne;
    const bool usesAllGpus = m_device->currentIndex() == allGpus;
    settings.device.kind =
        usesAllGpus ? DeviceChoice::Kind::Gpu : static_cast<DeviceChoice::Kind>(m_device->currentIndex());
    settings.gpus = usesAllGpus ? "all" : "";
    settings.gpuMemoryBytes = static_cast<std::uint64_t>(m_gpuMebibytes->value()) << 20;
    settings.isTraced = m_isTraced->isChecked();
    settings.outputPath = m_output->text();
    settings.format.format = align::formatForName(settings.outputPath, isGapped());
    // As mummerplot expects.
    settings.format.forwardPositions =
        !isGapped() && !settings.outputPath.isEmpty() && settings.match.strands != Strands::Forward;
    return settings;
}

void AlignForm::setSettings(const align::Settings& settings)
{
    const auto files = [](QStringList paths) {
        paths.removeIf([](const QString& path) { return path.isEmpty() || path == "-"; });
        return paths;
    };
    m_reference->setPaths(files({settings.referencePath}));
    m_queries->setPaths(files(settings.queryPaths));
    m_mode->button(static_cast<int>(settings.match.mode))->setChecked(true);
    m_minLength->setValue(static_cast<int>(settings.match.minLength));
    m_strands->setCurrentIndex(static_cast<int>(settings.match.strands));
    m_onlyAcgt->setChecked(settings.match.onlyAcgt);
    m_chains->setOptions(settings.gapped);
    const Result gapped = settings.gapped.isOneToOne ? OneToOne : Gapped;
    m_result->setCurrentIndex(settings.gapped.isOn ? gapped : Exact);
    m_device->setCurrentIndex(settings.gpus == "all" ? allGpus : static_cast<int>(settings.device.kind));
    m_gpuMebibytes->setValue(static_cast<int>(divideRoundingUp(settings.gpuMemoryBytes, 1 << 20)));
    m_isTraced->setChecked(settings.isTraced);
    clearOutput();
}

void AlignForm::clearOutput()
{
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

void AlignForm::setVenue(const Venue& venue)
{
    m_reference->setVenue(venue);
    m_queries->setVenue(venue);
}

bool AlignForm::isGapped() const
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
