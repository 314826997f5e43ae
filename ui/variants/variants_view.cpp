#include "ui/variants/variants_view.h"

#include "core/align/result/match_store.h"
#include "core/project/project.h"
#include "core/variants/describe.h"
#include "registry.h"
#include "ui/align/base_view.h"
#include "ui/align/dot_plot.h"
#include "ui/align/match_explorer.h"
#include "ui/align/plot_export.h"
#include "ui/report/run_view.h"
#include "ui/variants/ribbon_plot.h"
#include "ui/variants/rows_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"

namespace warpbench::ui {
namespace {

using variants::Part;
using Sort = variants::Rows::Sort;

/// An anonymous run has no places to mark.
RunPicture drawRibbons(const Project& project, const Run& run, int width, Anonymiser* anonymiser)
{
    if (anonymiser != nullptr || run.result["matches"] == 0)
        return {};
    const auto set = std::make_shared<align::MatchSet>(align::loadMatchSet(project, run));
    auto places = std::make_shared<const variants::PlaceFinder>(set, run);
    const QString name = places->haplotypes().front().name;
    RibbonPlot plot(places);
    plot.setPalette(lightPalette());
    const QSize size(width, width / 2);
    return {plot.toPng(size), size, "Ribbon plot of " + name};
}

} // namespace

VariantsView::VariantsView(QString projectPath, Run run, QWidget* changeOptions)
    : m_projectPath(std::move(projectPath)),
      m_run(std::move(run)),
      m_calls(decode<variants::Calls>(m_run.result["variants"])),
      m_explorer(new MatchExplorer(m_projectPath, m_run)),
      m_overview(makeCentredNote("Loading the alignments…")),
      m_geneTask([this](const Error& error) { emit failed(error); }),
      m_exportTask([this](const Error& error) { emit failed(error); })
{
    QList<RunTab> tabs{{"Genomes", holding(makeColumn({m_overview}))}};
    for (const Sort sort : {Sort::Genes, Sort::Variants, Sort::Events, Sort::Regions}) {
        if (sort == Sort::Genes && m_calls.genes == 0)
            continue;
        auto* rows = new RowsView(sort, m_projectPath, m_run);
        connect(rows, &RowsView::placeChosen, this, &VariantsView::showPlace);
        connect(rows, &RowsView::failed, this, &VariantsView::failed);
        tabs << RunTab{RowsView::titleOf(sort), rows};
    }
    tabs << RunTab{"Dot plot", m_explorer};
    Description description = variants::describeWithoutLists(m_run);
    description.figures.clear(); // The verdict has them, and the bases need the room.
    QWidget* view = makeRunView(description, {buildExport(), changeOptions}, tabs);
    layOut(this, {view});
    m_layout = view->findChild<TabCard*>()->content();

    connect(m_explorer, &MatchExplorer::failed, this, &VariantsView::failed);
    connect(m_explorer, &MatchExplorer::loaded, this, &VariantsView::showAlignments);
    connect(m_explorer, &MatchExplorer::loadingFailed, this,
            [this](const QString& message) { replaceWidget(m_overview, makeCentredNote(message)); });
}

QWidget* VariantsView::buildExport()
{
    QPushButton* button = makeButton("Export");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    for (const auto& [part, title, filter] : {std::tuple{Part::Vcf, "Variants", "VCF (*.vcf)"},
                                              {Part::Callable, "Callable regions", "BED (*.bed)"},
                                              {Part::Distances, "SNP distances", "CSV table (*.csv)"},
                                              {Part::Core, "Core SNPs", "FASTA (*.fa)"}}) {
        const auto save = [this, part = part](const QString& path) {
            const auto write = [part, project = m_projectPath, run = m_run,
                                path](const std::stop_token& stop) {
                variants::savePart(part, Project::open(project), run, Destination{path}.protect(run), stop);
                return true;
            };
            m_exportTask.start(write, [](bool /*isDone*/) {});
        };
        QAction* action = menu->addAction(
            QString("%1 as %2…").arg(title, QString(filter).section(' ', 0, 0)), this,
            [this, title = title, filter = filter, save] {
                askWhereToSave(this, "Export", {filter}, m_run.name + ' ' + QString(title).toLower(), save);
            });
        action->setEnabled(part < Part::Core || !m_calls.distances.empty());
    }
    return button;
}

QWidget* VariantsView::buildOverview()
{
    auto* plot = new RibbonPlot(m_places);
    connect(plot, &RibbonPlot::placeClicked, this, &VariantsView::showPlace);
    auto* samples = new QComboBox;
    samples->setAccessibleName("Sample");
    for (const variants::Haplotype& haplotype : m_places->haplotypes())
        samples->addItem(haplotype.name);
    connect(samples, &QComboBox::currentIndexChanged, plot, &RibbonPlot::showHaplotype);
    QPushButton* save = onClick(makeButton("Save plot…"), this, [this, samples] {
        askWhereToSave(this, "Save the plot",
                       {"PNG image (*.png)", "PDF document (*.pdf)", "SVG drawing (*.svg)"}, m_run.name,
                       [this, samples](const QString& path) {
                           try {
                               RibbonPlot still(m_places);
                               still.setPalette(lightPalette());
                               still.showHaplotype(samples->currentIndex());
                               savePlot(still, {1100, 480}, m_run.name, Destination{path}.protect(m_run));
                           } catch (const Error& error) {
                               emit failed(error);
                           }
                       });
    });
    QWidget* overview = holding(makeColumn(
        {makeToolRow({samples,
                      {new Label("Click an event or a place to see its bases", Label::Style::Muted), 1},
                      save}),
         {plot, 1}},
        0));
    samples->setVisible(samples->count() > 1);
    return overview;
}

void VariantsView::showAlignments(const std::shared_ptr<const align::MatchSet>& set)
try {
    m_places = std::make_shared<const variants::PlaceFinder>(set, m_run);
    replaceWidget(m_overview, buildOverview());
    std::vector<PlotMark> marks;
    for (qsizetype haplotype = 0; haplotype < m_places->haplotypes().size(); ++haplotype) {
        for (const variants::EventMark& mark : m_places->marksOf(haplotype))
            marks.push_back({mark.record, mark.position, mark.contig, mark.contigPosition});
    }
    m_explorer->plot()->setMarks(std::move(marks));
    // One view of the bases serves every tab.
    m_bases = m_explorer->bases();
    if (!m_bases)
        return;
    m_layout->addWidget(m_bases);
    m_bases->hide();
    loadGenes();
} catch (const Error& error) {
    replaceWidget(m_overview, makeCentredNote(error.messageAndAdvice()));
}

void VariantsView::loadGenes()
{
    const auto load = [path = m_projectPath, run = m_run, places = m_places,
                       count = m_calls.genes](const std::stop_token& stop) {
        const variants::Rows rows(Sort::Genes, Project::open(path), run, stop);
        QList<GeneMark> genes;
        for (std::size_t row = 0; row < std::min<std::size_t>(count, rows.size()); ++row) {
            const QStringList cells = rows.cellsOf(row);
            if (const std::optional<std::uint32_t> record = places->recordNamed(cells.value(7)))
                genes << GeneMark{*record, cells.value(9).toUInt(), cells.value(10).toUInt(),
                                  cells.value(11) == "reverse",
                                  cells.value(2) + (cells.value(4).isEmpty() ? "" : ": " + cells.value(4))};
        }
        return genes;
    };
    m_geneTask.start(load, [this](QList<GeneMark> genes) { m_bases->setGenes(std::move(genes)); });
}

void VariantsView::showPlace(const variants::Rows::Place& place)
{
    if (!m_bases)
        return;
    const auto found = m_places->find(place);
    m_bases->setVisible(found.has_value());
    if (found)
        m_bases->showBase(found->first, found->second);
}

} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::variants::Registration::page()
{
    return {nullptr, ui::drawRibbons};
}
