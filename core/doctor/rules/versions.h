#pragma once

// Which CUDA goes with which driver and GPU. What is newer than the tables is unknown: a null version.

#include <QList>
#include <QString>
#include <QVersionNumber>

namespace warpbench::doctor {

struct Release {
    QVersionNumber cuda;
    QVersionNumber linuxDriver;
    QVersionNumber windowsDriver;
    QVersionNumber ptx;
    QVersionNumber newestGcc;

    const QVersionNumber& driver(bool isWindows) const { return isWindows ? windowsDriver : linuxDriver; }
};

struct Generation {
    QVersionNumber capability;
    QString name;
    QVersionNumber firstCuda;
    QVersionNumber lastCuda; ///< Null while it is supported, as is the next.
    QVersionNumber lastDriver;
    bool isOnlyTegra = false;
};

/// Oldest first.
const QList<Release>& releases();
const QList<Generation>& generations();

/// All null if there is no such row.
Release releaseOf(const QVersionNumber& cuda);
Generation generationOf(const QVersionNumber& capability);

/// The newest CUDA that a driver fully supports.
QVersionNumber cudaOfDriver(const QVersionNumber& driver);

/// The first CUDA that writes that version of PTX.
QVersionNumber cudaOfPtx(const QVersionNumber& ptx);

/// The oldest driver that runs programs built with it. From CUDA 11 on, that is the same for a whole major
/// version.
QVersionNumber driverFloorOf(const QVersionNumber& cuda, bool isWindows);

/// As NVIDIA writes a driver's version: 535.104.05.
QString driverText(const QVersionNumber& driver);

} // namespace warpbench::doctor
