#pragma once

#include <QProcessEnvironment>

#include <cstdint>

namespace warpbench::wine {

/// WINEPREFIX, or its default.
QString prefixPathIn(const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

/// The bridge's part of a Wine prefix: its DLLs in System32, and whatever they have displaced. The registry
/// is never touched, and Wine need not be installed.
class Prefix {
public:
    enum class State : std::uint8_t { Absent, Outdated, Installed };

    explicit Prefix(const QString& path);

    const QString& path() const { return m_path; }
    State state() const;

    /// Other people's files in System32 that have the name of one of the bridge's DLLs.
    QStringList rivals() const;

    /// Where rivals wait for remove().
    QString keptFolder() const { return m_path + "/warpbench-set-aside"; }

    /// Throws unless install() can work.
    void requireUsable() const;

    /// Wine completes a prefix that is new when it first runs. Returns the rivals that were set aside.
    QStringList install() const;

    /// Returns the rivals that were put back. Throws, changing nothing, if that would replace a newer one.
    QStringList remove() const;

private:
    QString systemFolder() const { return m_path + "/drive_c/windows/system32"; }
    QStringList namesakes(bool areOurs) const;

    QString m_path;
};

} // namespace warpbench::wine
