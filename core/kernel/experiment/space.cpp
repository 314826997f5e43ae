#include "core/kernel/experiment/space.h"

#include "core/base/error.h"

namespace warpbench::kernel {
namespace {

/// Walks the parameters depth first, and tries each condition as soon as all that it names have values.
class Enumerator {
public:
    Enumerator(const Experiment& experiment, Scope constants, std::stop_token stop, std::size_t most)
        : m_experiment(experiment),
          m_scope(std::move(constants)),
          m_stop(std::move(stop)),
          m_most(most),
          m_space(experiment.parameters),
          m_conditions(experiment.parameters.size() + 1)
    {
        for (const Expression& condition : experiment.conditions)
            m_conditions[depthOf(condition)] << condition;
    }

    Space run()
    {
        descend();
        return m_space;
    }

private:
    bool namesValue(const Expression& condition) const
    {
        return std::ranges::any_of(m_experiment.values, [&](const Experiment::Named& value) {
            return condition.names().contains(value.first);
        });
    }

    qsizetype depthOf(const Expression& condition) const
    {
        qsizetype depth = m_experiment.parameters.size();
        while (depth > 0 && !namesValue(condition) &&
               !condition.names().contains(m_experiment.parameters[depth - 1].name))
            --depth;
        return depth;
    }

    void descend() // NOLINT(misc-no-recursion): once for each parameter.
    {
        constexpr std::size_t mostVariants = 5'000'000;
        throwIfStopped(m_stop);
        const qsizetype depth = std::ssize(m_path);
        for (const Expression& condition : std::as_const(m_conditions)[depth]) {
            if (!condition.evaluate(namesValue(condition) ? m_experiment.scopeWith(m_scope) : m_scope)
                     .isTrue())
                return;
        }
        if (depth == m_experiment.parameters.size()) {
            m_space.add(m_path);
            if (m_space.size() > mostVariants)
                throw InputError("There are more than 5 million variants.",
                                 "Give fewer values, or more conditions.");
            return;
        }
        const auto& [name, values] = m_experiment.parameters[depth];
        for (m_path.push_back(0); m_path.back() < values.size() && m_space.size() < m_most; ++m_path.back()) {
            m_scope[name] = values[m_path.back()];
            descend();
        }
        m_path.pop_back();
    }

    const Experiment& m_experiment;
    Scope m_scope;
    std::stop_token m_stop;
    std::size_t m_most;
    Space m_space;
    QList<QList<Expression>> m_conditions; ///< By how many parameters they need.
    std::vector<std::uint16_t> m_path;
};

} // namespace

Space Space::of(const Experiment& experiment, const Scope& constants, const std::stop_token& stop,
                std::size_t most)
{
    Space space = Enumerator(experiment, constants, stop, most).run();
    if (space.size() == 0)
        throw InputError("No variant meets all the conditions.");
    return space;
}

void Space::add(Coordinates variant)
{
    m_coordinates.insert(m_coordinates.end(), variant.begin(), variant.end());
    ++m_size;
}

Space::Coordinates Space::at(std::size_t index) const
{
    const auto width = static_cast<std::size_t>(m_parameters.size());
    return Coordinates(m_coordinates).subspan(index * width, width);
}

Scope Space::valuesAt(std::size_t index) const
{
    Scope scope;
    for (qsizetype place = 0; const std::uint16_t value : at(index)) {
        const Experiment::Parameter& parameter = m_parameters[place++];
        scope[parameter.name] = parameter.values[value];
    }
    return scope;
}

} // namespace warpbench::kernel
