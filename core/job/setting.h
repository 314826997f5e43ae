#pragma once

#include "core/base/error.h"
#include "core/base/json_fields.h"
#include "core/job/value_type.h"

namespace warpbench {

/// A member of a job's Settings struct, as JSON.
struct SettingMember {
    std::function<QJsonValue(const void* settings, const ValueType&)> get;
    std::function<void(void* settings, const ValueType&, const QJsonValue&)> set;
};

/// Further pointers lead into a struct that is itself a member.
template <typename Settings, typename First, typename... Rest>
SettingMember member(First Settings::* first, Rest... rest)
{
    const auto reach = [=](auto& settings) -> auto& { return ((settings.*first).*....*rest); };
    using Value = std::remove_reference_t<decltype(reach(std::declval<Settings&>()))>;
    return {[reach](const void* settings, [[maybe_unused]] const ValueType& type) -> QJsonValue {
                const Value& value = reach(*static_cast<const Settings*>(settings));
                if constexpr (std::is_enum_v<Value>)
                    return type.choices.at(static_cast<qsizetype>(value)).value;
                else
                    return encode(value);
            },
            [reach](void* settings, [[maybe_unused]] const ValueType& type, const QJsonValue& json) {
                Value& value = reach(*static_cast<Settings*>(settings));
                if constexpr (std::is_enum_v<Value>)
                    value = static_cast<Value>(
                        std::ranges::find(type.choices, json.toString(), &ValueType::Choice::value) -
                        type.choices.begin());
                else
                    value = decode<Value>(json);
            }};
}

/// One row of a job's table of settings. Its functions are given the values of the rows before it, by key.
struct Setting {
    /// What it is to the code that serves all jobs.
    enum class Role : std::uint8_t {
        Plain,
        Subcommand,  ///< The command line takes it from the command's second word.
        Input,       ///< A file to read. It is this computer's if it has it, and is never replaced.
        SharedInput, ///< Such files, which several jobs can share out.
        Program,     ///< Words that mean what they mean where the job runs, unless they are marked.
        Folder,      ///< Such a word, from which the others start.
        Output,
        Force, ///< The output may replace any file but an input.
        Device,
        TestedGpus, ///< Those of the machine to test. On a list of nodes, they are all.
        Threads,
        Trace, ///< The job is also traced.
    };

    /// Where the window has it.
    enum class Place : std::uint8_t {
        Main,
        Advanced,
        Page,    ///< The page lays it out by hand.
        Nowhere, ///< It is only for the command line, or for Warpbench's own use.
    };

    struct Condition {
        std::function<bool(const QJsonObject&)> holds;

        /// As in "needs --gapped". Without one, the command line takes the setting and ignores it.
        QString complaint = {};
    };

    using Usual = std::function<QJsonValue(const QJsonObject&)>;

    QString key; ///< In JSON.
    SettingMember member;
    ValueType type = values::onOff();
    QString flags = {}; ///< With blanks between them. A command that is written out takes the first.
    QString label = {};
    QString help = {};
    QString hint = {}; ///< Beside its control, if the help would be too long there.
    Place place = Place::Advanced;
    Role role = Role::Plain;

    QList<Condition> conditions = {}; ///< Unless all hold, it has its usual value and no control.
    QString within = {};              ///< A switch that it needs, in whose place JSON has an object with it.
    Usual usual = {};                 ///< Without it, what its member starts as.
    Usual usualInWindow = {};
    QString noValue = {};      ///< What a usual value that cannot be typed means, such as "All cores".
    QStringList commands = {}; ///< Those that have it, if some of its job's commands do not.

    bool isPositional = false;
    bool isAlwaysWritten = false;  ///< A command that is written out has it even at its usual value.
    bool isOptionalInJson = false; ///< It is left out at its usual value.
    bool lastCounts = false;       ///< As in MUMmer, it may be given twice.
    bool isAboutResult = false;    ///< It is among the flags that describe a run.

    /// The first that fails, or null.
    const Condition* unmetIn(const QJsonObject& values) const;

    /// Throws the one message for a wrong value, wherever that came from.
    QJsonValue parse(const QStringList& words) const;
    QStringList format(const QJsonValue& value) const;

    /// `value` in its one spelling. Throws as parse() does.
    QJsonValue checked(const QJsonValue& value) const;
    bool accepts(const QJsonValue& value) const;

    bool isInput() const { return role == Role::Input || role == Role::SharedInput; }
};

/// One of another job's rows, for a member of this one's.
Setting borrowed(const QList<Setting>& rows, const QString& key, SettingMember member);

/// That the setting `key` is on, or has a value.
Setting::Condition given(const QString& key, const QString& complaint = {});
Setting::Condition notGiven(const QString& key, const QString& complaint = {});

} // namespace warpbench
