#pragma once

#include "core/align/options.h"

#include <QWidget>

#include <vector>

class QSpinBox;

namespace warpbench::ui {

/// The numbers that people most often change in a gapped job. It keeps the others as it was given them.
class ChainFields : public QWidget {
    Q_OBJECT

public:
    explicit ChainFields(QWidget* parent = nullptr);

    align::GappedOptions options() const;
    void setOptions(const align::GappedOptions& options);

private:
    align::GappedOptions m_given;
    std::vector<std::pair<QSpinBox*, std::uint32_t align::GappedOptions::*>> m_fields;
};

} // namespace warpbench::ui
