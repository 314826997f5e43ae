#pragma once

#include "core/base/host_device.h"

#include <cstring>
#include <utility>

namespace warpbench::genome {

#ifdef __GNUC__

using NarrowScore = std::int16_t;

/// As many scores as fill a CPU's vector register. `Vector` has the operators of a number, lane by lane.
template <typename Score, unsigned Bytes>
struct ScoreVector {
    static constexpr std::uint32_t count = Bytes / sizeof(Score);
    using Vector [[gnu::vector_size(Bytes)]] = Score;

    /// Each lane takes the score of the next, and the last takes the first of `more`.
    static Vector shifted(const Vector& scores, const Vector& more)
    {
        return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
            if constexpr (Bytes > 16)
                return __builtin_shufflevector(scores, more, (Lane + 1)...);
            else // SSE2 shifts only one vector at a time.
                return __builtin_shufflevector(scores, Vector{}, (Lane + 1)...) |
                       __builtin_shufflevector(Vector{}, more, (Lane + 1)...);
        }(std::make_index_sequence<count>());
    }

    static Vector laneNumbers()
    {
        return []<std::size_t... Lane>(std::index_sequence<Lane...>) {
            return Vector{static_cast<Score>(Lane)...};
        }(std::make_index_sequence<count>());
    }

    /// The highest score, in every lane.
    template <std::size_t Distance = count / 2>
    static Vector highest(const Vector& scores)
    {
        const Vector others = [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
            return __builtin_shufflevector(scores, scores, (Lane ^ Distance)...);
        }(std::make_index_sequence<count>());
        if constexpr (Distance == 1)
            return larger(scores, others);
        else
            return highest<Distance / 2>(larger(scores, others));
    }

    static Score first(const Vector& scores) { return scores[0]; }

    static void storeAsBytes(const Vector& scores, std::uint8_t* place)
    {
        using ByteVector [[gnu::vector_size(count)]] = std::uint8_t;
        const ByteVector bytes = __builtin_convertvector(scores, ByteVector);
        std::memcpy(place, &bytes, count);
    }
};

#else

using NarrowScore = std::int32_t;

/// Without the vector types of GCC and Clang, there is one lane.
template <typename Score, unsigned Bytes>
struct ScoreVector {
    static constexpr std::uint32_t count = 1;
    using Vector = Score;

    static Vector shifted(Vector /*scores*/, Vector more) { return more; }
    static Vector laneNumbers() { return 0; }
    static Vector highest(Vector scores) { return scores; }
    static Score first(Vector scores) { return scores; }
    static void storeAsBytes(Vector scores, std::uint8_t* place)
    {
        *place = static_cast<std::uint8_t>(scores);
    }
};

#endif

template <typename Vector, typename Score>
Vector loadVector(const Score* place)
{
    Vector scores;
    std::memcpy(&scores, place, sizeof(scores));
    return scores;
}

template <typename Vector, typename Score>
void storeVector(const Vector& scores, Score* place)
{
    std::memcpy(place, &scores, sizeof(scores));
}

} // namespace warpbench::genome
