#pragma once

#include "core/job/setting.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// The control for one row of a job's table. What is typed goes through the row's own parser.
struct SettingField {
    QString label; ///< Empty if the control has it.
    QLayout* layout;

    /// Undefined while the control is empty. Throws for a wrong value.
    std::function<QJsonValue()> value;
    std::function<void(const QJsonValue&)> setValue;

    /// `row` must outlive it. `changed` is called after the user has changed it.
    static SettingField of(const Setting& row, const std::function<void()>& changed);
};

} // namespace warpbench::ui
