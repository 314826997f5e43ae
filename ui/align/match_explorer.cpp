#include "ui/align/match_explorer.h"

#include "core/align/result/match_store.h"
#include "core/align/view/place_search.h"
#include "core/project/project.h"
#include "ui/align/base_view.h"
#include "ui/align/dot_plot.h"
#include "ui/align/match_table.h"
#include "ui/align/plot_export.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"

#include <QLineEdit>

namespace warpbench::ui {

MatchExplorer::MatchExplorer(const QString& projectPath, const Run& run)
    : m_title(run.name),
      m_placeholder(makeParagraph("Loading the matches…")),
      m_task([this](const Error& error) {
          m_placeholder->setText(error.messageAndAdvice());
          setCurrentWidget(m_placeholder);
          emit loadingFailed(error.messageAndAdvice());
      }),
      m_exportTask([this](const Error& error) { emit failed(error); })
{
    m_placeholder->setAlignment(Qt::AlignCenter);
    addWidget(m_placeholder);
    const auto load = [projectPath, run](const std::stop_token& stop) {
        return std::make_shared<const align::MatchSet>(
            align::loadMatchSet(Project::open(projectPath), run, stop));
    };
    m_task.start(load, [this](std::shared_ptr<const align::MatchSet> set) {
        showMatches(std::move(set));
        emit loaded(m_set);
    });
}

void MatchExplorer::showMatches(std::shared_ptr<const align::MatchSet> set)
{
    m_set = std::move(set);
    m_plot = new DotPlot;
    m_table = new MatchTable(m_set);
    auto* splitter = new QSplitter;
    splitter->addWidget(m_plot);
    splitter->addWidget(m_table);
    splitter->setCollapsible(0, false);
    splitter->setStretchFactor(0, 1);
    const int tableWidth =
        std::min(m_table->sizeHint().width(), window()->width() * (m_set->hasAlignments ? 31 : 35) / 100);
    splitter->setSizes({std::max(1, width() - tableWidth - splitter->handleWidth()), tableWidth});
    rememberSizes(splitter, "plotAndMatches");

    QBoxLayout* layout = makeColumn({buildToolRow(), {splitter, 1}}, 0);
    if (m_set->hasEdits) {
        m_bases = new BaseView(m_set);
        layout->addWidget(m_bases);
        connect(m_plot, &DotPlot::matchClicked, m_bases, &BaseView::showBase);
    }
    addWidget(holding(layout));

    connect(m_table, &MatchTable::matchChosen, this, &MatchExplorer::zoomTo);
    connect(m_plot, &DotPlot::matchClicked, m_table, [this](std::size_t match) {
        m_plot->highlight(match);
        m_table->selectMatch(match);
    });
    connect(m_table, &MatchTable::failed, this, &MatchExplorer::failed);
    connect(m_plot, &DotPlot::failed, this, &MatchExplorer::failed);
    arrange();
}

void MatchExplorer::showMatch(std::size_t match)
{
    if (!m_layout)
        return;
    m_table->selectMatch(match);
    zoomTo(match);
    m_plot->setFocus();
}

QString MatchExplorer::goTo(const QString& text)
try {
    const align::FoundPlace found = align::findPlace(*m_set, text);
    m_table->selectMatch(found.match);
    zoomTo(found.match);
    if (found.referenceOffset) {
        m_plot->zoomTo(found.match, *found.referenceOffset);
        if (m_bases)
            m_bases->showBase(found.match, *found.referenceOffset);
    }
    return {};
} catch (const Error& error) {
    return error.message();
}

void MatchExplorer::zoomTo(std::size_t match)
{
    m_plot->highlight(match);
    m_plot->zoomTo(match);
    if (m_bases)
        m_bases->showColumn(match, 0);
}

QLayout* MatchExplorer::buildToolRow()
{
    const QString help = "Drag to pan, scroll to zoom";
    m_sortContigs = new QCheckBox("Sort and flip contigs");
    m_sortContigs->setToolTip(
        "Order the query's records along the reference, and flip those that run backwards");
    m_hideUnmatched = new QCheckBox("Hide unmatched");
    m_hideUnmatched->setToolTip("Leave out records that have no match");
    m_byStrand = new QCheckBox("Colour by strand");
    m_byStrand->setToolTip("Inversions stand out, and identity is not shown");
    const auto suited = align::LayoutOptions::suitedTo(*m_set);
    m_sortContigs->setChecked(suited.sortsContigs);
    m_hideUnmatched->setChecked(suited.hidesUnmatched);
    m_byStrand->setChecked(suited.coloursByStrand);
    auto* place = new Label(help, Label::Style::Muted);
    place->setAlignment(Qt::AlignCenter);
    place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    if (!m_set->hasIdentities)
        m_byStrand->hide();

    for (const QCheckBox* box : {m_sortContigs, m_hideUnmatched})
        connect(box, &QCheckBox::toggled, this, [this] { arrange(); });
    connect(m_byStrand, &QCheckBox::toggled, this, [this] { arrange(m_plot->view()); });
    connect(m_plot, &DotPlot::pointedAt, place,
            [place, help](const QString& text) { place->setText(text.isEmpty() ? help : text); });
    QLineEdit* search = makeField("Find", "Name or name:position");
    search->setToolTip(
        "Go to a record of the reference or the queries, or to a position such as chr2:1,500,000");
    search->setFixedWidth(fontMetrics().horizontalAdvance(search->placeholderText()) + 2 * spacing::wide);
    connect(search, &QLineEdit::returnPressed, this,
            [this, search, place] { place->setText(goTo(search->text())); });

    QPushButton* showAll = onClick(makeButton("Show all"), m_plot, &DotPlot::showAll);
    QPushButton* save = onClick(makeButton("Save plot…"), this, [this] {
        askWhereToSave(this, "Save the plot",
                       {"PNG image (*.png)", "PDF document (*.pdf)", "SVG drawing (*.svg)"}, m_title,
                       [this](const QString& path) { savePlot(path); });
    });
    return makeToolRow({m_sortContigs, m_hideUnmatched, m_byStrand, {place, 1}, search, showAll, save});
}

void MatchExplorer::arrange(std::optional<align::Region> view)
{
    const align::LayoutOptions options{m_sortContigs->isChecked(), m_hideUnmatched->isChecked(),
                                       m_byStrand->isChecked()};
    const auto work = [set = m_set, options](const std::stop_token& /*stop*/) {
        return std::make_shared<const align::PlotLayout>(set, options);
    };
    m_task.start(work, [this, view](std::shared_ptr<const align::PlotLayout> layout) {
        m_layout = std::move(layout);
        m_plot->showLayout(m_layout);
        if (view)
            m_plot->setView(*view);
        setCurrentIndex(1);
    });
}

void MatchExplorer::savePlot(const QString& path)
{
    const auto prepare = [layout = m_layout, view = m_plot->view()](const std::stop_token& stop) {
        return PlotFigure(layout, view, stop);
    };
    m_exportTask.start(prepare, [this, path](const PlotFigure& figure) {
        try {
            figure.save(m_title, {path});
        } catch (const Error& error) {
            emit failed(error);
        }
    });
}

} // namespace warpbench::ui
