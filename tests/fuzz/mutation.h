#pragma once

#include <QByteArray>

#include <random>

namespace warpbench::fuzz {

/// With a few changes, most of which leave text or binary records well enough formed to be read further.
QByteArray mutated(QByteArray input, std::mt19937& random);

/// With many of the values of indented JSON replaced, and nothing else.
QByteArray withAbsurdNumbers(const QByteArray& json, std::mt19937& random);

} // namespace warpbench::fuzz
