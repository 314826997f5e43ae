#pragma once

#include "core/kernel/experiment/experiment.h"

#include <span>
#include <stop_token>

namespace warpbench::kernel {

/// The variants of a kernel. Each is the place of one value for each parameter.
class Space {
public:
    using Coordinates = std::span<const std::uint16_t>;

    explicit Space(QList<Experiment::Parameter> parameters) : m_parameters(std::move(parameters)) {}

    /// All that meet the conditions, but no more than `most`. Throws if there is none, or far too many.
    static Space of(const Experiment& experiment, const Scope& constants, const std::stop_token& stop,
                    std::size_t most = SIZE_MAX);

    void add(Coordinates variant);

    std::size_t size() const { return m_size; }
    const QList<Experiment::Parameter>& parameters() const { return m_parameters; }
    Coordinates at(std::size_t index) const;

    /// Its parameters, by name.
    Scope valuesAt(std::size_t index) const;

private:
    QList<Experiment::Parameter> m_parameters;
    std::vector<std::uint16_t> m_coordinates;
    std::size_t m_size = 0;
};

} // namespace warpbench::kernel
