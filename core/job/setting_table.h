#pragma once

#include "core/job/setting.h"

class QCommandLineOption;
class QCommandLineParser;

namespace warpbench {

/// All that a kind of job can be asked. Its options and their help, its JSON, its form, the command that
/// repeats it and the files that go to another machine all follow from this.
///
/// "Settings" are the JSON that a request holds. "Values" are the same with a key for every row, and nothing
/// nested.
class SettingTable {
public:
    /// What a command line has besides the rows, for a job that follows another program's habits.
    struct Dialect {
        QList<QCommandLineOption> (*options)() = nullptr;
        void (*read)(const QCommandLineParser&, QJsonObject& given) = nullptr;

        /// Puts the command's own words around its options.
        QStringList (*write)(const QJsonObject& values, const QStringList& options) = nullptr;
    };

    /// A row depends only on those before it.
    template <typename Settings>
    static SettingTable of(const char* kind, const QList<Setting>& rows,
                           const Dialect& dialect = {nullptr, nullptr, nullptr})
    {
        const Settings initial;
        return {kind, rows, dialect, &initial,
                [](const QJsonObject& json) { return Settings::fromJson(json).toJson(); }};
    }

    const QString& kind() const { return m_kind; }
    const QList<Setting>& rows() const { return m_rows; }
    const Dialect& dialect() const { return m_dialect; }

    /// What its member starts as.
    QJsonValue initialValue(const Setting& row) const { return m_initial[row.key]; }

    // These throw for a wrong value, and give the usual one to a row that has none or does not apply.
    QJsonObject completed(const QJsonObject& given) const;
    QJsonObject valuesIn(const QJsonObject& settings) const;

    /// Also throws for values that make no sense together, as the job's own fromJson() does.
    QJsonObject settingsOf(const QJsonObject& given) const { return m_check(nested(completed(given))); }

    template <typename Settings>
    Settings read(const QJsonObject& json) const
    {
        Settings settings;
        const QJsonObject values = valuesIn(json);
        for (const Setting& row : m_rows)
            row.member.set(&settings, row.type, values[row.key]);
        return settings;
    }

    template <typename Settings>
    QJsonObject write(const Settings& settings) const
    {
        return nested(valuesOf(&settings));
    }

private:
    using Check = QJsonObject (*)(const QJsonObject&);

    SettingTable(QString kind, QList<Setting> rows, const Dialect& dialect, const void* initial, Check check);

    QJsonObject valuesOf(const void* settings) const;
    QJsonObject nested(const QJsonObject& values) const;
    bool holdsOthers(const Setting& row) const;

    QString m_kind;
    QList<Setting> m_rows;
    Dialect m_dialect;
    Check m_check;
    QJsonObject m_initial;
};

} // namespace warpbench
