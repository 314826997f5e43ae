#pragma once

#include "core/doctor/finding.h"

namespace warpbench::doctor {

/// What applying an action does to the disk: one file is renamed or made, or a Wine prefix gets the bridge.
struct Change {
    int id = 0; ///< In the journal.
    QString time;
    QString description;
    QString source; ///< The file to rename or copy.
    QString target; ///< A name that is free.
    bool isRename = false;
    QString script; ///< The target's content, if there is no source.
    bool isUndone = false;
    QString winePrefix; ///< Set in place of a target.

    static void fields(auto& self, auto&& field)
    {
        field("id", self.id);
        field("time", self.time);
        field("description", self.description);
        field("source", self.source);
        field("target", self.target);
        field("rename", self.isRename);
        field("script", self.script);
        field("undone", self.isUndone);
        field("wine_prefix", self.winePrefix);
    }

    QString preview() const { return (description + '\n' + script).trimmed(); }
};

/// The record of the fixes that were applied, from which each can be undone. None of the user's files is ever
/// deleted or replaced.
class Journal {
public:
    /// The user's own.
    Journal();
    explicit Journal(QString folder) : m_folder(std::move(folder)) {}

    /// Changes nothing. Throws if the action cannot be done, as where it would need administrator rights.
    Change plan(const Action& action) const;

    /// Returns the change with its id.
    Change apply(Change change);

    /// A file that was made moves into the journal's folder.
    Change undo(int id);

    /// Oldest first.
    QList<Change> changes() const;

private:
    void save(const QList<Change>& changes) const;

    QString m_folder;
};

} // namespace warpbench::doctor
