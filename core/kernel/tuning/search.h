#pragma once

#include "core/kernel/experiment/space.h"

#include <optional>

namespace warpbench::kernel {

/// Chooses the variants to try, from nothing but the space and the times that it has been told.
///
/// A space that fits the budget is searched whole, in a random order. Otherwise a Gaussian process models the
/// speed, and the variant that could be fastest comes next. Several may be out at once.
class Search {
public:
    Search(const Space& space, std::size_t budget, unsigned seed);

    /// All of a space of up to 1,000 variants, and else 200.
    static std::size_t usualBudget(std::size_t spaceSize);

    /// Nothing once the budget is spent.
    std::optional<std::size_t> next();

    /// For one that was chosen otherwise, as in an earlier process.
    void take(std::size_t variant);

    /// Without a time if it failed.
    void tell(std::size_t variant, std::optional<double> timeMs);

private:
    bool isModelled() const { return m_budget < m_space.size(); }
    float similarity(std::size_t one, std::size_t other) const;
    void addToModel(std::size_t variant);
    std::vector<double> weights() const;
    std::size_t mostPromising() const;

    const Space& m_space;
    std::size_t m_budget;
    std::size_t m_takenCount = 0;
    std::vector<bool> m_isTaken;
    std::vector<std::size_t> m_candidates;          ///< In a random order. Of a huge space, only some.
    std::vector<std::vector<float>> m_similarities; ///< For each parameter, of each two of its values.
    QHash<std::size_t, double> m_speeds;            ///< 0 for a failure.

    // The model has the variants in `m_points`. With K their similarities and L its Cholesky factor, row i of
    // `m_projections` is row i of L⁻¹ times their similarities with all candidates.
    std::vector<std::size_t> m_points;
    std::vector<std::vector<double>> m_factor;
    std::vector<std::vector<float>> m_projections;
    std::vector<float> m_variances;
};

} // namespace warpbench::kernel
