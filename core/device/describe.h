#pragma once

#include "core/device/device.h"
#include "core/device/survey.h"
#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::device {

/// Hopper · compute capability 9.0 · driver 580.95.05 for CUDA 13.0
QString subtitleOf(const Device& device);

QList<Figure> headlineFigures(const Device& device);

/// The sections of one GPU: what it is doing, then its main properties or all of them.
QList<Section> deviceSections(const Survey& survey, const Device& device, bool wantsAll);

Description describe(const Run& run);

Digest digest(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

fields::Filter publicProperties();
fields::Filter publicSurvey();

/// The machine of a run on one GPU, with those of the card's settings that can change a result.
QList<Trait> machineTraits(const Run& run, const Device& device);

} // namespace warpbench::device
