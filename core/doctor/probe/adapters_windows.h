#pragma once

#include <QList>
#include <QString>

namespace warpbench::doctor {

/// A graphics or compute card as Device Manager knows it.
struct Adapter {
    QString name;
    QString hardwareId;
    QString address; ///< On the PCI bus, as CUDA writes it.
    QString service;
    QString driverMaker;
    QString driverVersion;
    unsigned problemCode = 0;
};

/// Those that are present, whether or not they have a driver.
QList<Adapter> displayAdapters();

} // namespace warpbench::doctor
