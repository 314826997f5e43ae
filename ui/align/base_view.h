#pragma once

#include "core/align/view/aligned_columns.h"
#include "ui/align/base_strip.h"
#include "ui/widgets/forward.h"

#include <QWidget>

#include <memory>

namespace warpbench::ui {

/// One gapped alignment base by base, with steps from difference to difference. It is hidden until it has
/// one.
class BaseView : public QWidget {
    Q_OBJECT

public:
    explicit BaseView(std::shared_ptr<const align::MatchSet> set);

    void setGenes(QList<GeneMark> genes) { m_genes = std::move(genes); }
    void showColumn(std::size_t match, std::uint32_t column);
    void showBase(std::size_t match, std::uint32_t referenceOffset);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void load(std::size_t match);
    void refresh();

    std::shared_ptr<const align::MatchSet> m_set;
    std::unique_ptr<align::AlignedColumns> m_columns;
    QList<GeneMark> m_genes;
    QLabel* m_title;
    QPushButton* m_previous;
    QPushButton* m_next;
    BaseStrip* m_strip;
};

} // namespace warpbench::ui
