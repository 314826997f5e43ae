#pragma once

#include "core/kernel/experiment/element_type.h"
#include "cuda/driver/thread_per_item.h"

namespace warpbench::gpu {

struct Elements {
    void* data;
    uint64_t count;
    kernel::ElementType type;
};

/// Element i is `first` + `step` × i, or with a seed `first` + `step` × a random number from 0 up to 1.
struct FillElementsArguments : ThreadPerItem {
    static constexpr const char* kernel = "fillElements";
    Elements elements;
    double first;
    double step;
    uint64_t seed;
};
static_assert(sizeof(FillElementsArguments) == 48);

/// It starts as zeros. The counts have the type that CUDA's atomics take.
struct Tally {
    unsigned long long wrongCount;
    unsigned long long firstWrong;   ///< Inverted, so that the highest is the first.
    unsigned long long largestError; ///< The bits of a double.
    unsigned long long valueCount;   ///< Of the expected ones that are finite and not zero.
};

/// An element is right if it has the expected bits, or lies within the larger of the two tolerances.
struct CompareElementsArguments {
    static constexpr const char* kernel = "compareElements";
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = 16 * blockThreads;
    Elements actual;
    const void* expected;
    double absolute;
    double relative;
    Tally* tally;
};
static_assert(sizeof(CompareElementsArguments) == 56);

/// Counts how many of the magnitudes of `elements`, or of their distances from `other`, lie in each octave.
/// Zeros and what is not finite are left out.
struct CountOctavesArguments {
    static constexpr const char* kernel = "countOctaves";
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = 16 * blockThreads;
    static constexpr int octaveCount = 2100;
    static constexpr int lowestOctave = -1075; ///< Of a double.
    Elements elements;
    const void* other;
    unsigned long long* counts;
};
static_assert(sizeof(CountOctavesArguments) == 40);

/// Counts the bytes of a guard band that are no longer its pattern.
struct CheckGuardArguments : ThreadPerItem {
    static constexpr const char* kernel = "checkGuard";
    const std::uint8_t* band;
    Tally* tally;
    std::uint8_t pattern;
};
static_assert(sizeof(CheckGuardArguments) == 24);

/// It starts as zeros.
struct Fingerprint {
    unsigned long long sum;         ///< Of a hash of each word that is not zero, and of its address.
    unsigned long long endOfValues; ///< The address after the last byte that is not zero.

    bool operator==(const Fingerprint&) const = default;
};

/// Its items are the aligned words of eight bytes that have some of the range.
struct FingerprintArguments {
    static constexpr const char* kernel = "fingerprint";
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = 16 * blockThreads;
    uint64_t begin;
    uint64_t end;
    Fingerprint* result;
};
static_assert(sizeof(FingerprintArguments) == 24);

/// Keeps the GPU busy, so that the host has queued a whole sample before it begins.
struct SpinArguments {
    static constexpr const char* kernel = "spin";
    static constexpr uint32_t blockThreads = 1;
    static constexpr uint32_t blockItems = 1;
    int64_t cycles;
};

} // namespace warpbench::gpu
