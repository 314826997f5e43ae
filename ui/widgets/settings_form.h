#pragma once

#include "core/job/run.h"
#include "ui/widgets/setting_field.h"

#include <QWidget>

namespace warpbench {
class SettingTable;
}

namespace warpbench::ui {

/// A control for each of a job's settings, with the advanced ones folded away.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    /// The settings that a page lays out by hand.
    struct PageFields {
        using Rows = QList<std::pair<QString, QLayout*>>;

        std::function<QJsonObject()> values = [] {
            return QJsonObject();
        }; ///< By key. Not called before it is shown or used.
        Rows before = {};
        Rows after = {};
    };

    SettingsForm(const SettingTable& table, PageFields page);

    /// Throws what the command line would for the same values.
    Request request() const;

    /// Also throws if a mask is left where a saved run had a secret.
    Request unmaskedRequest() const;

    /// Call it once the page's own fields have theirs.
    void setSettings(const QJsonObject& settings);

    /// Call it when one of the page's own fields has changed.
    void refresh();

    /// Where the job would run, for the command that is copied.
    void setTarget(const QString& target) { m_target = target; }

signals:
    void changed();
    void failed(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void addFields(Setting::Place place);
    QLayout* buildButtons();
    QJsonValue valueOf(const Setting& row, const QJsonObject& pageValues) const;
    void copyCommand();

    const SettingTable& m_table;
    std::function<QJsonObject()> m_pageValues;
    QFormLayout* m_form;
    QPushButton* m_more;
    QMap<QString, SettingField> m_fields;
    QJsonObject m_usual; ///< A field that is at its usual value follows that as other fields change.
    QJsonObject m_given; ///< For those that have no control.
    QString m_target;
};

} // namespace warpbench::ui
