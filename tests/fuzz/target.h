#pragma once

#include "core/job/run.h"
#include "tests/support/scratch.h"

#include <QByteArrayList>

#include <functional>
#include <vector>

namespace warpbench::fuzz {

/// One of the project's parsers, with all that the program goes on to do with what it accepts.
struct Target {
    const char* name;
    std::function<QByteArrayList()> seeds;
    std::function<void(const QByteArray&)> use;

    /// False if the input is refused as a user's fault. Any other exception is let through, as a find.
    bool accepts(const QByteArray& input) const;
};

std::vector<Target> allTargets();

std::vector<Target> alignTargets();
std::vector<Target> doctorTargets();
std::vector<Target> kernelTargets();
std::vector<Target> runTargets();
std::vector<Target> traceTargets();

/// What an input of the first of runTargets() stands for.
Run runIn(const QByteArray& input);

/// Where targets put the files that they read.
const test::Scratch& scratch();

} // namespace warpbench::fuzz
