#pragma once

#include "core/job/job_profile.h"

#include <stop_token>

namespace warpbench {

/// Gets a saved run ready to be run again: checks its inputs against what it read then, and finds those that
/// have moved. All of that reads the files, so it may be slow.
class Rerun {
public:
    struct Input {
        enum class State : std::uint8_t { Same, Moved, Changed, Missing, Remote };

        InputFile saved;
        QString path; ///< Where it is now.
        State state = State::Missing;

        QString stateText() const;
    };

    /// What is missing is looked for beside the project. Throws if the run cannot be repeated at all.
    Rerun(const Run& run, const QString& projectPath, const std::stop_token& stop = {});

    /// Looks in a folder and below it for each missing input, by its name and content, or failing that by its
    /// content alone.
    void search(const QString& folder, const std::stop_token& stop = {});

    /// Takes this file for an input, whatever it holds.
    void substitute(qsizetype input, const QString& path, const std::stop_token& stop = {});

    const QList<Input>& inputs() const { return m_inputs; }
    bool has(Input::State state) const { return std::ranges::count(m_inputs, state, &Input::state) > 0; }

    /// Where it is to run instead of where it ran. Empty for this computer.
    void setTarget(const QString& target);

    /// The names of the values that were masked when the run was saved, and that neither the environment nor
    /// setSecret() has given yet. The job cannot be run while there are any.
    QStringList missingSecrets() const;
    void setSecret(const QString& name, const QString& value) { m_secrets[name] = value; }

    /// With the inputs where they are now, and in its request the secrets.
    Repetition repetition() const;

private:
    void searchAmong(const QStringList& paths, const std::stop_token& stop);

    Run m_run;
    QStringList m_cautions;
    QMap<QString, QString> m_secrets; ///< By name. Null while it is not known.
    bool m_isTargetChosen = false;
    QList<Input> m_inputs;
};

} // namespace warpbench
