#include "ui/variants/rows_view.h"

#include "core/base/units.h"
#include "core/project/project.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/path_fields.h"
#include "ui/widgets/row_table.h"

#include <QLineEdit>

namespace warpbench::ui {
namespace {

using Sort = variants::Rows::Sort;

struct Column {
    enum class Form : std::uint8_t { Text, Number, Term };

    const char* title;
    qsizetype cell; ///< In a row's CSV form.
    Form form = Form::Text;
};

QList<Column> columnsOf(Sort sort)
{
    using enum Column::Form;
    if (sort == Sort::Variants)
        return {{"Record", 0}, {"Position", 1, Number}, {"Change", 2}, {"Sample", 3}, {"Effect", 4, Term},
                {"Gene", 5},   {"Protein", 6},          {"Product", 7}};
    if (sort == Sort::Genes)
        return {{"Sample", 0},          {"Gene", 2},
                {"State", 1, Term},     {"Worst change", 6, Term},
                {"Codons", 12, Number}, {"Changes", 5, Number},
                {"Record", 7},          {"Position", 8, Number},
                {"Product", 4}};
    return {{"Sample", 0},          {"Kind", 1, Term},     {"Length", 5, Number}, {"Record", 2},
            {"Start", 3, Number},   {"End", 4, Number},    {"Genes", 7},          {"From or to", 6},
            {"Inverted", 10, Term}, {"Sample's contig", 8}};
}

QList<RowModel::Column> headingsOf(Sort sort)
{
    QList<RowModel::Column> headings;
    for (const Column& column : columnsOf(sort))
        headings << RowModel::Column{column.title, column.form == Column::Form::Number};
    return headings;
}

} // namespace

QString RowsView::titleOf(Sort sort)
{
    return QStringList{"Variants", "Events", "Gaps and islands", "Genes"}.at(static_cast<int>(sort));
}

RowsView::RowsView(Sort sort, QString projectPath, Run run)
    : m_sort(sort),
      m_projectPath(std::move(projectPath)),
      m_run(std::move(run)),
      m_model(new RowModel(headingsOf(sort), this)),
      m_table(new RowTable(titleOf(sort), m_model)),
      m_search(makeField("Search the " + titleOf(sort).toLower(), "Search")),
      m_count(new Label({}, Label::Style::Muted)),
      m_task([this](const Error& error) { m_count->setText(error.messageAndAdvice()); }),
      m_exportTask([this](const Error& error) { emit failed(error); })
{
    m_search->setClearButtonEnabled(true);
    QPushButton* exportButton =
        onClick(makeButton("Export CSV…", "The rows that the search has found"), this, [this] {
            askWhereToSave(this, "Export the table", {"CSV table (*.csv)"},
                           m_run.name + ' ' + titleOf(m_sort).toLower(),
                           [this](const QString& path) { save(path); });
        });
    layOut(this, {makeToolRow({{m_search, 1}, {m_count, 2}, exportButton}), {m_table, 1}}, {}, 0);
    m_table->offerCopy("Copy row", [this](int row) { return m_model->rowAsText(row); });
    connect(m_search, &QLineEdit::textChanged, this, &RowsView::search);
    connect(m_table, &RowTable::rowSelected, this,
            [this](int row) { emit placeChosen(m_rows->placeOf(m_found[static_cast<std::size_t>(row)])); });
}

void RowsView::showEvent(QShowEvent* /*event*/)
{
    if (m_rows || m_task.isRunning())
        return;
    m_count->setText("Loading…");
    const auto load = [sort = m_sort, path = m_projectPath, run = m_run](const std::stop_token& stop) {
        return std::make_shared<const variants::Rows>(sort, Project::open(path), run, stop);
    };
    m_task.start(load, [this](std::shared_ptr<const variants::Rows> rows) {
        m_rows = std::move(rows);
        fitColumns();
        search();
    });
}

QVariantList RowsView::cellsOf(std::size_t row) const
{
    const QStringList cells = m_rows->cellsOf(row);
    QVariantList shown;
    for (const Column& column : columnsOf(m_sort)) {
        const QString cell = cells.value(column.cell);
        if (column.form == Column::Form::Number && !cell.isEmpty())
            shown << cell.toUInt();
        else
            shown << (column.form == Column::Form::Term ? capitalised(variants::termInWords(cell)) : cell);
    }
    return shown;
}

/// By a sample of the rows. A column that says nothing in this run is hidden.
void RowsView::fitColumns()
{
    constexpr std::size_t sampled = 300;
    constexpr qsizetype longest = 36;
    const QList<Column> columns = columnsOf(m_sort);
    QStringList widest;
    for (const Column& column : columns)
        widest << column.title;
    for (std::size_t row = 0; row < m_rows->size(); row += m_rows->size() / sampled + 1) {
        for (qsizetype column = 0; const QVariant& cell : cellsOf(row)) {
            const QString text = cell.typeId() == QMetaType::UInt ? formatCount(cell.toUInt())
                                                                  : elided(cell.toString(), longest);
            if (fontMetrics().horizontalAdvance(text) > fontMetrics().horizontalAdvance(widest[column]))
                widest[column] = text;
            ++column;
        }
    }
    m_table->fitColumns(widest.first(widest.size() - 1));
    const auto calls = decode<variants::Calls>(m_run.result["variants"]);
    QStringList hidden =
        calls.genes == 0 ? QStringList{"Effect", "Gene", "Genes", "Protein", "Product"} : QStringList();
    hidden << (calls.haplotypes.size() == 1 && (m_sort != Sort::Variants || calls.sites.doubtful == 0)
                   ? "Sample"
                   : "")
           << (m_run.result.value("reference")["records"] == 1 ? "Record" : "")
           << (m_sort == Sort::Regions ? QStringList{"From or to", "Inverted"} : QStringList());
    for (int index = 0; index < columns.size(); ++index)
        m_table->setColumnHidden(index, hidden.contains(columns[index].title));
}

void RowsView::search()
{
    if (!m_rows)
        return;
    const auto find = [rows = m_rows, text = m_search->text()](const std::stop_token& stop) {
        return rows->find(text, stop);
    };
    m_task.start(find, [this](std::vector<std::size_t> found) {
        m_model->setRows(0, {});
        m_found = std::move(found);
        m_model->setRows(m_found.size(), [this](std::size_t row) { return cellsOf(m_found[row]); });
        m_count->setText(
            RowTable::countText(m_found.size(), "row", "rows") +
            (m_found.size() < m_rows->size() ? " of " + formatCount(m_rows->size()) : QString()));
    });
}

void RowsView::save(const QString& path)
{
    if (!m_rows)
        return;
    const auto write = [rows = m_rows, found = m_found,
                        destination = Destination{path}.protect(m_run)](const std::stop_token& stop) {
        rows->writeCsv(found, destination, stop);
        return found.size();
    };
    m_exportTask.start(write, [this](std::size_t count) {
        m_count->setText("Exported " + formatCount(count, "row", "rows"));
    });
}

} // namespace warpbench::ui
