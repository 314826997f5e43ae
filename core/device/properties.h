#pragma once

#include "core/device/device.h"
#include "core/report/description.h"

namespace warpbench::device {

/// A row of resources/device_properties.tsv.
struct Property {
    QString group;
    QString key;
    int attribute = 0; ///< Its number in the CUDA driver, or 0.
    QString format;
    QString label;
};

const QList<Property>& knownProperties();

/// The key of the driver's attribute with that number, also for one that is newer than the table.
QString attributeKey(int attribute);

QString textOf(const Property& property, const Device& device);

/// All properties in words, by group.
QList<Section> propertySections(const Device& device);

/// Adds the architecture, the core counts and the theoretical peaks that follow from what the driver
/// reported. A peak that differs between models is absent for a model that is not known, rather than guessed.
void addPeaks(Device& device);

} // namespace warpbench::device
