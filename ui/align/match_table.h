#pragma once

#include "core/base/error.h"
#include "core/genome/call/alignment.h"
#include "ui/widgets/row_table.h"

#include <memory>
#include <optional>

namespace warpbench::ui {

class MatchModel;

/// The matches, longest first to begin with. The selection follows its match through a sort.
class MatchTable : public RowTable {
    Q_OBJECT

public:
    explicit MatchTable(const std::shared_ptr<const genome::Alignment>& alignment, QWidget* parent = nullptr);

    /// Selects a match's row without emitting matchChosen().
    void selectMatch(std::size_t match);

    QSize sizeHint() const override;

signals:
    void matchChosen(std::size_t match);
    void failed(const warpbench::Error& error);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void sizeColumns(const genome::Alignment& alignment);
    void makeRoomForArrow(int column);
    void choose(const QModelIndex& index);

    MatchModel* m_model;
    int m_preferredWidth = 0;
    std::optional<std::size_t> m_selected;
};

} // namespace warpbench::ui
