// One step of heat flow on a grid: each cell becomes a blend of itself
// and its four neighbours. A thread walks down ROWS cells and keeps the
// last two in registers, so it reads less than the plain kernel does.

// lab: n = 8192
// lab: heat = random(n * n); next = zeros(n * n); weights = [0.6, 0.1]
// lab: kernel walking; block WIDTH; threads n, ceil_div(n, ROWS)
// lab: reference plain; reference block 256; reference threads n, n
// lab: tune ROWS = [8, 1, 2, 4, 16]
// lab: tune WIDTH = [128, 32, 64, 256, 512]
// lab: bytes 2 * 4 * n * n; operations 6 * n * n

__constant__ float weights[2];

__device__ float at(const float* heat, int x, int y, int n)
{
    return heat[min(max(y, 0), n - 1) * n + min(max(x, 0), n - 1)];
}

__global__ void plain(float* next, const float* heat, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    float around = at(heat, x - 1, y, n) + at(heat, x + 1, y, n) + at(heat, x, y - 1, n) + at(heat, x, y + 1, n);
    next[y * n + x] = weights[0] * at(heat, x, y, n) + weights[1] * around;
}

__global__ void walking(float* __restrict__ next, const float* __restrict__ heat, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, top = blockIdx.y * ROWS;
    float above = at(heat, x, top - 1, n), here = at(heat, x, top, n);
#pragma unroll
    for (int y = top; y < top + ROWS; ++y) {
        float below = at(heat, x, y + 1, n);
        next[y * n + x] = weights[0] * here + weights[1] * (at(heat, x - 1, y, n) + at(heat, x + 1, y, n) + above + below);
        above = here;
        here = below;
    }
}
