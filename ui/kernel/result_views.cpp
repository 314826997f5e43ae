#include "ui/kernel/result_views.h"

#include "core/base/units.h"
#include "core/kernel/describe.h"
#include "core/kernel/problem.h"
#include "ui/kernel/code_views.h"
#include "ui/plots/description_plots.h"
#include "ui/report/run_view.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>

namespace warpbench::ui {
namespace {

QWidget* makeSide(const QString& name, const Verdict& verdict, const LayoutItems& items)
{
    auto* side = new QWidget;
    layOut(side, LayoutItems{makeVerdict(verdict, side)} + items + LayoutItems{LayoutItem::room(1)},
           spacing::insideTab);
    return makeScrolling(name, side);
}

TableView* makeTable(const Table& table)
{
    auto* view = new TableView(table.title, TableView::Form::Fitted);
    view->setTables({table});
    return view;
}

/// On its side, to fit beside the editor.
Table turned(const Table& table, qsizetype first, qsizetype count)
{
    const QList<Table::Row> rows = table.rows.mid(first, count);
    Table result{table.title, {{rows.front().cells.front()}}};
    for (qsizetype place = 0; place < rows.size(); ++place)
        result.columns << Table::Column{count == 1 ? "" : QStringList{"Release", "Debug (-G)"}.value(place),
                                        true};
    for (qsizetype column = 1; column < table.columns.size(); ++column) {
        QStringList& cells = result.rows.emplaceBack(Table::Row{{table.columns[column].title}}).cells;
        for (const Table::Row& row : rows)
            cells << row.cells[column];
    }
    return result;
}

class HeatMapTab : public QWidget {
public:
    HeatMapTab(kernel::Tuning tuning, const QString& explanation) : m_tuning(std::move(tuning))
    {
        for (const auto& [box, name] : {std::pair{m_across, "Across"}, {m_down, "Down"}}) {
            box->setAccessibleName(name);
            for (const qsizetype place : kernel::parametersByEffect(m_tuning))
                box->addItem(m_tuning.parameters[place].name, place);
            box->setCurrentIndex(box == m_down ? 1 : 0);
            connect(box, &QComboBox::currentIndexChanged, this, &HeatMapTab::redraw);
        }
        layOut(this,
               {makeRow({new Label("Across"),
                         m_across,
                         new Label("Down"),
                         m_down,
                         {new Label(explanation, Label::Style::Muted), 1}}),
                m_plot, LayoutItem::room(1)},
               spacing::insideTab);
        redraw();
    }

private:
    void redraw()
    {
        replaceWidget(m_plot, makeDiagramPlot(kernel::heatMapOf(m_tuning, m_across->currentData().toInt(),
                                                                m_down->currentData().toInt())));
    }

    kernel::Tuning m_tuning;
    QComboBox* m_across = new QComboBox;
    QComboBox* m_down = new QComboBox;
    QWidget* m_plot = new QWidget;
};

} // namespace

QWidget* makeBuildSummary(const kernel::Lab& lab, const std::function<void(const kernel::Diagnostic&)>& goTo)
{
    constexpr qsizetype mostKernels = 40;
    LayoutItems items;
    if (const QList<kernel::Diagnostic>& diagnostics = lab.build.diagnostics;
        diagnostics.size() > (lab.build.firstError().isEmpty() ? 0 : 1)) {
        Table table = kernel::diagnosticTable(lab.build);
        table.columns.remove(1);
        for (Table::Row& row : table.rows)
            row.tone = row.cells.takeAt(1) == "error" ? Verdict::Tone::Bad : Verdict::Tone::Neutral;
        TableView* messages = makeTable(table);
        const auto choose = [=](const QModelIndex& index) { goTo(diagnostics.value(index.row())); };
        QObject::connect(messages, &TableView::clicked, messages, choose);
        QObject::connect(messages, &TableView::activated, messages, choose);
        items << messages;
    }
    const Table resources = kernel::resourceTable(lab);
    const qsizetype builds = resources.rows.size() == 2 * lab.build.kernels.size() ? 2 : 1;
    for (qsizetype first = 0; first < std::min(resources.rows.size(), mostKernels * builds); first += builds)
        items << makeTable(turned(resources, first, builds));
    return makeSide("Build", kernel::verdictOnBuild(lab.build), items);
}

QWidget* makeRunSummary(const Run& run, QWidget* more)
{
    const Description description = kernel::describe(run);
    LayoutItems items{makeNoticeList(description.notices)};
    for (qsizetype first = 0; first < description.figures.size(); first += 2)
        items << makeFigureRow(description.figures.mid(first, 2));
    for (const Topic& topic : description.topics) {
        if ((topic.title == "Bound" || topic.title == "Capture") && !topic.explanation.isEmpty())
            items << makeParagraph(topic.explanation);
    }
    const kernel::Lab lab = kernel::Lab::of(run);
    if (const std::optional<double> debugMs = lab.debug.timeMs())
        items << makeParagraph("With -G it takes " + kernel::formatMilliseconds(*debugMs) + '.');
    for (const QString& text :
         {lab.debug.isRight() ? "" : "With -G: " + lab.debug.failure + lab.debug.wrongness, lab.printed,
          lab.sanitizer}) {
        if (!text.isEmpty())
            items << makeParagraph(elided(text, 1500));
    }
    return makeSide("Result", description.verdict.value_or(Verdict()),
                    items << makeRow({more, LayoutItem::room(1)}));
}

QWidget* makeKernelRunView(Description description, const kernel::Tuning& tuning,
                           const kernel::Settings& settings, const QList<QWidget*>& controls)
{
    QList<RunTab> tabs;
    for (const Topic& topic : description.topics) {
        if (topic.diagram)
            tabs << RunTab{topic.title,
                           makeScrolling(topic.title, new HeatMapTab(tuning, topic.explanation))};
    }
    description.topics.removeIf([](const Topic& topic) { return topic.diagram.has_value(); });
    if (!settings.sources.isEmpty()) {
        auto* source = new CodeView("Saved source");
        source->setText(settings.sources.size() == 1 ? settings.sources.first() : settings.allSource());
        source->setReadOnly(true);
        tabs << RunTab{"Source", holding(makeColumn({source}, 0, spacing::insideTab))};
    }
    return makeRunView(description, controls, {}, tabs);
}

} // namespace warpbench::ui
