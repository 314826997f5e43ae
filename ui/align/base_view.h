#pragma once

#include "core/align/view/aligned_columns.h"
#include "ui/widgets/forward.h"

#include <QWidget>

#include <memory>

namespace warpbench::ui {

class BaseStrip;

/// One gapped alignment base by base, with steps from difference to difference. It is hidden until it has
/// one.
class BaseView : public QWidget {
    Q_OBJECT

public:
    explicit BaseView(std::shared_ptr<const align::MatchSet> set);

    void showColumn(std::size_t match, std::uint32_t column);
    void showBase(std::size_t match, std::uint32_t referenceOffset);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void load(std::size_t match);
    void refresh();

    std::shared_ptr<const align::MatchSet> m_set;
    std::unique_ptr<align::AlignedColumns> m_columns;
    QLabel* m_title;
    QPushButton* m_previous;
    QPushButton* m_next;
    BaseStrip* m_strip;
};

} // namespace warpbench::ui
