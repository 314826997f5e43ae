#pragma once

// The benchmarks that core/bench/catalogue.cpp describes. Each throws if a result is wrong.

#include "cuda/bench/harness.h"

namespace warpbench::gpu {

void measureHostLink(Harness& harness);
void measurePeers(Harness& harness);
void measureMemory(Harness& harness);
void measureCaches(Harness& harness);
void measureAccess(Harness& harness);
void measureArithmetic(Harness& harness);
void measureRoofline(Harness& harness);
void measureLatency(Harness& harness);

/// Copies to and from the memory of one other GPU, after which the harness's own is current again.
void measurePeer(Harness& harness, int peerIndex);

} // namespace warpbench::gpu
