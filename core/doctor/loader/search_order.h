#pragma once

#include "core/doctor/binary/binary.h"
#include "core/doctor/loader/host_environment.h"

#include <memory>

namespace warpbench::doctor {

/// Where one system's loader looks for a library.
class SearchOrder {
public:
    struct Candidate {
        QString path;
        QString reason;
    };

    /// The file that asks, the one that loaded it, and so on up to the program.
    using Chain = QList<const Binary*>;

    SearchOrder() = default;
    virtual ~SearchOrder() = default;
    Q_DISABLE_COPY_MOVE(SearchOrder)

    /// The files of that name that exist, in the order tried.
    virtual QList<Candidate> candidates(const QString& name, const Chain& chain) const = 0;

    /// Libraries that are loaded before any that the program names.
    virtual QStringList preloaded() const { return {}; }

    /// Whether the system supplies it without a file that could be found.
    virtual bool isBuiltIn(const QString& /*name*/) const { return false; }
};

std::unique_ptr<SearchOrder> makeGlibcOrder(const HostEnvironment& hostEnvironment, const Binary& program);
std::unique_ptr<SearchOrder> makeWindowsOrder(const HostEnvironment& hostEnvironment, const Binary& program);

/// The paths in /etc/ld.so.cache by library name, in the file's order.
QMap<QString, QStringList> readLoaderCache(const HostEnvironment& hostEnvironment);

} // namespace warpbench::doctor
