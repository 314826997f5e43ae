#pragma once

#include "core/report/description.h"

#include <QWidget>

class QLineEdit;

namespace warpbench::ui {

class Label;
class TableView;

/// A GPU's properties by group, to search and copy.
class PropertyBrowser : public QWidget {
    Q_OBJECT

public:
    explicit PropertyBrowser(QList<Section> sections, QWidget* parent = nullptr);

private:
    void refresh();

    QList<Section> m_sections;
    QLineEdit* m_search;
    Label* m_count;
    TableView* m_table;
};

} // namespace warpbench::ui
