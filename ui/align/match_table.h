#pragma once

#include "core/align/result/match_set.h"
#include "core/base/error.h"
#include "ui/widgets/row_table.h"

#include <memory>
#include <optional>

namespace warpbench::ui {

class MatchModel;

/// The matches, longest first to begin with. The selection follows its match through a sort.
class MatchTable : public RowTable {
    Q_OBJECT

public:
    explicit MatchTable(const std::shared_ptr<const align::MatchSet>& set, QWidget* parent = nullptr);

    /// Selects a match's row without emitting matchChosen().
    void selectMatch(std::size_t match);

    QSize sizeHint() const override { return {m_preferredWidth, QTableView::sizeHint().height()}; }

signals:
    void matchChosen(std::size_t match);
    void failed(const warpbench::Error& error);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void sizeColumns(const align::MatchSet& set);
    void makeRoomForArrow(int column);
    void choose(const QModelIndex& index);

    MatchModel* m_model;
    int m_fullWidth = 0;
    int m_preferredWidth = 0;
    QList<std::pair<int, int>>
        m_lesserColumns; ///< With their widths. They give way in turn to a narrow table.
    std::optional<std::size_t> m_selected;
};

} // namespace warpbench::ui
