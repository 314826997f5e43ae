#pragma once

#include "core/align/result/differences.h"

#include <QAbstractTableModel>

#include <memory>

namespace warpbench::ui {

using SharedDifferences = std::shared_ptr<const std::vector<align::Difference>>;

/// SNPs and indels, a row each.
class DifferenceModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        Reference,
        ReferencePosition,
        Kind,
        Change,
        Query,
        QueryPosition,
        Strand,
        ColumnCount
    };

    explicit DifferenceModel(std::shared_ptr<const align::Alignment> alignment, QObject* parent = nullptr);

    void setDifferences(SharedDifferences differences);
    const SharedDifferences& differences() const { return m_differences; }

    /// Tab-separated, with plain digits for a spreadsheet.
    QString rowAsText(int row) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QVariant cell(int row, int column) const;

    std::shared_ptr<const align::Alignment> m_alignment;
    SharedDifferences m_differences = std::make_shared<std::vector<align::Difference>>();
};

} // namespace warpbench::ui
