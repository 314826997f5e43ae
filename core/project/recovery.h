#pragma once

// Runs that have no project of the user's own yet: those of an untitled project, and those that could not be
// saved.

#include "core/project/project.h"

#include <QLockFile>

namespace warpbench {

/// Adds a run to the project at `path`, and returns its id. If that fails, the run is saved wherever there is
/// room, and the Error that is thrown says where. The work is done by now, so it is too late to cancel.
qint64 addOrRescue(const QString& path, const Run& run, const BlockSpool& spool);

/// The file of an untitled project. It goes with this object, but outlasts a crash.
class UntitledFile {
public:
    UntitledFile();
    ~UntitledFile();
    Q_DISABLE_COPY_MOVE(UntitledFile)

    /// Nothing is there until a run is added.
    const QString& path() const { return m_path; }

    /// Until then it holds only what is also elsewhere, such as an example, and is not offered after a crash.
    void markWorthKeeping();

private:
    QString m_path;
    QLockFile m_lock;
};

/// The files of runs that were rescued, or that a window which no longer runs left unsaved. The oldest comes
/// first.
QStringList abandonedFiles();

/// Moves their runs into another project. A file goes only once its runs are safely there.
void recoverInto(const QString& path, const QStringList& files);

void discard(const QStringList& files);

} // namespace warpbench
