// Kernels with one planted flaw each, which MENDED=1 takes out. --kernel chooses one.
// lab: n = 1 << 24; in = random(n); out = zeros(n); threads n

#ifndef MENDED
#define MENDED 0
#endif

// They are written as people write kernels.
// NOLINTBEGIN(misc-use-internal-linkage,misc-unused-parameters,*-narrowing-conversions,*-c-arrays,*-loop-convert)
__device__ int thread()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void strided(float* out, const float* in, int n)
{
    const int i = thread();
    out[i] = in[MENDED ? i : i % 4096 * 4096 + i / 4096];
}

__global__ void conflicts(float* out, const float* in, int n)
{
    __shared__ float tile[32][32 + MENDED];
    for (int row = threadIdx.x / 32; row < 32; row += 8)
        tile[row][threadIdx.x % 32] = in[thread()] + row;
    __syncthreads();
    float sum = 0;
    for (int column = 0; column < 32; column += 4)
        sum += tile[threadIdx.x % 32][column + threadIdx.x / 64];
    out[thread()] = sum;
}

__global__ void divergent(float* out, const float* in, int n)
{
    float x = in[thread()];
    switch ((MENDED ? threadIdx.x / 32 : threadIdx.x) % 4) {
    case 0:
        for (int k = 0; k < 64; ++k)
            x = x * x + 0.1F;
        break;
    case 1:
        for (int k = 0; k < 64; ++k)
            x = x * 0.5F + 0.2F;
        break;
    case 2:
        for (int k = 0; k < 64; ++k)
            x = fmaxf(x * 0.9F, 0.01F);
        break;
    default:
        for (int k = 0; k < 64; ++k)
            x = 0.3F - x * x;
    }
    out[thread()] = x;
}

__global__ void __launch_bounds__(256, MENDED ? 2 : 8) spills(float* out, const float* in, int n)
{
    float x[48];
#pragma unroll
    for (int k = 0; k < 48; ++k)
        x[k] = in[thread()] + k;
#pragma unroll 1
    for (int turn = 0; turn < n >> 22; ++turn) {
#pragma unroll
        for (int k = 0; k < 48; ++k)
            x[k] = x[k] * 0.01F + x[(k + 7) % 48];
    }
    float sum = 0;
#pragma unroll
    for (int k = 0; k < 48; ++k)
        sum += x[k];
    out[thread()] = sum;
}

// Its flaw is in the launch: --grid 8.
__global__ void looping(float* out, const float* in, int n)
{
    for (int i = thread(); i < n; i += gridDim.x * blockDim.x)
        out[i] = 2 * in[i];
}
// NOLINTEND(misc-use-internal-linkage,misc-unused-parameters,*-narrowing-conversions,*-c-arrays,*-loop-convert)
