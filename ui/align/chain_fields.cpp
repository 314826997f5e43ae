#include "ui/align/chain_fields.h"

#include "ui/widgets/label.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QSpinBox>

namespace warpbench::ui {

using align::GappedOptions;

ChainFields::ChainFields(QWidget* parent) : QWidget(parent)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing::normal);
    const auto add = [&](std::uint32_t GappedOptions::* number, int least, const QString& name,
                         const QString& explanation) {
        auto* box = new QSpinBox;
        box->setRange(least, std::numeric_limits<int>::max());
        box->setFixedWidth(fontMetrics().horizontalAdvance("00000") + 2 * spacing::wide);
        box->setAccessibleName(name);
        box->setToolTip(explanation);
        row->addWidget(new Label(name, Label::Style::Muted));
        row->addWidget(box);
        row->addSpacing(spacing::normal);
        m_fields.emplace_back(box, number);
    };
    add(&GappedOptions::minCluster, 0, "Shortest cluster",
        "The least that the matches of a chain may add up to, in bases");
    add(&GappedOptions::maxGap, 0, "Longest gap", "Between neighbours in a chain, in bases");
    add(&GappedOptions::breakLength, 1, "Break length", "How far an extension goes without a gain, in bases");
    row->addStretch();
}

GappedOptions ChainFields::options() const
{
    GappedOptions options = m_given;
    for (const auto& [box, number] : m_fields)
        options.*number = static_cast<std::uint32_t>(box->value());
    return options;
}

void ChainFields::setOptions(const GappedOptions& options)
{
    m_given = options;
    for (const auto& [box, number] : m_fields)
        box->setValue(static_cast<int>(options.*number));
}

} // namespace warpbench::ui
