#pragma once

#include "core/base/name_remover.h"
#include "core/job/run.h"

namespace warpbench {

/// Takes out of a run what says who made it and where: user and host names, private folders, and the
/// serial numbers of its GPUs. A file's own name stays, and so do the system's folders, which a diagnosis
/// needs.
class Anonymiser {
public:
    /// It learns names and folders from the run, which may come from another machine than `reader`'s.
    explicit Anonymiser(const Run& run, const Identity& reader = Identity::current());

    QString operator()(QString text) const;
    Run operator()(Run run) const;

private:
    void learnFrom(const QString& text);
    void addIdentity(Identity identity);

    QString m_gpuName;
    QStringList m_folders; ///< Those that a pattern could not find the end of. The longest comes first.
    QStringList m_names;
    NameRemover m_nameRemover;
};

} // namespace warpbench
